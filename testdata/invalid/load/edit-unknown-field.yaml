uai: 1
keys: {health: 100}
decisions:
  attack:
    considerations: [{name: near, input: health, range: [10, 0]}]
    actions: [{name: aim, wait: 1s}, {name: aim, log: bang}]
ais:
  grunt:
    buckets: [{name: fight, decisions: [attack]}]
  sniper:
    use: grunt
    change:
      fight/attack: {wieght: 2}
