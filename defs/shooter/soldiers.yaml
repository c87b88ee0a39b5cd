queries:
  cover:
    generate: {grid: {half_size: 3, spacing: 1}}
    tests:
      - when: not line_of_sight(target, foe())
      - {name: close, input: "path_cost(self, target)", range: [8, 0]}

decisions:
  attack:
    targets: hostile
    claim: {name: attack_token, max: 2}
    considerations:
      - when: loaded() and can_hit(target)
      - {name: near, input: "distance(self, target)", range: [range, 0], curve: {slope: 0.3, y_shift: 0.7}}
    actions:
      - sequence:
          - {name: aim, wait: world.reaction}
          - {name: burst, repeat: {times: 3, do: {shoot: {at: target}}}}
  advance:
    weight: 0.3
    targets: {relation: hostile, nearest: 1}
    considerations: [{when: not can_hit(target)}]
    actions: [{move_to: {to: target}}]
  reload:
    weight: 1.2
    considerations: [{when: not loaded()}]
    actions: [reload]
  throw_grenade:
    weight: 1.5
    targets: {relation: hostile, within: 8}
    considerations: [{when: grenades > 0}]
    actions: [{throw: {at: target}}]

ais:
  grunt:
    default: true
    think: {every: 200ms}
    scorer: product
    inertia: {bonus: 0.2}
    decisions:
      - attack
      - advance
      - reload
      - name: take_cover
        weight: 0.8
        targets: {query: cover}
        claim: {name: cover, radius: 1}
        considerations:
          - when: foe() != nil
          - {name: pinned, input: suppressed, range: [0.05, 0.25]}
          - {input: target_score, curve: {slope: 0.2, y_shift: 0.8}}
        cooldown: 3s
        actions: [{sequence: [{move_to: {to: target}}, reload]}]
      - {name: hold, weight: 0.05}

  rusher:
    use: grunt
    data: {range: 4, speed: 5, damage: 12, health: 40}
    change:
      take_cover: {enabled: false}
      attack: {claim: null}

  heavy:
    use: grunt
    data: {health: 120, speed: 1.5, clip: 18, accuracy: 0.35}
    change:
      attack/burst: {repeat.times: 6}
      take_cover/pinned: {range: [0.5, 1]}

  sniper:
    use: grunt
    data: {range: 22, damage: 22, clip: 2, accuracy: 0.7, health: 40}
    change:
      attack: {claim: null}
      attack/aim: {wait: 2 * world.reaction}
      attack/burst: {repeat.times: 1}
      take_cover: {weight: 1.5}

  player:
    description: Stands in for a person, so that the fight can be played many times. No difficulty changes it.
    data: {health: 150, damage: 20, accuracy: 0.9, range: 14, clip: 12}
    think: {every: 200ms}
    inertia: {bonus: 0.2}
    decisions:
      - {use: attack, claim: {name: player_aim}, change: {aim: {wait: 200ms}}}
      - advance
      - reload
