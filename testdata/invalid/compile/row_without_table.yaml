uai: 1
keys:
  spell: {type: row}
