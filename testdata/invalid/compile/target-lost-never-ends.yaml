uai: 1
ais:
  main:
    decisions:
      - {name: stare, targets: hostile, on_target_lost: continue}
