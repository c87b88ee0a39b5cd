# The radius of one claim, far from many narrow ones. The work stays the same.
uai: 1
globals: {n: 60}
keys: {r: 2}
ais:
  a: {decisions: [{name: hold, claim: {name: spot, on: position, radius: r}}]}
scenario:
  entities:
    - {count: 1000, ai: a, position: [(index % 100) * 5, floor(index / 100) * 5]}
    - {ai: a, position: [1e6, 0], data: {r: world.n}}
