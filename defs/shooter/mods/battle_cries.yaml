# A mod is one file. It overrides the game's without touching them.
variants:
  battle_cries:
    always: true
    add:
      ais/grunt/take_cover.on_start: [{log: Cover me!}]
    change:
      ais/rusher/advance: {weight: 0.5, on_start: [{log: Charge!}]}
