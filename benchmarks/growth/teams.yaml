# A team for each agent.
uai: 1
globals: {n: 500}
ais:
  a: {decisions: [{name: fight, targets: {relation: hostile, within: 8}}]}
scenario:
  entities: [{count: world.n, ai: a, team: "team{index}", position: [index * 5, 0]}]
