uai: 1
ais:
  main:
    tree: {claim: {name: door, on: team, prefer: utility, do: running}}
