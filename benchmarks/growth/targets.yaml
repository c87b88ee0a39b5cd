# Targets of one decision.
uai: 1
globals: {n: 1000}
ais:
  a: {decisions: [{name: visit, targets: {tagged: door}, considerations: [{input: random()}]}]}
scenario:
  entities: [{count: 5, ai: a}, {count: world.n, tags: [door]}]
