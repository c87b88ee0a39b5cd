# A turn-based opponent. One decision weighs every ability, from every tile, on every target, and does the best of
# them. The abilities are rows of a spreadsheet, so another one needs no edit here.
uai: 1

tables:
  abilities:
    file: battle/abilities.csv
    columns:
      power: 0
      reach: 1
      cost: 0
      side: {type: enum, values: [foe, ally]}
      effect: {type: tree, values: [effect_*]}

keys:
  health: {default: 10, min: 0, max: 10}
  armor: {default: 0, description: The share of harm that it stops.}
  mana: {default: 4, min: 0, max: 4}
  stride: {default: 2, description: How far it can walk in a turn.}
  space: {default: 1, description: How far it likes to stand from the nearest foe.}
  known: {type: list, of: row, table: abilities, default: [strike]}

functions:
  helps: ability.side == ally
  stands_on:
    params: [{name: unit, type: entity}]
    value: distance(unit, target) < 0.5
  amount:
    description: The health that the ability would give or take, less what would be wasted.
    value: "helps() ? min(ability.power, 10 - target.health) : min(ability.power * (1 - target.armor), target.health)"

trees:
  effect_harm:
    sequence:
      - set: {target.health: target.health - amount()}
      - succeed: {guard: {when: target.health <= 0, do: {tree: fall}}}
  effect_heal:
    set: {target.health: target.health + amount()}
  effect_leech:
    sequence:
      - set: {health: health + amount()}
      - tree: effect_harm
  fall:
    defeat: {who: target}

host:
  actions:
    step:
      instant: true
      params: {to: {type: vector}}
      sandbox: {set: {position: to}}
    defeat:
      instant: true
      params: {who: {type: entity}}
      sandbox: {remove: who}

queries:
  reachable:
    description: The free tiles within one move, best where there is the space that it likes.
    generate:
      pathing_grid: {half_size: stride, spacing: 1}
    tests:
      - {name: free, when: "count(hostile(), stands_on(it)) + count(friendly(), stands_on(it)) == 0"}
      - {name: within_one_move, when: "path_cost(self, target) <= stride"}
      - {name: spacing, input: "abs(distance(target, hostile()) - space)", range: [30, 0]}

decisions:
  move:
    over: [{as: tile, query: reachable}]
    considerations: [{name: good_tile, input: tile_score}]
    actions: [{step: {to: tile}}]
    on_end: [{set: {mana: mana + 1}}]

ais:
  fighter:
    think: {auto: false}
    scorer: product
    decisions:
      - use: move
        name: act
        targets:
          relation: [hostile, friendly, self]
          where: helps() == (it.team == team)
        add:
          .over: [{as: ability, in: known, where: it.cost <= mana}]
          .:
            - {name: in_reach, when: "target == self or distance(tile, target) <= ability.reach"}
            - {name: in_sight, when: "target == self or line_of_sight(tile, target)"}
            - {name: worth, input: amount(), range: [0, 10]}
            - {name: thrift, input: ability.cost, range: [12, 0]}
            - {name: decisive, modifier: 3, when: "helps() ? target.health <= 3 : amount() >= target.health"}
          .actions:
            - set: {mana: mana - ability.cost}
            - tree: {from_key: ability.effect}
      - {use: move, weight: 0.01}

prefabs:
  knight: {ai: fighter, data: {armor: 0.25}}
  mage: {ai: fighter, data: {known: [strike, bolt, fireball], space: 4}}
  priest: {use: mage, data: {known: [strike, drain, mend]}}

scenarios:
  yard:
    map:
      legend: {"#": wall}
      rows: |
        ...........
        .....#.....
        .....#.....
        ...........
        ...........
    entities:
      - {name: merlin, use: mage, team: blue, position: [0, 4]}
      - {name: brute, use: knight, team: red, position: [6, 4]}
    script:
      - {tick: 1, every: 4, turn: merlin}

scenario:
  use: yard
  add:
    .entities:
      - {name: joan, use: knight, team: blue, position: [1, 1]}
      - {name: monk, use: priest, team: red, position: [9, 2]}
    .script:
      - {tick: 2, every: 4, turn: brute}
      - {tick: 3, every: 4, turn: joan}
      - {tick: 4, every: 4, turn: monk}

tests:
  - name: a mage with mana walks into range of its strongest spell
    scenario: yard
    steps:
      - run: 1
      - expect: {decision: act, target: brute, with: {ability: fireball, tile: [2, 4]}, that: brute.health == 4.75}

  - name: a mage that is short of mana casts what it can afford
    scenario: yard
    steps:
      - set: {mana: 1}
      - run: 1
      - expect: {with: {ability: bolt}, that: mana == 1}

  - name: it finishes a foe with the cheapest ability that will
    scenario: yard
    steps:
      - set: {brute.health: 2}
      - run: 1
      - expect: {target: brute, with: {ability: bolt}, that: brute == nil}

  - name: a knight that can reach nobody closes in
    agent: brute
    scenario: {use: yard, script: []}
    steps:
      - turn: brute
      - expect: {decision: move, with: {tile: [4, 4]}}

  - name: a priest mends a dying ally
    agent: monk
    steps:
      - set: {brute.health: 2}
      - turn: monk
      - expect: {target: brute, with: {ability: mend}, that: brute.health == 7}

  - name: the battle is fought to its end
    steps:
      - expect: {that: "merlin == nil and joan == nil or brute == nil and monk == nil", within: 200}
