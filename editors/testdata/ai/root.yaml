uai: 1
include: [lib/*.yaml]
keys:
  health: {type: float, default: 100, description: What is left.}
scenario:
  entities: [{name: ana, ai: guard, data: {health: 20}}]
tests:
  - name: a hurt guard rests
    steps: [{expect: {decision: rest, within: 1}}]
