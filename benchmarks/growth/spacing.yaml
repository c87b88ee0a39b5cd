# The even spacing of a line of agents, up to a power of two. The work stays the same.
uai: 1
globals: {n: 13107.2}
ais:
  a: {decisions: [{name: help, targets: {relation: friendly, within: 8}}]}
scenario:
  entities: [{count: 3000, ai: a, team: red, position: [index * world.n, 0]}]
