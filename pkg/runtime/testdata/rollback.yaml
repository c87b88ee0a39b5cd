# A little of every kind of state that a checkpoint must carry.
uai: 1

keys:
  hunger: {type: float, default: 0.2, min: 0, max: 1, rate: 0.2}
  friend: {type: entity}
  route: {type: list, of: vector}
  mood: {type: string}
  poked: {type: trigger}
  seen: {type: float}
  known: {type: list, of: row, table: spells, default: [bolt, mend]}
  favorite: {type: row, table: spells}
  post: {type: vector, default: [3, 1]}

globals:
  alarm: {type: trigger}
  meals: {type: int}

tables:
  spells:
    columns: {power: 1, reach: 4}
    rows: {bolt: {power: 3}, mend: {power: 2, reach: 9}, quake: {power: 5, reach: 2}}

host:
  actions:
    haul: {params: [{name: to, type: vector}, {name: load, type: int}]}

prefabs:
  witch: {ai: mage, team: coven, tags: [food], data: {known: [bolt, quake], mood: cross}}
  crumb: {tags: [food], data: {post: [5, 5]}}

variants:
  hard: {change: {tables/spells/bolt.power: 6, prefabs/witch.data.mood: grim, ais/mage/cast.weight: 2}}

queries:
  beside:
    generate: {ring: {radius: 1, count: 3}}
    tests: [{input: random(), range: [0, 1]}]
  near:
    generate: {grid: {half_size: 2, spacing: 1}}
    tests:
      - {input: random(), range: [0, 1]}

ais:
  forager:
    think: {every: 300ms, wake_on: [noise]}
    decisions:
      - name: eat
        targets: {tagged: food, within: 12}
        claim: {name: meal, max: 2, linger: 400ms, steal: 0.1}
        wind_down: {sequence: [{wait: 200ms}, {gather: {from: self}}]}
        retry_after: 1s
        considerations:
          - {input: hunger}
          - {input: "distance(self, target)", range: [20, 0]}
        actions:
          - sequence:
              - gather: {from: target}
              - set: {hunger: 0, friend: target, world.meals: world.meals + 1}
              - emit: {tag: noise, radius: 6, lasts: 500ms}
      - name: wander
        weight: 0.3
        targets: {query: near}
        claim: [{name: spot, radius: 1}, {name: pass, on: team, max: 3, prefer: waiting}]
        actions:
          - sequence:
              - wait: 0.1 + random()
              - set: {position: target, hunger: hunger + 0.3, seen: hunger}
              - set: {route: "append(route, position)"}
      - name: startle
        weight: 2
        cooldown: 700ms
        considerations: [{when: poked or world.alarm}]
        actions:
          - log: "{mood} {age(seen)} {count(route)} {count(hostile(9))} {1 / 0 - 1 / 0}"
  breeder:
    tree:
      sequence:
        - gather: {from: self}
        - breed: {at: position}
        - log: "{poked} {friend}"
  mayfly:
    tree:
      sequence:
        - states:
            - {name: egg, go: [{to: fly, after: 300ms}]}
            - {name: fly, do: {wait: 0.5 + random()}, go: [{result: success, on: success}]}
        - die
  mage:
    inertia: {bonus: 0.1}
    think: {every: 200ms}
    decisions:
      - name: cast
        over:
          - {as: spell, in: known}
          - {as: tile, query: beside}
          - {as: patron, tagged: food, within: 1.5}
        targets: {relation: hostile, within: 3, where: "distance(tile, it) <= spell.reach"}
        claim: {name: hex, steal: 0.05}
        retry_after: 600ms
        on_target_lost: continue
        wind_down: {sequence: [{wait: 200ms}, {log: "{spell} {patron} {target} fizzles"}]}
        considerations:
          - {input: spell.power, range: [0, 6]}
          - {input: tile_score}
          - {input: "distance(patron, tile)", range: [30, 0]}
        actions:
          - sequence:
              - gather: {from: patron}
              - set: {favorite: spell, position: tile, known: "count(known) > 3 ? spells : append(known, spell)"}
              - log: "{favorite} {known} {mood}"
      - name: guard
        weight: 0.2
        targets: {tagged: food}
        target_key: friend
        claim: {name: meal, max: 2, linger: 400ms, steal: 0.1}
        actions: [{wait: 300ms}]
      - {name: muse, weight: 0.15, targets: {query: near}, target_key: post, actions: [{wait: 200ms}]}
  novice:
    use: mage
    change: {cast: {claim: {name: lesson}}, guard: {claim: null}}
  smith:
    services: [{every: 400ms, do: {set: {seen: seen + 1}}}]
    tree:
      priority_selector:
        - guard:
            when: poked or tick % 11 > 8
            do: {cooldown: {for: 500ms, do: {uninterruptible: {ai: novice}}}}
        - resume:
            within: 1s
            do:
              states:
                go: [{to: rest, when: world.alarm, via: {wait: 200ms}}]
                children:
                  - name: fetch
                    do:
                      for_each:
                        in: known
                        as: spell
                        do: {timeout: {after: 400ms, do: {haul: {to: post, load: spell.power + floor(tick / 2)}}}}
                    wind_down: {wait: 300ms}
                    go: [{to: forge, on: end, via: {gather: {from: self}}}]
                  - name: forge
                    do:
                      claim:
                        name: anvil
                        on: team
                        linger: 300ms
                        do: {random_sequence: [{wait: 300ms}, {repeat: {times: 3, do: {log: clang}}}, {wait: 100ms}]}
                    go: [{to: rest, on: success}]
                  - {name: rest, go: [{to: fetch, after: 300ms}]}
  clock:
    tree: {sequence: [{condition: poked or tick % 5 == 0}, {set: {seen: seen + random(), facing: post}}]}
