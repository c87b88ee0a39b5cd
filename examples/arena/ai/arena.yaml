# The arena's bots. Under `go run -tags dev .`, each save takes effect at once.
uai: 1
include: [host.yaml, sandbox.yaml]

keys:                               # the game keeps these, in its Unit
  health: {type: float, default: 100, readonly: true}
  ammo: {type: int, default: 9, readonly: true}

ais:
  bot:
    scorer: product
    inertia: {bonus: 0.2}
    think: {every: 200ms, stagger: true}
    decisions:
      - name: attack
        weight: 2
        targets: {relation: hostile, within: 10}
        claim: {name: mark, max: 2}   # at most two shoot at one unit
        considerations:
          - when: ammo > 0 and can_see(self, target)
          - {input: "distance(self, target)", range: [20, 0]}
          - {input: target.health, range: [400, 0]}
        actions:
          - shoot: {at: target, burst: 3}

      - name: hunt
        weight: 0.5
        targets: {relation: hostile, nearest: 1}
        actions:
          - move: {to: target, within: 4}

      - name: hide
        weight: 3
        targets: {set: cover, with: {from: nearest(hostile())}, within: 7}
        claim: {name: cover, radius: 1}
        considerations:
          - when: ammo == 0 and can_see(self, nearest(hostile()))
          - {input: "distance(self, target)", range: [10, 0]}
        interruptible: false
        actions:
          - sequence: [{move: {to: target}}, reload]

      - name: reload
        considerations:
          - {input: ammo, range: [9, 0], curve: polynomial}
        interruptible: false
        actions: [reload]

      - name: heal
        weight: 4
        targets: {tagged: medkit}
        claim: {name: medkit}
        considerations:
          - {input: health, range: [80, 10]}
          - {input: "distance(self, target)", range: [30, 0]}
        actions:
          - move: {to: target}

scenario:                           # for the CLI and the tests; a match ignores both
  entities:
    - {name: ann, ai: bot, team: blue, position: [2, 2]}
    - {name: foe, team: red, position: [8, 2]}
    - {name: kit, tags: [medkit], position: [2, 7]}

tests:                              # `uai test` plays these with stand-ins, and `go test ./game` with the real game
  - name: a bot fights until it is nearly dead, and then goes for a medkit
    steps:
      - run: 1
      - expect: {decision: attack, target: foe}
      - set: {health: 15}
      - expect: {decision: heal, target: kit, within: 300ms}

  - name: a burst of three hits
    steps:
      - expect: {that: foe.health <= 76, within: 1500ms}

  - name: a bot walks until a distant foe is in range
    steps:
      - {entity: foe, set: {position: [20, 2]}}
      - expect: {decision: hunt, within: 300ms}
      - expect: {that: "distance(self, foe) <= 10", within: 3s}
      - expect: {decision: attack, within: 1s}

  - name: a bot that is alone reloads
    steps:
      - {remove: foe, set: {ammo: 0}}
      - expect: {that: ammo == 9, within: 2s}
