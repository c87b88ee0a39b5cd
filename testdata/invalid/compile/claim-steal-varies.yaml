uai: 1
ais:
  main:
    decisions:
      - {name: stab, claim: {name: token, on: team, steal: time / 100}}
