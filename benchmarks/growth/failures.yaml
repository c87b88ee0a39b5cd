# Agents' targets, on which they fail one after another.
uai: 1
globals: {n: 200}
ais:
  a: {decisions: [{name: open, targets: {tagged: door}, retry_after: 1h, actions: [failure]}]}
scenario:
  entities: [{count: 5, ai: a}, {count: world.n, tags: [door]}]
