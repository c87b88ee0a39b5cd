uai: 1
functions:
  risk: danger() * 2
  danger: risk() + 1
