uai: 1
ais:
  boss:
    tree:
      states:
        - {name: calm, go: [{to: success, after: 1s}]}
