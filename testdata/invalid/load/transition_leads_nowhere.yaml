uai: 1
ais:
  boss:
    tree:
      states:
        - {name: calm, go: [{after: 1s}]}
