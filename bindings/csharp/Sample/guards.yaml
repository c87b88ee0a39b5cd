# The guards of the vault. Edit this while you play.
uai: 1

keys:
  alert: {type: float, min: 0, max: 1, rate: -0.15}
  last_seen: {type: vector}
  round: {type: list, of: vector}

host:
  actions:
    walk:
      params: {to: {type: vector}, speed: 3}
      sandbox: {walk: {to: to, speed: speed}}
    look_around:
      params: {for: 1s}
      sandbox: {wait: for}
    arrest: {instant: true, sandbox: {log: arrested}}
  functions:
    sees:
      params: [{name: other, type: entity}]
      returns: bool
      sandbox: "distance(self, other) < 9"

ais:
  guard:
    decisions:
      - name: chase
        weight: 3
        targets: {relation: hostile, within: 9}
        considerations: [{when: sees(target)}]
        on_start: [{log: "Stop, thief!"}]
        services: [{do: {set: {alert: 1, last_seen: target.position}}}]
        actions:
          - sequence: [{walk: {to: target.position, speed: 5}}, arrest]
      - name: search
        weight: 2
        considerations: [{input: alert}]
        actions:
          - sequence: [{walk: {to: last_seen, speed: 4}}, {look_around: {for: 2s}}, {set: {alert: 0}}]
      - name: patrol
        weight: 0.2
        actions:
          - for_each: {in: round, as: corner, do: {sequence: [{walk: {to: corner}}, look_around]}}

scenario:
  entities:
    - {name: guard, ai: guard, team: watch, data: {round: [[0, 0], [10, 0]]}}
    - {name: thief, team: thieves, position: [30, 0]}

tests:
  - name: a guard chases a thief, and searches where it lost sight
    steps:
      - expect: {decision: patrol, within: 1}
      - {entity: thief, set: {position: [8, 0]}}
      - expect: {decision: chase, within: 1s}
      - {entity: thief, set: {position: [30, 0]}}
      - expect: {decision: search, within: 1s}
