# Every field of the model that holds a name is written here.
uai: 1
keys:
  hp: 100
  mood: {type: enum, values: [calm, mad], default: calm}
  spot: {type: vector}
  foe: {type: entity, tagged: beast}
  seen: {type: entity}
  mark: {type: entity}
  job: {type: tree, values: [rest, "use_*"]}
  weapon: {type: row, table: weapons, default: bow}
globals: {alarm: 0, weather: 0}
curves: {soft: {slope: 0.5}}
functions: {twice: {params: [{name: x, type: float}], value: 2 * x}}
tables:
  weapons: {columns: {damage: 1}, rows: {bow: {damage: 2}}}
  foods: {columns: {max_energy: 1}, file: foods.csv}
navigation_filters: {dry: {exclude: [water], costs: {mud: 2}}}
host:
  globals: {weather: {type: float}}
  actions: {say: {params: {loud: 1}, sandbox: {wait: loud}}}
  functions: {risk: {params: [{name: of, type: entity}], returns: float, cost: low, sandbox: of.hp}}
  sets: {foes: {params: [{name: reach, default: 5}], of: entity, sandbox: hostile(reach)}}
  curves: {bent: {params: {by: 1}, sandbox: linear}}
  scorers: {odd: {params: {bias: 1}, sandbox: min}}
  selectors: {pick: {params: {luck: 1}, sandbox: highest}}
considerations:
  hurt: {params: {top: 9}, input: hp, range: [0, top], curve: soft, cost: low}
decisions:
  flee: {name: run, weight: 0.1, considerations: [{use: hurt, with: {top: 1 + world.alarm}}]}
buckets:
  spare: {weight: 0.01, decisions: [{name: nap, targets: {set: foes, with: {reach: 2}}}]}
trees:
  rest: {params: {time_off: 1}, root: {name: pause, wait: time_off}}
  use_bed:
    parallel:
      until: all
      children:
        - for_each: {in: foods, as: food, do: {say: {loud: food.max_energy + foods.pie.max_energy}}}
        - states:
            - {name: lie, go: [{to: rise, after: 1s}]}
            - {name: rise, do: success, go: [{result: success, on: success}]}
queries:
  near: {params: {far: 5}, generate: {foes: {reach: far}}, tests: [{input: risk(target), curve: {type: bent, by: 2}}]}
  ground: {generate: {pathing_grid: {half_size: 1, filter: dry}}}
ais:
  inner: {playable: false, decisions: [{name: talk, actions: [{log: "sees {mark} and is {mood}"}]}]}
  main:
    default: true
    data: {hp: 5}
    scorer: {type: odd, bias: 2}
    decision_selector: {type: pick, luck: 2}
    evaluate: best_bucket
    target_key: mark
    think: {wake_on: [noise]}
    buckets:
      - spare
      - name: fight
        decisions:
          - flee
          - name: hit
            over: [{as: prey, query: near, with: {far: 9}}]
            targets: {relation: hostile, tagged: beast}
            target_key: mark
            on_target_lost: abort
            claim: {name: turn, prefer: first}
            considerations:
              - {name: keen, when: "since(\"fight/run\") > 1 and claims('turn', target) < 2", set: {foe: target}}
              - when: mood == mad or mood == "calm" or target.name in ["wolf0", "bo"]
              - when: prey_score > 0 and prey.name == "wolf0" and twice(weapon.damage) > 0
            actions:
              - sequence:
                  - set: {mood: mad, self.job: use_bed}
                  - emit: {tag: noise, data: {hp: 1}}
                  - query: {name: ground, into: spot}
                  - query: {name: near, with: {far: 3}, into: seen}
                  - tree: {from_key: job}
              - tree: {name: rest, with: {time_off: 9}}
              - ai: inner
  veteran: {use: main, change: {fight/hit/keen: {when: hp > 0}, .data.hp: 7}}
prefabs:
  animal: {tags: [beast], team: wild, data: {hp: 3}}
  hunter: {use: animal, ai: veteran, team: town}
scenarios:
  glade:
    up: z
    globals: {alarm: 1}
    map: {legend: {"~": water, m: mud}, rows: "...~\n...m"}
    entities:
      - {name: bo, ai: main, team: town, tags: [man], data: {hp: 1}}
      - {name: wolf, use: animal, count: 1, position: [1, 0]}
    script: [{tick: 50, entity: bo, set: {hp: 2}}, {tick: 60, turn: bo}, {tick: 90, remove: wolf0}]
scenario: glade
variants:
  hard: {change: {ais/main/fight/hit.weight: twice(hp)}}
  harder: {use: hard, add: {ais/main/fight: {name: rage, weight: 0.001, considerations: [{when: mood == mad}]}}}
tests:
  - name: bo hits
    agent: bo
    variant: hard
    steps:
      - expect: {decision: fight/hit, target: wolf0, with: {prey: wolf0}, that: bo.hp > 0, running: pause, within: 3}
      - expect: {agent: bo, log: sees wolf0 and is mad, never: spare/nap, within: 5}
experiments:
  - name: duel
    measure: {left: bo.hp}
    vary: {variant: [null, harder], keys/mood.default: [calm, mad], ais/main/fight/hit.cooldown: [1, hp]}
    expect: {left: [0, null]}
