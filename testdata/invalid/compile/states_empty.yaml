uai: 1
ais:
  boss:
    tree:
      states: []
