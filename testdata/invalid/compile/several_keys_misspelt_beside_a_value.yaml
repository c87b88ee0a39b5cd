uai: 1
keys:
  mood: {type: enum, values: [calm, angry]}
ais:
  guard:
    tree:
      sequence:
        - condition: moood == angry
        - condition: calm != mod
