# A squad of four ambushes a player. Every soldier is a grunt with a few edits, and so is every difficulty.
#
#   uai run defs/shooter.yaml --ticks 300 --seed 3
#   uai run defs/shooter.yaml --ticks 300 --variant hard
#   uai explain defs/shooter.yaml --agent marksman --change ais/sniper/take_cover.weight=3
#   uai simulate defs/shooter.yaml
uai: 1
include:
  - shooter/combat.yaml
  - shooter/soldiers.yaml
  - shooter/difficulty.yaml
  - shooter/tests.yaml
  - shooter/experiments.yaml
  - shooter/mods/*.yaml

prefabs:
  soldier: {ai: grunt, team: red, tags: [enemy]}
  player: {ai: player, team: blue}

scenario: ambush

scenarios:
  yard:
    map:
      legend: {"#": wall}
      rows: |
        ......................
        ......................
        ......#.......#.......
        ......#.......#.......
        ......................
        ..........#......#....
        ......................
        ......#.......#.......
        ......#.......#.......
        ......................
        ......................
    entities:
      - {name: player, use: player, position: [0, 5]}
  ambush:
    use: yard
    add:
      .entities:
        - {name: private, use: soldier, position: [16, 1]}
        - {name: runner, use: soldier, ai: rusher, position: [16, 9]}
        - {name: gunner, use: soldier, ai: heavy, position: [19, 4]}
        - {name: marksman, use: soldier, ai: sniper, position: [21, 7]}
