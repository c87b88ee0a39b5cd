uai: 1
tables:
  weapons:
    columns: {damage: 0}
    file: weapons.csv
