# The definitions that camp.rec was recorded under. Neither file may ever change.
uai: 1
keys:
  energy: {type: float, default: 1, min: 0, max: 1, rate: -0.25}
  health: 100
  mood: {type: enum, values: [calm, wary]}
  heard_at: 0.0
  route: {type: list, of: vector, default: [[0, 0], [3, 0.5]]}
globals: {alarm: false}
host:
  functions:
    threat: {params: [{name: of, type: entity}], returns: float, sandbox: of.health / 100}
  sets:
    beds: {of: entity, sandbox: 'tagged("bed")'}
queries:
  lookout:
    generate: {pathing_grid: {half_size: 1}}
    tests: [{when: "line_of_sight(self, target)"}, {input: target.x, range: [-9, 9]}]
ais:
  camper:
    default: true
    decisions:
      - name: fight
        weight: 3
        targets: {relation: hostile, within: 9}
        considerations: [{when: world.alarm}, {input: threat(target)}]
        actions: [{sequence: [{set: {mood: wary, heard_at: time}}, {wait: 200ms}, failure]}]
      - name: sleep
        weight: 2
        targets: {set: beds}
        claim: {name: bed}
        cooldown: 500ms
        considerations: [{name: tired, when: energy < 0.8, latch: true}]
        actions: [{sequence: [{wait: 300ms}, {set: {energy: 1}}]}]
      - name: watch
        targets: {query: lookout}
        considerations: [{when: 'age(heard_at) < 0.5 and last("fight")'}]
      - name: pace
        weight: 0.1
        actions: [{for_each: {in: route, as: stop, do: {ai: pacer}}}]
  pacer:
    playable: false
    decisions:
      - {name: stand, considerations: [{when: mood == calm}], actions: [{wait: 100ms}]}
      - {name: peer, weight: 0.5, actions: [{emit: {tag: noise, radius: 3, lasts: 100ms}}]}
scenario:
  entities:
    - {name: ann, ai: camper, team: red}
    - {name: bob, ai: camper, team: red, position: [1.1, 0], data: {energy: 0.5}}
    - {name: wolf, team: wild, position: [5, 0], data: {health: 90}}
    - {name: cot, tags: [bed], position: [2, 2]}
  script:
    - {tick: 10, set: {world.alarm: true}}
    - {tick: 16, remove: wolf}
