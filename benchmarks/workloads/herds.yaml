# Nested queries: 240 deer and 24 wolves among 600 plants. Sets lie inside sets, and a query inside a query. Play 200 ticks.
uai: 1

keys:
  hunger: {default: 30, min: 0, max: 100, rate: 2}
  fear: {default: 0, min: 0, max: 1, rate: -0.2}
  food: {default: 40, min: 0, max: 100, rate: 1}
  taste: 1
  vigor: {default: 100, min: 0, max: 100, rate: 1}
  speed: 3
  spot: {type: vector}
  way_out: {type: entity}

host:
  actions:
    move_to:
      params: {to: {type: vector}, within: 0.8}
      sandbox: {walk: {to: to, speed: speed, within: within}}

queries:
  thicket:
    params: {from: {type: vector}}
    generate: {entities: {tagged: thicket, around: from, within: 25}}
    tests:
      - {input: "distance(target, from)", range: [30, 0]}
      - {input: "distance(target, hostile(30))", range: [0, 20]}
  escape:
    generate: {ring: {radius: [4, 8], rings: 2, count: 8}}
    tests:
      - set: {way_out: {query: thicket, with: {from: target}}}
      - {input: "distance(target, hostile(30))", range: [2, 20]}
      - {input: "way_out == nil ? 30 : distance(target, way_out)", range: [40, 0]}
  ambush:
    params: {prey: {type: entity}}
    generate: {ring: {around: prey, radius: 3, count: 12}}
    tests:
      - when: count(friendly(25), distance(it, target) < 2) == 0
      - {input: "facing_dot(prey, target)", range: [1.5, -1]}
      - {input: "distance(self, target)", range: auto, invert: true}

ais:
  deer:
    think: {every: 300ms, stagger: true}
    scorer: geometric_mean
    inertia: {bonus: 0.15}
    services:
      - {every: 300ms, do: {guard: {when: "count(hostile(7)) > 0", do: {set: {fear: 1}}}}}
    decisions:
      - name: graze
        targets: {tagged: plant, within: 30, where: it.food > 10}
        considerations:
          - {input: hunger, range: [0, 100], curve: logistic}
          - {name: yield, input: "target.food * target.taste / (4 + distance(self, target))", range: [0, 25]}
          - {name: crowding, input: "count(friendly(35), distance(it, target) < 3)", range: [4, 0]}
          - {name: danger, input: "sum(hostile(35), 1 / (1 + distance(it, target) ** 2 / 25))", range: [1.5, 0]}
        actions:
          - sequence:
              - move_to: {to: target}
              - wait: 1s
              - set: {hunger: hunger - target.food / 2, target.food: 0}
      - name: flee
        weight: 1.5
        targets: {query: escape}
        considerations: [{input: fear, range: [0.5, 1]}, {input: target_score}]
        actions: [{move_to: {to: target}}]
      - name: huddle
        weight: 0.3
        targets: {relation: friendly, within: 20}
        considerations:
          - {input: "count(friendly(25), distance(it, target) < 5)", range: [-1, 6]}
          - {input: "distance(self, target)", range: [2, 20], curve: {type: normal}}
        actions: [{move_to: {to: target, within: 2}}]
      - {name: rest, weight: 0.1}
  wolf:
    think: {every: 300ms, stagger: true}
    scorer: compensated
    inertia: {bonus: 0.2}
    data: {speed: 4}
    decisions:
      - name: stalk
        targets: {relation: hostile, within: 25}
        considerations:
          - set: {spot: {query: ambush, with: {prey: target}}}
          - when: spot != nil
          - {input: hunger, range: [10, 70]}
          - {name: weak, input: "target.vigor + 10 * count(hostile(30), distance(it, target) < 4)", range: [180, 20]}
          - {input: "distance(self, spot)", range: [35, 0]}
        actions:
          - timeout:
              after: 6s
              do:
                sequence:
                  - move_to: {to: spot}
                  - move_to: {to: target, within: 1.5}
                  - set: {hunger: hunger - 25, target.vigor: target.vigor - 30}
      - {name: rest, weight: 0.1}

scenario:
  entities:
    - {name: deer, count: 240, ai: deer, team: herd, position: [(index + 1) ** 2 * 6151 % 14983 / 100, (index + 1) ** 2 * 4099 % 14969 / 100], data: {hunger: index * 31 % 67}}
    - {name: wolf, count: 24, ai: wolf, team: pack, position: [(index + 241) ** 2 * 6151 % 14983 / 100, (index + 241) ** 2 * 4099 % 14969 / 100]}
    - {name: plant, count: 600, tags: [plant], position: [(index + 265) ** 2 * 6151 % 14983 / 100, (index + 265) ** 2 * 4099 % 14969 / 100], data: {food: index * 43 % 89, taste: 0.5 + index * 7 % 11 / 10}}
    - {name: thicket, count: 80, tags: [thicket], position: [(index + 865) ** 2 * 6151 % 14983 / 100, (index + 865) ** 2 * 4099 % 14969 / 100]}
