# What the game supplies, as the game wrote it out. Do not edit it:
# stand-ins go in a file of your own, under `host: sandbox:`.
host:
  complete: true
  navigator: false
  keys:
    ammo: {type: int, bound: true}
    health: {type: float, bound: true}
    position: {type: vector, bound: true}
    team: {type: string, bound: true}
  actions:
    move:
      description: "Walks to a point."
      params:
        to: {type: vector}
        within: {type: float, default: 0.3, description: "How near is near enough."}
    reload:
      description: "Fills the magazine, which takes a while."
    shoot:
      description: "Fires a burst, or what ammo is left."
      params:
        at: {type: entity}
        burst: {type: int, default: 1}
  functions:
    can_see:
      description: "Whether no pillar stands between two points."
      params:
        - {name: from, type: vector}
        - {name: to, type: vector}
      returns: bool
      cost: normal
  sets:
    cover:
      description: "The far side of each pillar."
      params:
        - {name: from, type: vector}
      of: vector
      cost: normal
