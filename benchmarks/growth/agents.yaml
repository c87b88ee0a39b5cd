# Agents that each weigh their own needs.
uai: 1
globals: {n: 2000}
keys: {hunger: {type: float, min: 0, max: 1, rate: 0.3}}
ais:
  a:
    decisions:
      - {name: eat, considerations: [{input: hunger}], actions: [{set: {hunger: 0}}]}
      - {name: idle, weight: 0.3}
scenario:
  entities: [{count: world.n, ai: a}]
