# A little of every kind of state that a checkpoint must carry.
uai: 1

keys:
  hunger: {type: float, default: 0.2, min: 0, max: 1, rate: 0.2}
  friend: {type: entity}
  route: {type: list, of: vector}
  mood: {type: string}
  poked: {type: trigger}
  seen: {type: float}

globals:
  alarm: {type: trigger}
  meals: {type: int}

queries:
  near:
    generate: {grid: {half_size: 2, spacing: 1}}
    tests:
      - {input: random(), range: [0, 1]}

ais:
  forager:
    think: {every: 300ms, wake_on: [noise]}
    decisions:
      - name: eat
        targets: {tagged: food, within: 12}
        claim: {name: meal, max: 2, linger: 400ms, steal: 0.1}
        wind_down: {sequence: [{wait: 200ms}, {gather: {from: self}}]}
        retry_after: 1s
        considerations:
          - {input: hunger}
          - {input: "distance(self, target)", range: [20, 0]}
        actions:
          - sequence:
              - gather: {from: target}
              - set: {hunger: 0, friend: target, world.meals: world.meals + 1}
              - emit: {tag: noise, radius: 6, lasts: 500ms}
      - name: wander
        weight: 0.3
        targets: {query: near}
        claim: [{name: spot, radius: 1}, {name: pass, on: team, max: 3, prefer: waiting}]
        actions:
          - sequence:
              - wait: 0.1 + random()
              - set: {position: target, hunger: hunger + 0.3, seen: hunger}
              - set: {route: "append(route, position)"}
      - name: startle
        weight: 2
        cooldown: 700ms
        considerations: [{when: poked or world.alarm}]
        actions:
          - log: "{mood} {age(seen)} {count(route)} {count(hostile(9))} {1 / 0 - 1 / 0}"
  breeder:
    tree:
      sequence:
        - gather: {from: self}
        - breed: {at: position}
        - log: "{poked} {friend}"
  mayfly:
    tree:
      sequence:
        - states:
            - {name: egg, go: [{to: fly, after: 300ms}]}
            - {name: fly, do: {wait: 0.5 + random()}, go: [{result: success, on: success}]}
        - die
