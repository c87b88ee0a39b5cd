# The sheep. Distances are in pixels. Edit this while you play.
uai: 1

keys:
  fright: {type: float, min: 0, max: 1, rate: -0.25}

host:
  actions:
    walk:
      params: {to: {type: vector}, speed: 30}
      sandbox: {walk: {to: to, speed: speed}}
    nibble:
      params: {for: 1s}
      sandbox: {wait: for}
  functions:
    penned: {returns: bool, sandbox: "false"}

ais:
  sheep:
    think: {every: 100ms}
    decisions:
      - name: flee
        weight: 3
        targets: {tagged: dog, within: 130}
        considerations:
          - when: not penned()
          - {input: "distance(self, target)", range: [130, 40]}
        on_start: [{log: "Baa!"}, {set: {fright: 1}}]
        actions: [{walk: {to: position + (position - target.position), speed: 110}}]
      - name: huddle
        targets: {relation: friendly, nearest: 1}
        considerations:
          - when: not penned()
          - {input: "distance(self, target)", range: [40, 100]}
          - {input: fright}
        actions: [{walk: {to: target.position, speed: 50}}]
      - name: graze
        weight: 0.1
        actions: [{nibble: {for: 1 + 2 * random()}}]

scenario:
  entities:
    - {name: ewe, ai: sheep, team: flock}
    - {name: dog, tags: [dog], position: [300, 0]}

tests:
  - name: a sheep grazes until the dog comes near, and then runs the other way
    steps:
      - expect: {decision: graze, within: 1}
      - {entity: dog, set: {position: [50, 0]}}
      - expect: {decision: flee, within: 200ms}
      - expect: {that: position.x < -20, within: 1s}
