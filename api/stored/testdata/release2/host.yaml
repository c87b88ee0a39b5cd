# What the game supplies, as the game wrote it out. Do not edit it:
# stand-ins go in a file of your own, under `host: sandbox:`.
host:
  complete: true
  navigator: false
  keys:
    casts: {type: int}
    stamina: {type: float, bound: true, readonly: true}
  globals:
    daylight: {type: float, bound: true, readonly: true}
  actions:
    haul:
      params:
        load: {type: int}
        to: {type: vector}
  functions:
    potency:
      params:
        - {name: spell, type: row, table: spells}
      returns: float
      cost: normal
