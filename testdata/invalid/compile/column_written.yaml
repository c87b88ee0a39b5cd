uai: 1
tables:
  spells:
    columns: {power: 0}
    rows:
      bolt: {power: 3}
keys:
  spell: {table: spells}
ais:
  a:
    tree: {set: {spell.power: 4}}
