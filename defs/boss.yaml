# A boss in three phases. A machine keeps the phases, a utility AI picks the attacks, and trees carry them out.
uai: 1

keys:
  health: {type: float, min: 0, max: 600, default: 600}
  speed: 2
  fury: 1                       # multiplies its damage
  parried: {type: trigger}      # the game sets this when a blow is turned aside

host:
  actions:
    animate:
      params: {clip: idle, lasts: 1s}
      sandbox: {wait: lasts}
    chase:
      params: {prey: {type: entity}}
      sandbox: {walk: {to: prey, speed: speed, within: 1.5}}

trees:
  blow:
    description: Once the swing has begun it lands, whatever the phase or the choice becomes.
    params: {clip: swing, lasts: 1s, damage: 10}
    root:
      uninterruptible:
        sequence:
          - animate: {clip: "{clip}", lasts: lasts}
          - for_each:
              in: hostile(3)
              as: victim
              at_once: true
              do: {set: {victim.health: victim.health - damage * fury}}

ais:
  attacks:
    playable: false
    think: {every: 300ms}
    decisions:
      - name: close_in
        weight: 0.3
        targets: {relation: hostile, within: 30, nearest: 1}
        considerations: [{name: out of reach, when: "distance(self, target) > 2"}]
        actions: [{chase: {prey: target}}]
      - name: swipe
        weight: 0.6
        considerations: [{name: in reach, when: count(hostile(2)) > 0}]
        actions: [{tree: {name: blow, with: {clip: swipe, lasts: 600ms, damage: 10}}}]
      - name: slam
        cooldown: 5s
        considerations: [{name: surrounded, when: count(hostile(3)) > 1}]
        actions: [{tree: {name: blow, with: {clip: slam, lasts: 1.2s, damage: 25}}}]

  boss:
    default: true
    tree:
      states:
        go:
          - {to: dying, when: health <= 0}
        children:
          - name: asleep
            go:
              - {to: stalking, when: count(hostile(12)) > 0, via: {animate: {clip: wake}}}
          - name: stalking
            do:
              states:
                - name: fighting
                  do: {ai: attacks}
                  go: [{to: staggered, when: parried}]
                - name: staggered
                  do: {animate: {clip: stagger, lasts: 2s}}
                  go: [{to: fighting, on: end}]
            go:
              - {to: enraged, when: health < 200, via: {animate: {clip: roar, lasts: 2s}}}
              - {to: asleep, after: 10s, when: count(hostile(30)) == 0}
          - name: enraged
            description: Faster and harder, and no parry stops it.
            on_start: [{set: {speed: 5, fury: 1.5}}]
            on_end: [{set: {speed: 2, fury: 1}}]
            do: {ai: attacks}
            go:
              - {to: stalking, after: 20s, when: health >= 200}
          - name: dying
            do: {sequence: [{animate: {clip: collapse, lasts: 2s}}, {log: The gate opens}, running]}

  hero:
    decisions:
      - name: attack
        targets: {relation: hostile, where: it.health > 0}
        actions:
          - sequence:
              - chase: {prey: target}
              - retry:                # one of the party strikes at a time
                  times: 50
                  do: {claim: {name: opening, do: {animate: {clip: thrust, lasts: 500ms}}}}
              - set: {target.health: target.health - 15}
              - if: {when: random() < 0.1, then: {set: {target.parried: true}}}

scenario:
  entities:
    - {name: ogre, ai: boss, team: monsters}
    - {name: hero, ai: hero, team: party, count: 2, position: [18, index * 2], data: {speed: 4}}

tests:
  - name: the party wakes it, enrages it and wins
    agent: ogre
    steps:
      - expect: {running: asleep, within: 1s}
      - expect: {running: fighting, within: 5s}
      - expect: {running: enraged, within: 30s}
      - expect: {log: The gate opens, within: 20s}

  - name: a parry waits for the blow to land, and then staggers it
    agent: ogre
    scenario: &duel
      entities:
        - {name: ogre, ai: boss, team: monsters}
        - {name: knight, team: party, position: [1, 0]}
    steps:
      - expect: {decision: swipe, within: 2s}
      - set: {parried: true}
      - expect: {running: staggered, that: knight.health == 590, within: 1s}
      - expect: {running: fighting, within: 2.5s}

  - name: it roars before it speeds up, and calms down once healed
    agent: ogre
    scenario: *duel
    steps:
      - expect: {running: fighting, within: 2s}
      - set: {health: 150}
      - expect: {running: enraged, within: 1s}
      - expect: {that: speed == 2, for: 1.5s}
      - expect: {that: speed == 5, within: 1s}
      - set: {health: 400}
      - expect: {running: enraged, for: 19s}
      - expect: {running: stalking, that: speed == 2, within: 3s}

  - name: it can die in mid-roar
    agent: ogre
    scenario: *duel
    steps:
      - expect: {running: fighting, within: 2s}
      - set: {health: 150}
      - expect: {running: enraged, within: 1s}
      - set: {health: 0}
      - run: 1
      - expect: {running: dying, that: speed == 2}

  - name: left alone, it goes back to sleep
    agent: ogre
    scenario: *duel
    steps:
      - expect: {running: fighting, within: 2s}
      - remove: knight
      - expect: {running: asleep, within: 11s}
