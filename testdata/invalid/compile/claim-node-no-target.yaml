uai: 1
ais:
  main:
    tree: {claim: {name: door, do: running}}
