uai: 1
keys: {rung: 0}
host:
  actions:
    ring: {params: {times: 1}}
ais:
  ringer:
    tree:
      loop: {sequence: [{ring: {times: 3}}, {set: {rung: rung + 3}}]}
