# docs/balancing.md starts from this, and tunes the fight.
experiments:
  - name: squad against the player
    scenario: ambush
    seeds: 100
    for: 2m
    until: player == nil or count(tagged("enemy")) == 0
    measure:
      won: player == nil
      seconds: time
