# What every fighter has, and what the game does for them.
globals:
  reaction: {default: 400ms, description: How long a soldier takes to open fire.}

keys:
  health: {default: 60, min: 0}
  damage: 8
  accuracy: {default: 0.5, min: 0, max: 1}
  range: 10
  speed: 3
  clip: {type: int, default: 6}
  fired: {type: int, default: 0, description: Shots since the last reload.}
  grenades: {type: int, default: 1}
  suppressed: {default: 0, min: 0, max: 1, rate: -0.2, description: Rises under fire.}

functions:
  loaded: fired < clip
  foe: nearest(hostile())
  can_hit:
    params: [{name: victim, type: entity}]
    value: distance(self, victim) <= range and line_of_sight(self, victim)
  hit_chance:
    description: Halves at the end of the weapon's range, and again under heavy fire.
    params: [{name: victim, type: entity}]
    value: accuracy * (1 - distance(self, victim) / range / 2) * (1 - suppressed / 2)

trees:
  hurt:
    params: {victim: {type: entity}, by: {type: float}}
    root:
      sequence:
        - set: {victim.health: victim.health - by}
        - selector:
            - condition: victim.health > 0
            - sequence: [{log: "{victim} is down"}, {remove: victim}]

host:
  actions:
    move_to:
      params: {to: {type: vector}}
      sandbox: {walk: {to: to, speed: speed, within: 0.3}}
    shoot:
      params: {at: {type: entity}}
      sandbox:
        sequence:
          - wait: 300ms
          - set: {fired: fired + 1, at.suppressed: at.suppressed + 0.15}
          - succeed:
              sequence:
                - condition: can_hit(at) and random() < hit_chance(at)
                - tree: {name: hurt, with: {victim: at, by: damage}}
    throw:
      params: {at: {type: entity}}
      sandbox:
        sequence:
          - wait: 1s
          - set: {grenades: grenades - 1}
          - tree: {name: hurt, with: {victim: at, by: 30 * random()}}
    reload:
      sandbox: {sequence: [{wait: 1.2s}, {set: {fired: 0}}]}
