# What the second release added to the format. This file never changes.
uai: 1
include: [host.yaml]

tables:
  spells:
    file: spells.csv
    columns: {power: 1.0, reach: 4.0, effect: {type: tree, values: [effect_*]}}
  metals:
    columns: {weight: 1}
    rows: {tin: {}, iron: {weight: 3}}

keys:
  known: {type: list, of: row, table: spells, default: [bolt, mend]}
  favorite: {type: row, table: spells}
  route: {type: list, of: vector}
  casts: {type: int}
  stamina: 1.0
  grit: {default: 0.5, description: "=1 is the most; a spreadsheet must keep this as text."}

globals:
  daylight: 1.0
  alarm: {type: trigger}

functions:
  within_reach:
    params: [{name: from, type: vector}, {name: reach, type: float}]
    value: distance(from, target) <= reach

host:
  sandbox:
    actions: {haul: {wait: 300ms}}
    functions: {potency: spell.power}

trees:
  effect_zap: {set: {casts: casts + 1}}
  effect_rest: {wait: 200ms}

queries:
  beside:
    generate: {ring: {radius: 1, count: 3}}
    tests: [{input: random(), range: [0, 1]}]

ais:
  mage:
    default: true
    think: {every: 200ms}
    inertia: {bonus: 0.05}
    decisions:
      - name: cast
        over:
          - {as: spell, in: known}
          - {as: tile, query: beside}
          - {as: patron, tagged: shrine}
        targets: {relation: hostile, within: 12, where: "within_reach(tile, spell.reach + 12)"}
        claim: [{name: hex, steal: 0.05}, {name: wand, on: team, max: 2, prefer: waiting}]
        retry_after: 3s
        on_target_lost: continue
        wind_down: {sequence: [{wait: 400ms}, {log: "{spell} fizzles"}]}
        considerations:
          - {input: potency(spell) * stamina * world.daylight, range: [0, 6]}
          - {input: tile_score}
        actions:
          - sequence:
              - set: {favorite: spell, route: "count(route) > 2 ? route : append(route, tile)"}
              - tree: {from_key: spell.effect}
              - if: {when: spell == bolt, then: failure, else: {wait: 700ms}}
      - {name: muse, weight: 0.1, actions: [{wait: 300ms}]}
  novice:
    use: mage
    change: {muse.weight: 0.2}
    add: {.: [{name: flee, weight: 2, considerations: [{when: world.alarm}], actions: [{wait: 200ms}]}]}
  smith:
    tree:
      priority_selector:
        - guard: {when: tick % 12 > 8, do: {uninterruptible: {wait: 200ms}}}
        - resume:
            within: 2s
            do:
              states:
                go: [{to: rest, when: world.alarm, via: {wait: 200ms}}]
                children:
                  - name: fetch
                    do:
                      for_each: {in: metals, as: metal, do: {haul: {to: position, load: metal.weight}}}
                    wind_down: {wait: 300ms}
                    go: [{to: forge, on: success}]
                  - name: forge
                    do: {claim: {name: anvil, on: team, linger: 300ms, do: {wait: 600ms}}}
                    go: [{to: rest, on: end}]
                  - {name: rest, go: [{to: fetch, after: 300ms}]}
  porter:
    tree: {haul: {to: position, load: 1}}

prefabs:
  witch: {ai: mage, team: coven, tags: [robed], data: {known: [bolt, quake], grit: 0.9}}
  pupil: {use: witch, ai: novice, team: school}
  smith: {ai: smith, team: guild}
  porter: {ai: porter}
  shrine: {tags: [shrine]}

variants:
  hard: {change: {tables/spells/bolt.power: 6, prefabs/witch.data.grit: 1}}
  harder: {use: hard, change: {ais/mage/muse.weight: 0.01, "ais/smith/fetch.go[0].enabled": false}}

scenarios:
  duel:
    entities:
      - {name: ann, use: witch, position: [0, 0]}
      - {name: bea, use: pupil, position: [2, 0]}
      - {name: well, use: shrine, position: [1, 1]}
    script: [{tick: 20, every: 20, set: {world.alarm: true}}]

scenario:
  use: duel
  add: {.entities: [{name: sam, use: smith}]}

tests:
  - name: a witch casts her strongest spell
    scenario: duel
    steps:
      - run: 2
      - expect: {decision: cast, target: bea, with: {spell: quake, patron: well}, that: grit == 0.9}
  - name: on hard that is the bolt
    variant: hard
    steps:
      - expect: {with: {spell: bolt}, that: grit == 1, within: 2}

experiments:
  - name: casting
    scenario: duel
    seeds: 4
    for: 5s
    until: ann.casts > 1
    measure: {done: ann.casts > 1, seconds: time}
    vary: {variant: [null, hard], keys/stamina.default: [1, 0.9]}
    expect: {done: [1, null]}
