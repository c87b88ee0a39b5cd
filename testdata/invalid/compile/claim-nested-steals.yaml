uai: 1
ais:
  main:
    tree: {ai: fight}
  fight:
    decisions:
      - {name: stab, claim: {name: token, on: team, steal: 0.2}}
