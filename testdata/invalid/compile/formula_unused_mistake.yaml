uai: 1
keys: {armor: 0}
functions:
  soft:
    params: [{name: victim, type: entity}]
    value: victim.armour < 1
