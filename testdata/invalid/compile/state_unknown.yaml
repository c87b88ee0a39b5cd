uai: 1
ais:
  boss:
    tree:
      states:
        - {name: calm, go: [{to: enragd, after: 1s}]}
        - {name: enraged}
