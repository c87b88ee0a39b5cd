# With no variant the game is on normal. What these do to the grunt, its archetypes inherit.
variants:
  easy:
    description: One soldier fires at a time, and late.
    change:
      globals/reaction: {default: 700ms}
      ais/grunt/attack: {claim.max: 1}
  hard:
    description: Three fire at once, sooner, and they carry grenades.
    change:
      globals/reaction: {default: 300ms}
      ais/grunt/attack: {claim.max: 3}
    add:
      ais/grunt: [throw_grenade]
  nightmare:
    description: Hard, with tougher grunts and more grenades.
    use: hard
    change:
      keys/health: {default: 90}
      keys/grenades: {default: 2}
