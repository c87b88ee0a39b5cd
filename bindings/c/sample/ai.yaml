# The ghouls of the crypt. Change a weight and save while you play.
uai: 1

keys:
  health: {type: int, default: 3, min: 0, max: 3}
  post: {type: vector}
  mood: {type: enum, values: [bored, hungry, scared]}

host:
  actions:
    walk:
      description: Takes a step a turn, and succeeds on arriving.
      params: {to: {type: vector}}
      sandbox: {walk: {to: to, speed: 1}}
    bite:
      instant: true
      params: {prey: {type: entity}}
      sandbox: {set: {prey.health: prey.health - 1}}
  functions:
    can_see:
      description: Whether no wall stands between the ghoul and another.
      params: [{name: other, type: entity}]
      returns: bool
      sandbox: true

ais:
  ghoul:
    decisions:
      - name: bite
        weight: 3
        targets: {relation: hostile, within: 1}
        actions:
          - sequence:
              - wait: 1s
              - bite: {prey: target}
      - name: chase
        weight: 2
        targets: {relation: hostile, within: 8}
        considerations:
          - {when: can_see(target)}
        actions:
          - sequence:
              - set: {mood: hungry}
              - walk: {to: target.position}
      - name: flee
        weight: 5
        considerations:
          - {when: health == 1}
        actions:
          - sequence:
              - set: {mood: scared}
              - log: A ghoul howls, and runs.
              - walk: {to: post}
              - wait: 6s
              - set: {health: 3}
      - name: lurk
        weight: 0.5
        actions:
          - sequence:
              - set: {mood: bored}
              - walk: {to: post}
              - wait: 2s
              - walk: {to: "post + [3, 0]"}

scenario:
  entities:
    - {name: ghoul, ai: ghoul, team: crypt, data: {post: [0, 0]}}
    - {name: you, team: living, position: [6, 0]}
