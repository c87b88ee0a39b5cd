# A smith who leaves a half-made sword for lunch, and comes back to the same step.
uai: 1

keys:
  hunger: {type: float, min: 0, max: 100, rate: 2}
  blows: 0                      # on the sword in hand
  swords: 0

host:
  actions:
    hang_up_tools:
      sandbox: {wait: 1s}
    go_to:
      params: {place: {type: entity}}
      sandbox: {walk: {to: place, speed: 4, within: 0.5}}

trees:
  make_sword:
    sequence:
      - {name: heat, sequence: [{log: heats a bar}, {set: {blows: 0}}, {wait: 4s}]}
      - name: hammer
        repeat:
          times: 12
          do: {uninterruptible: {sequence: [{wait: 500ms}, {set: {blows: blows + 1}}]}}
      - {name: quench, wait: 2s}
      - set: {swords: swords + 1}
      - log: "finishes sword {swords}, of {blows} blows"

ais:
  smith:
    think: {every: 500ms}
    decisions:
      - name: lunch
        weight: 2
        targets: {tagged: table}
        considerations: [{name: hungry, when: hunger > 60, latch: true}]
        actions:
          - sequence: [{go_to: {place: target}}, {name: eat, wait: 3s}, {set: {hunger: 0}}]

      - name: forge
        targets: {tagged: anvil}
        claim: {name: anvil}
        wind_down: hang_up_tools      # the anvil is not free until this is done
        actions:
          - resume:
              within: 20s       # by then the bar is cold
              do:
                priority_sequence:
                  - if: {when: "distance(self, target) > 1", then: {go_to: {place: target}}}
                  - tree: make_sword

scenario:
  entities:
    - {name: smith, ai: smith, data: {hunger: 46}}
    - {name: anvil, tags: [anvil], position: [2, 0]}
    - {name: table, tags: [table], position: [10, 0]}

tests:
  - name: back from lunch, the smith goes on hammering the same sword
    agent: smith
    steps:
      - expect: {running: hammer, that: blows == 3, within: 8s}
      - expect: {decision: lunch, within: 2s}
      - expect: {that: "distance(self, anvil) <= 1", for: 800ms}
      - expect: {running: eat, within: 5s}
      - expect: {running: go_to, decision: forge, within: 4s}
      - expect: {running: hammer, that: "blows > 3 and distance(self, anvil) <= 1", within: 3s}
      - expect: {log: "finishes sword 1, of 12 blows", within: 8s}

  - name: after too long away, the bar is heated again
    agent: smith
    scenario:
      entities:
        - {name: smith, ai: smith, data: {hunger: 46}}
        - {name: anvil, tags: [anvil], position: [2, 0]}
        - {name: table, tags: [table], position: [90, 0]}
    steps:
      - expect: {running: eat, within: 35s}
      - expect: {running: heat, that: swords == 0, within: 30s}
