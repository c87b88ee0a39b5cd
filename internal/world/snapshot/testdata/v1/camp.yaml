# The definitions under which world.snapshot and agent.snapshot were taken. Never edit this folder.
uai: 1
keys:
  wood: {type: int}
  awake: true
  motto: none
  stance: {type: enum, values: [stand, crouch]}
  tint: {type: color, default: "#102030"}
  patience: {type: duration, default: 1s}
  alert: {type: float, min: 0, max: 1, rate: -0.1}
  hunger: {type: float, rate: 2}
  heard_at: {type: vector}
  foe: {type: entity}
  spot: {type: vector}
  urge: 0
  hit: {type: trigger}
  route: {type: list, of: vector, default: [[0, 0], [4, 0], [4, 4]]}
  friends: {type: list, of: entity}
  chore: {type: tree, values: [chop, rest], default: rest}
  note: {type: object}
globals:
  bell: {type: trigger}
  fire: {type: float, default: 10, rate: -1}
  chief: {type: entity}
queries:
  cover:
    generate: {ring: {radius: 2, count: 4}}
    tests: [{input: random()}]
trees:
  chop: {sequence: [{count: {to: 9}}, {set: {wood: wood + 1}}]}
  rest: {wait: patience}
ais:
  camper:
    think: {every: 400ms, stagger: true, wake_on: [noise]}
    decision_selector: {top: 2, deviation: 0.1}
    inertia: {bonus: 0.2, for: 2s}
    services:
      - every: 700ms
        do: {log: "{wood} {awake} {motto} {stance} {tint} {alert} {hunger} {age(heard_at)} {foe} {spot} {urge} {friends} {note == nil} {world.fire} {world.chief}"}
    buckets:
      - name: danger
        weight: 5
        decisions:
          - name: flinch
            weight: 50
            considerations: [{when: hit or world.bell}]
            actions: [{set: {alert: 1}}]
          - name: listen
            targets: {tagged: noise}
            retry_after: 2s
            actions: [{sequence: [{set: {heard_at: target}}, {wait: 200ms}, failure]}]
          - name: hide
            targets: {query: cover}
            target_key: spot
            claim: {name: cover, radius: 3}
            interruptible: false
            considerations: [{when: alert > 0.9}]
            actions: [{wait: 1200ms}]
      - name: calm
        decisions:
          - name: sleep
            weight: 2
            targets: {tagged: bed}
            target_key: foe
            claim: {name: bed}
            cooldown: 3s
            considerations: [{when: tick < 12 or tick > 40, latch: true}, {set: {urge: hunger}}]
            actions: [{count: {to: 24}}, {log: yawn}]
          - name: shout
            weight: 1.5
            claim: {name: voice, on: team, linger: 3s}
            considerations: [{when: 'since("calm/shout") > 4 and not last("calm/sleep")'}]
            actions: [success]
          - name: chores
            actions: [{tree: {from_key: chore}}]
  sentry:
    tree:
      parallel:
        - loop: {for_each: {in: route, as: point, do: {sequence: [{log: "to {point}"}, {wait: 600ms}]}}}
        - loop: {cooldown: {for: 2500ms, do: {log: all is well}}}
        - loop: {random_sequence: [{count: {to: 7}}, {repeat: {times: 3, do: {wait: 300ms}}}, {timeout: {after: 800ms, do: stand}}]}
        - loop:
            utility_selector:
              order: proportional
              children:
                - {utility: 1, do: {ai: watcher}}
                - {utility: 1, do: {count: {to: 11}}}
  watcher:
    playable: false
    think: {frames: 5}
    decisions:
      - name: stare
        targets: friendly
        considerations: [{input: random()}]
        actions: [{wait: 900ms}]
