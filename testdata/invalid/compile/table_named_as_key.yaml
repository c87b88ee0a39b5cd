uai: 1
tables:
  spells:
    columns: {power: 0}
    rows:
      bolt: {power: 3}
keys:
  spells: 3
