# Noises, each heard by one guard.
uai: 1
globals: {n: 500}
ais:
  thief: {tree: {sequence: [{emit: {tag: noise, radius: 15, lasts: 3s}}, {wait: 3s}]}}
  guard: {decisions: [{name: listen, targets: {tagged: noise}}]}
scenario:
  entities:
    - {count: world.n, ai: thief, position: [index * 40, 0]}
    - {count: world.n, ai: guard, position: [index * 40, 5]}
