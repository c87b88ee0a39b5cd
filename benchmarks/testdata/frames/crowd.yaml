# Two crowds for BenchmarkEngines. A forager thinks about as cheaply as an agent can, so it shows the most of what
# crossing into uai costs. A fighter searches, and its command's arguments change on most frames.
uai: 1

keys:
  index: {type: int}
  health: 100
  home: {type: vector}
  hunger: {type: float, min: 0, max: 1, rate: 0.2}

host:
  actions:
    walk:
      params: [{name: who, type: int}, {name: to, type: vector}]
      sandbox: {walk: {to: to}}

ais:
  forager:
    decisions:
      - name: eat
        considerations: [{input: hunger, curve: logistic}]
        actions:
          - sequence: [{walk: {who: index, to: "home + [3, 1]"}}, {set: {hunger: 0}}]
      - name: hide
        considerations: [{input: health, range: [60, 0]}]
        actions: [{walk: {who: index, to: home}}]
      - name: stroll
        weight: 0.3
        actions: [{sequence: [{walk: {who: index, to: "home + [0, 2]"}}, {wait: 500ms}]}]
  fighter:
    decisions:
      - name: chase
        targets: {relation: hostile, within: 8}
        considerations:
          - {input: "distance(self, target)", range: [8, 0]}
          - {input: target.health, range: [150, 0]}
        actions: [{walk: {who: index, to: target.position}}]
      - name: hide
        considerations: [{input: health, range: [60, 0]}]
        actions: [{walk: {who: index, to: home}}]
