uai: 1
ais:
  main:
    tree: {running: , wind_down: {log: "{outcome}"}}
