# The distance between two armies. The work stays the same.
uai: 1
globals: {n: 200}
ais:
  a:
    decisions:
      - {name: march, targets: {relation: hostile, nearest: 1}}
      - {name: fight, weight: 2, targets: {relation: hostile, within: 8}}
scenario:
  entities:
    - {count: 500, ai: a, team: red, position: [(index % 25) * 3, floor(index / 25) * 3]}
    - {count: 500, ai: a, team: blue, position: [(index % 25) * 3 + world.n, floor(index / 25) * 3 + 1]}
