# Every curve, scorer and shape whose last digits could depend on the processor. Each start reports its utility in full.
uai: 1

keys:
  x: {type: float}
  y: {type: float}
  spot: {type: vector}

queries:
  around:
    generate: {ring: {radius: [1.3, 4.7], rings: 3, count: 7}}
    tests:
      - {input: "distance(target, spot)", range: [0, 30], curve: logistic}
  ahead:
    generate: {cone: {radius: 3.3, angle: 70, direction: spot, spacing: 0.7}}
    tests:
      - {input: "distance(target, spot)", range: [0, 30], curve: normal}

ais:
  counter:
    decisions:
      - name: logarithms
        scorer: geometric_mean
        considerations:
          - {input: x, curve: logit}
          - {input: y, curve: logarithmic}
          - {input: x * y + x / 3, curve: {type: polynomial, exponent: 1.7}}
        actions: &change
          - sequence:
              - set: {x: "(x * 3.7 + y ** 1.3 + 0.1) % 1", y: "(y * y + x ** 3 + 0.3) % 1"}
              - log: "{sin(x * 999)} {cos(y * 999)} {exp(x * 9)} {ln(y)} {rotate(normalize(spot), x * 360)}"
              - set: {facing: "rotate(facing, angle_to(self, spot) * sin(x * 999) + exp(y) * ln(x + 1))"}
              - set: {spot: {query: around}}
              - set: {position: {query: ahead}}
      - name: waves
        scorer: geometric_mean
        considerations:
          - {input: x, curve: sine}
          - {input: y, curve: normal}
          - {input: x, curve: logistic}
          - {input: y, curve: {type: polynomial, exponent: 3, slope: 0.7, y_shift: 0.1}}
          - {input: x, curve: {type: polynomial, exponent: 5, slope: -0.3, y_shift: 0.9}}
        actions: *change
      - name: compensated
        scorer: compensated
        considerations:
          - {input: x, range: [-0.3, 1.1]}
          - {input: "lerp(0.1, 0.9, y)"}
        actions: *change

scenario:
  entities:
    - {ai: counter, count: 20, data: {x: index / 21, y: 0.5, spot: [1, 2]}}
