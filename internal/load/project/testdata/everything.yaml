# Every field of the format, once. The names need not resolve: only loading is tested with it.
$schema: uai.schema.json
uai: 1
include: []
description: The whole format.
keys:
  health: 100
  ammo: {type: int, default: 30, description: Rounds left., readonly: true}
  stance: {type: enum, values: [stand, crouch], default: stand}
  enemy: {type: entity, tagged: monster}
  route: {type: list, of: vector, default: [[0, 0], [8, 0]]}
  alert: {type: float, min: 0, max: 1, rate: -0.1}
  weapon: {type: row, table: weapons}
  plan: {type: tree, values: [fl*]}
globals: {alarm: false}
functions:
  scaled: {description: In percent., params: [{name: level, type: float}], value: level * 100}
tables:
  weapons: {description: Guns., columns: {damage: 1}, rows: {pistol: {damage: 3}}}
host:
  complete: true
  navigator: false
  keys:
    ammo: {type: int, bound: true, readonly: true}
    route: {type: list, of: vector}
  globals:
    alarm: {type: bool}
  actions:
    shoot:
      description: Fires.
      params: {at: {type: entity}, burst: 3}
      instant: true
      sandbox:
        sequence:
          - walk: {to: at, speed: 2, within: 1}
          - remove: at
          - spawn: {name: corpse, position: at.position}
  decorators:
    crouched: {params: {depth: 1}}
  functions:
    threat: {description: Danger., params: [{name: of, type: entity}, {name: bias, default: 0}], returns: float, cost: high, sandbox: of.health / 100}
  sets:
    players: {of: entity, params: {radius: 5}, sandbox: tagged("player")}
  curves:
    bounce: {description: Bounces., params: {hops: 2}, sandbox: sine}
  scorers:
    median: {description: The middle., params: {skew: 0}, sandbox: average}
  selectors:
    moody: {description: Sulks., params: {mood: 0}, sandbox: {top: 2}}
curves:
  rifle:
    description: Best at middle range.
    segments:
      - {until: 0.1, curve: {type: constant, value: 0}}
      - {curve: {points: [[0, 1], [1, 0.5]]}}
considerations:
  low:
    description: Scores a low level.
    params: {level: {type: float}}
    input: level
    range: [100, 0]
    curve: {type: logistic, slope: 1, exponent: 2, x_shift: 0.1, y_shift: 0.1}
    invert: true
    below: 0
    above: 1
    latch: true
    cost: lowest
decisions:
  rest: {params: {pace: 1}, weight: pace}
buckets:
  calm: {params: {pace: 1}, decisions: [{use: rest, with: {pace: pace}}]}
trees:
  pause: {wait: 1s}
  flee:
    description: Runs away.
    params: {speed: 5}
    root:
      name: top
      description: Everything a tree can do.
      services: [{every: 500ms, do: {log: tick}}]
      on_end: [success]
      wind_down: {wait: 1s}
      priority_selector:
        - {enabled: false, selector: [failure, {running: null}]}
        - priority_sequence: [{random_sequence: []}, {random_selector: []}]
        - parallel: {until: any, children: [graze, {parallel: [success]}]}
        - invert: {succeed: {fail: {loop: {condition: health > 5}}}}
        - repeat: {times: 2, do: {retry: {times: 3, do: {timeout: {after: 1s, do: {cooldown: {for: 2s, do: success}}}}}}}
        - until: {when: alarm, do: {guard: {when: alarm, do: {crouched: {depth: 2, do: {ai: soldier}}}}}}
        - for_each: {in: route, as: point, at_once: true, do: {tree: {name: pause, with: {speed: 1}}}}
        - tree: {from_key: target.use}
        - query: {from_key: plan, with: {near: 1}, pick: any, keep: 0.2, into: cover}
        - emit: {tag: noise, at: self, radius: 15, lasts: 3s, data: {loudness: 0.8}}
        - set: {health: 1}
        - if: {when: alarm, then: take_over, else: {uninterruptible: {resume: {within: 5s, do: running}}}}
        - claim: {name: door, on: enemy, do: running}
        - states:
            go: [{result: failure, when: health <= 0}]
            children:
              - name: calm
                description: At ease.
                do: running
                go: [{to: angry, after: 1s, on: end, via: {log: roar}, enabled: false}]
                services: [{do: success}]
                on_start: [success]
                on_end: [success]
                wind_down: success
              - {name: angry, enabled: false}
        - utility_selector:
            order: proportional
            reevaluate: false
            hysteresis: 0.1
            scorer: min
            children:
              - {utility: 0.3, reevaluate: false, do: success}
              - {considerations: [{input: alert}], do: {tree: pause}}
navigation_filters:
  cautious: {description: Keeps dry., costs: {water: 4}, exclude: [fire]}
queries:
  retreat:
    description: Somewhere safe.
    params: {near: 20}
    generate:
      pathing_grid: {around: self, half_size: 30, spacing: 2, filter: cautious, project: {up: 1, down: 2}}
    tests: [{input: target.x, range: auto}]
    scorer: product
    pick: {top_percent: 25}
  victim:
    generate: {entities: {around: enemy, relation: [hostile, neutral]}}
ais:
  deer:
    playable: false
    tree: {tree: flee}
  soldier:
    description: Fights.
    default: true
    data: {health: 50}
    services: [{do: {log: sensing}}]
    scorer: {type: median, skew: 1}
    evaluate: all_buckets
    bucket_selector: {type: moody, mood: 1}
    decision_selector: {top: 3, weighted: true, deviation: 0.2}
    inertia: {bonus: 0.25, for: 2s}
    switch_cooldown: 1s
    target_key: enemy
    think: {every: 200ms, frames: 2, auto: false, stagger: true, wake_on: [noise]}
    buckets:
      - {use: calm, enabled: false}
      - name: combat
        description: Fighting.
        weight: 5
        scorer: max
        considerations: [{when: world.alarm}]
        services: [{do: success}]
        decisions:
          - name: attack
            description: Shoots.
            scorer: min
            targets: {relation: hostile, tagged: monster, within: 50, where: it.health > 0, nearest: 3}
            target_key: enemy
            claim: {name: melee, on: target, max: 2, radius: 1, linger: 8s, prefer: utility, steal: 0.5}
            on_target_lost: continue
            wind_down: {wait: 1s}
            inertia: {bonus: 1}
            cooldown: 1s
            retry_after: 2s
            interruptible: ammo == 0
            considerations:
              - {use: low, with: {level: health}}
              - {modifier: 9, when: health < 5, enabled: false}
              - set: {tile: {query: retreat, with: {near: 2}}}
            services: [{do: success}]
            actions: [{shoot: {at: target}}]
            on_start: [{log: Hi}]
            on_going: [success]
            on_end: [{log: Bye}]
          - {name: chase, targets: {key: enemy}, enabled: false}
          - {name: greet, targets: {set: players, with: {radius: 2}}}
          - {name: hide, targets: {query: retreat}, claim: [{name: cover, on: target}, {name: hiding}]}
          - {name: arm, over: [{as: gun, in: weapons, where: it.damage > 1}, {as: spot, query: retreat}]}
prefabs:
  ghoul: {description: Shambles., ai: soldier, team: red, tags: [undead], data: {health: 20}}
  big_ghoul: {use: ghoul}
scenarios:
  crypt: {entities: [{use: ghoul}], script: [{tick: 1, every: 2, turn: ghoul}]}
scenario:
  seed: 18446744073709551615
  tick: 100ms
  up: y
  globals: {alarm: true}
  map:
    legend: {"#": wall, "~": water}
    rows: |
      ....
      .#~.
  entities:
    - {name: zombie, count: 2, ai: soldier, team: red, tags: [undead], position: [index, 0], facing: [0, 1], data: {health: 40}}
  script:
    - {tick: 3, entity: zombie0, set: {health: 4}}
    - {tick: 4, remove: zombie1, turn: zombie0, emit: {tag: noise}, spawn: {name: bob}}
tests:
  - name: heals first
    description: Before fighting.
    agent: zombie0
    scenario: {use: crypt, seed: 2}
    steps:
      - set: {health: 4}
      - run: 1
      - expect: {agent: bob, decision: null, target: bob, log: Hi, that: health > 1, running: top, within: 2s}
      - expect: {decision: arm, with: {gun: pistol}}
      - expect: {never: rest, max_switches: 3, for: 5s}

experiments:
  - name: an experiment
    description: Has every field.
    scenario: {seed: 2}
    seeds: 20
    for: 1s
    until: time > 0.5
    measure: {seconds: time}
    vary: {scenario.seed: [1, 2]}
    expect: {seconds: [0, 1]}
