uai: 1
functions:
  count: 3
