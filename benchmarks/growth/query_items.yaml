# Items of one query, found around each of as many friends.
uai: 1
globals: {n: 100}
keys: {foe: {type: entity}}
queries:
  near_any_friend:
    generate: {entities: {relation: hostile, around: friendly(), within: 100}}
ais:
  a: {tree: {query: {name: near_any_friend, into: foe}}}
scenario:
  entities:
    - {ai: a, team: red}
    - {count: world.n, team: red, position: [50 * random(), 50 * random()]}
    - {count: world.n, team: blue, position: [50 * random(), 50 * random()]}
