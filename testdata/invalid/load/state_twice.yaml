uai: 1
ais:
  boss:
    tree:
      states:
        - {name: calm}
        - {name: calm}
