# Holders of one claim, who come and go.
uai: 1
globals: {n: 500}
ais:
  a:
    decisions:
      - {name: hold, claim: {name: gate, on: team, max: world.n / 2}, actions: [{wait: random() / 2}]}
scenario:
  entities: [{count: world.n, ai: a, team: red}]
