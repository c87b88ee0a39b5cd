# Six thugs take turns at two attack tokens, finish their swings when they break off, and share one cot.
uai: 1

keys:
  wounds: {type: float, min: 0, max: 1}
  swings: {type: int}
  broken_off: {type: int}
  swinging: false

host:
  actions:
    swing:
      params: {at: {type: entity}}
      sandbox: {wait: 1s}
    lower_club:
      sandbox: {wait: 500ms}
    rest:
      sandbox: running
    pick_up:
      params: {thing: {type: entity}}
      sandbox: {remove: thing}
    drink:
      sandbox: {sequence: [{wait: 1s}, {set: {wounds: 0}}]}

ais:
  thug:
    decisions:
      - name: attack
        weight: 0.3
        targets: hostile
        claim: {name: attack_token, max: 2, prefer: waiting}
        considerations: [{name: fit, when: wounds < 0.3}]
        on_start: [{set: {swinging: true}}]
        actions: [{swing: {at: target}}]
        on_end:
          - set: {swinging: false}
          - if:
              when: outcome == succeeded
              then: {set: {swings: swings + 1}}
              else: {set: {broken_off: broken_off + 1}}
        wind_down: {name: recovering, lower_club: {}}
      - name: lie_down
        targets: {tagged: cot}
        claim: {name: cot, steal: 0.5}
        considerations: [{name: hurt, when: wounds >= 0.3}, {input: wounds}]
        actions: [{sequence: [rest]}]
      - name: heal
        weight: 2
        targets: {tagged: potion}
        claim: {name: potion, prefer: utility}
        on_target_lost: continue
        considerations: [{name: hurt, when: wounds >= 0.3}, {input: wounds}]
        actions: [{sequence: [{pick_up: {thing: target}}, drink]}]
      - name: circle
        weight: 0.1

scenario:
  entities:
    - {name: thug, ai: thug, count: 6, team: gang, position: [index, 0]}
    - {name: hero, team: town, position: [3, 2]}
    - {name: cot, tags: [cot], position: [0, 8]}
  script:
    - {tick: 45, entity: thug2, set: {wounds: 0.4}}
    - {tick: 90, entity: thug3, set: {wounds: 0.9}}

tests:
  - name: six share two tokens fairly
    agent: hero
    steps:
      - expect: {that: "count(hostile(), it.swinging) <= 2", for: 3.5s}
      - expect: {that: "count(hostile(), it.swings == 1) == 6"}
  - name: a swing that is broken off keeps its token until the club is down
    agent: thug0
    steps:
      - run: 200ms
      - set: {wounds: 0.5}
      - run: 1
      - expect: {decision: lie_down, running: recovering, that: broken_off == 1}
      - expect: {agent: thug2, decision: circle, for: 400ms}
      - expect: {agent: thug2, decision: attack, within: 200ms}
  - name: only one who is hurt much worse takes the cot
    agent: thug4
    steps:
      - set: {wounds: 0.4}
      - run: 1
      - {entity: thug5, set: {wounds: 0.55}}
      - expect: {decision: lie_down, for: 1s}
      - {entity: thug5, set: {wounds: 0.7}}
      - run: 2
      - expect: {decision: circle}
      - expect: {agent: thug5, decision: lie_down}
  - name: the worst hurt gets the potion, and drinks it once it is off the ground
    agent: thug5
    steps:
      - {entity: thug4, set: {wounds: 0.4}}
      - set: {wounds: 0.8}
      - spawn: {name: potion, tags: [potion]}
      - run: 1
      - expect: {decision: heal, for: 800ms}
      - expect: {that: wounds == 0, within: 500ms}
