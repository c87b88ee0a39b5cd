scenarios:
  firing_range:
    entities: [{name: dummy, team: blue, position: [3, 0], data: {health: 10000}}]
  firing_line:
    use: firing_range
    add: {.entities: [{name: private, use: soldier, count: 4}]}

tests:
  - name: the ambush is fought to an end
    steps:
      - expect: {that: 'player == nil or count(tagged("enemy")) == 0', within: 30s}

  - name: a sniper fires from where a grunt must advance
    scenario:
      use: firing_range
      add:
        .entities:
          - {name: private, use: soldier, position: [20, 0]}
          - {name: marksman, use: soldier, ai: sniper, position: [20, 1]}
    steps:
      - run: 1
      - expect: {agent: private, decision: advance}
      - expect: {agent: marksman, decision: attack}

  - name: a pinned grunt takes cover, and a rusher charges on
    scenario:
      use: yard
      add:
        .entities:
          - {name: private, use: soldier, position: [16, 1], data: {suppressed: 1}}
          - {name: runner, use: soldier, ai: rusher, position: [16, 9], data: {suppressed: 1}}
    steps:
      - run: 1
      - expect: {agent: private, decision: take_cover, log: Cover me!}
      - expect: {agent: runner, decision: advance, log: Charge!}

  - name: on normal, two fire at once
    scenario: firing_line
    steps:
      - run: 1
      - expect: {agent: private1, decision: attack}
      - expect: {agent: private2, decision: hold}

  - name: on easy, one fires at a time
    variant: easy
    scenario: firing_line
    steps:
      - run: 1
      - expect: {agent: private0, decision: attack}
      - expect: {agent: private1, decision: hold}

  - name: on hard, a heavy has the grunt's grenade
    variant: hard
    scenario: {use: firing_range, add: {.entities: [{name: gunner, use: soldier, ai: heavy}]}}
    steps:
      - run: 1
      - expect: {decision: throw_grenade}
      - expect: {decision: attack, that: grenades == 0, within: 2s}

  - name: on nightmare, a tougher grunt throws two
    variant: nightmare
    scenario: firing_line
    steps:
      - expect: {that: health == 90 and grenades == 2}
      - expect: {that: grenades == 0, within: 3s}
