uai: 1
tables:
  spells:
    columns: {power: 0}
    rows:
      bolt: {power: 3}
  charms:
    columns: {power: 0}
    rows: {bolt: {}}
keys:
  spell: {table: spells}
ais:
  a:
    tree: {condition: spell == charms.bolt}
