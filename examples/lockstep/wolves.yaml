# Wolves that hunt the two players, and run from a shout.
uai: 1

keys:
  courage: {type: float, default: 1, min: 0, max: 1, rate: 0.2}
  bites: {type: int}

ais:
  wolf:
    think: {every: 200ms, wake_on: [shout]}
    decisions:
      - name: hunt
        targets: {tagged: player, within: 40}
        claim: {name: pack, max: 3}
        considerations:
          - {input: courage, curve: logistic}
          - {input: "distance(self, target)", range: [60, 0]}
        actions:
          - sequence:
              - run: {to: target}
              - set: {target.bites: target.bites + 1, courage: courage - random()}
      - name: flinch
        weight: 2
        targets: {tagged: shout, within: 8}
        actions:
          - set: {courage: 0}
      - name: prowl
        weight: 0.2
        actions:
          - wait: 0.3 + random()
