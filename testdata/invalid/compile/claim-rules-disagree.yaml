uai: 1
ais:
  main:
    decisions:
      - {name: stab, claim: {name: token, on: team, prefer: waiting}}
      - {name: kick, claim: {name: token, on: team}}
