# Turns: 24 fighters on a grid. For each enemy, a query finds the best tile to strike from. Play 40 rounds, one a tick.
uai: 1

keys:
  health: {default: 60, min: 0, max: 60}
  armor: 0.1
  power: 6
  reach: 1.5
  stride: 4
  medic: false
  tile: {type: vector}

host:
  actions:
    step_to:
      instant: true
      params: {to: {type: vector}}
      sandbox: {set: {position: to}}
  functions:
    damage_to:
      params: [{name: victim, type: entity}]
      returns: float
      sandbox: power * (1 - victim.armor)

considerations:
  free: {when: "distance(target, hostile()) > 0.5 and distance(target, friendly()) > 0.5"}
  within_a_move: {when: "path_cost(self, target) <= stride"}
  out_of_danger:
    input: "sum(hostile(), distance(it, target) <= it.reach + it.stride ? it.power : 0)"
    range: [80, -10]

queries:
  striking_tile:
    params: {foe: {type: entity}}
    generate: {pathing_grid: {half_size: stride, spacing: 1}}
    tests:
      - free
      - within_a_move
      - when: distance(target, foe) <= reach
      - when: line_of_sight(target, foe)
      - out_of_danger
      - {name: company, input: "count(friendly(), distance(it, target) < 3)", range: [-2, 3]}
      - {name: short_way, input: "path_cost(self, target)", range: [20, 0]}
  refuge:
    generate: {pathing_grid: {half_size: stride, spacing: 1}}
    tests:
      - free
      - within_a_move
      - out_of_danger
      - {name: unseen, input: "count(hostile(12), line_of_sight(it, target))", range: [8, 0]}
  approach:
    generate: {pathing_grid: {half_size: stride, spacing: 1}}
    tests:
      - free
      - within_a_move
      - {input: "path_cost(nearest(hostile()), target)", range: auto, invert: true}

ais:
  fighter:
    think: {auto: false}
    scorer: product
    decisions:
      - name: strike
        weight: 2
        targets: hostile
        considerations:
          - set: {tile: {query: striking_tile, with: {foe: target}}}
          - when: tile != nil
          - {name: share_of_health, input: "damage_to(target) / max(target.health, 1)", range: [-0.2, 1]}
          - {name: threat, input: "target.power + (target.medic ? 6 : 0)", range: [-5, 12]}
        actions:
          - sequence:
              - step_to: {to: tile}
              - set: {target.health: target.health - damage_to(target)}
      - name: mend
        targets: {relation: friendly, within: 6, where: it.health < 45}
        considerations:
          - when: medic
          - when: line_of_sight(self, target)
          - {input: target.health, range: [60, 0]}
        actions: [{set: {target.health: target.health + 15}}]
      - name: withdraw
        targets: {query: refuge}
        considerations:
          - {input: health, range: [30, 0], curve: polynomial}
          - {input: target_score}
        actions: [{sequence: [{step_to: {to: target}}, {set: {health: health + 12}}]}]
      - name: advance
        weight: 0.02
        considerations: [{set: {tile: {query: approach}}}, {when: tile != nil}]
        actions: [{step_to: {to: tile}}]

scenario:
  map:
    legend: {"#": wall}
    rows: |
      ................................
      ........#.............#.........
      ........#.....##......#.........
      ..............##................
      ....##....................##....
      ...........#........#...........
      ...........#........#...........
      ................................
      .......###.....#......###.......
      ...............#................
      ................................
      ....#.......##....##.......#....
      ....#......................#....
      ................................
      .........#.....##.....#.........
      .........#............#.........
      ................................
      ................................
  entities:
    - {name: red_pike, count: 6, ai: fighter, team: red, position: [2, 3 * index], data: {armor: 0.3}}
    - {name: red_bow, count: 4, ai: fighter, team: red, position: [1, 2 + 4 * index], data: {reach: 7, power: 4}}
    - {name: red_medic, count: 2, ai: fighter, team: red, position: [0, 5 + 7 * index], data: {medic: true, power: 2}}
    - {name: blue_axe, count: 6, ai: fighter, team: blue, position: [29, 1 + 3 * index], data: {power: 8, stride: 5}}
    - {name: blue_bow, count: 4, ai: fighter, team: blue, position: [30, 3 + 4 * index], data: {reach: 6, power: 5}}
    - {name: blue_medic, count: 2, ai: fighter, team: blue, position: [31, 4 + 9 * index], data: {medic: true, power: 2}}
