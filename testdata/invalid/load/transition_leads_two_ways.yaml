uai: 1
ais:
  boss:
    tree:
      states:
        - {name: calm, go: [{to: calm, result: success}]}
