uai: 1
ais:
  main:
    decisions:
      - {name: stab, claim: {name: token, on: team, prefer: waiting, steal: 0.2}}
