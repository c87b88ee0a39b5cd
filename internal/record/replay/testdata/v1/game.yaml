# The definitions that game.rec was recorded under, in a game with Go code of its own. Neither file may ever change.
uai: 1
keys: {health: 100, bag: {type: object}, gap: 0.0}
globals: {wind: 0.0}
host:
  functions:
    weigh: {params: [{name: what, type: object}, {name: by, type: float}], returns: float}
    reach: {returns: float}
  scorers: {least: {sandbox: max}}
  selectors: {second: {sandbox: highest}}
ais:
  guard:
    scorer: least
    decision_selector: second
    decisions:
      - {name: haul, considerations: [{input: "weigh(bag, 2)"}, {set: {gap: world.wind}, input: reach()}]}
      - {name: chase, targets: {relation: hostile, within: 3}, weight: "target.health / 200 / distance(self, target)"}
      - {name: rest, weight: 0.1}
      - {name: wait, weight: 0.01}
