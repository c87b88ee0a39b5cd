uai: 1
functions:
  twice: {params: [{name: x, type: float}], value: x * 2}
ais:
  a:
    tree: {condition: twice() > 1}
