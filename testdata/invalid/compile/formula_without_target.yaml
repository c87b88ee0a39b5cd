uai: 1
functions:
  gap: distance(self, target)
ais:
  a:
    tree: {condition: gap() < 5}
