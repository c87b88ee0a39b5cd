# Uses all that a game can supply: actions with arguments of every type, functions, sets and a navigator.
uai: 1

keys:
  health: 100
  thirst: {type: float, min: 0, max: 1, rate: 0.05}
  shots: {type: int}
  mood: {type: enum, values: [calm, wary, angry]}
  motto: {type: string}
  prey: {type: entity}
  camp: {type: vector}
  route: {type: list, of: vector}
  gear: {type: object}
  hit: {type: trigger}
  armed: true
globals:
  night: false
  kills: {type: int}

navigation_filters:
  clean: {costs: {mud: 3}, exclude: [fire]}

host:
  actions:
    walk:
      params: {to: {type: vector}, speed: 2}
    shoot:
      params: {at: {type: entity}, aim: {type: duration, default: 250ms}}
    call:
      instant: true
      params:
        words: {type: string}
        how: {type: enum, values: [calm, wary, angry]}
        loud: {type: bool}
    pack:
      params: {item: {type: object}, along: {type: list, of: vector}}
  functions:
    threat:
      params: [{name: of, type: entity}, {name: careful, type: bool}]
      returns: float
    rumor:
      returns: string
  sets:
    springs:
      params: [{name: within, type: float}]
      of: vector
    quarry:
      of: entity

queries:
  lookout:
    generate: {pathing_grid: {half_size: 2, spacing: 2}}
    tests:
      - {input: "path_cost(self, target, \"clean\")", range: [0, 12]}

prefabs:
  hound: {ai: hound, team: hunters, tags: [dog], data: {health: 30}}

ais:
  hunter:
    default: true
    decisions:
      - name: hunt
        targets: {set: quarry}
        target_key: prey
        considerations:
          - {when: "armed and line_of_sight(self, target)"}
          - {input: "threat(target, world.night)"}
        actions:
          - sequence:
              - walk: {to: target.position}
              - shoot: {at: target}
              - set: {shots: shots + 1, mood: angry, world.kills: world.kills + 1}
              - emit: {tag: bang, radius: 30, lasts: 200ms}
      - name: drink
        targets: {set: springs, with: {within: 20}}
        considerations:
          - {input: thirst}
          - {input: "path_cost(self, target, \"clean\")", range: [90, 0]}
        actions:
          - sequence:
              - walk: {to: target, speed: 1.5}
              - set: {thirst: 0, mood: calm, motto: "{rumor()}"}
              - call: {words: "{motto}", how: mood, loud: world.night}
      - name: flinch
        weight: 5
        considerations:
          - {when: hit}
        actions:
          - sequence:
              - log: Aïe, {health}
              - set: {health: health - 1}
      - name: move_camp
        weight: 0.15
        actions:
          - sequence:
              - set: {camp: {query: lookout}}
              - pack: {item: gear, along: route}
  hound:
    tree:
      loop:
        sequence:
          - walk: {to: "position + [1, 0]"}
          - wait: 200ms
  sentry:
    think: {auto: false}
    decisions:
      - name: shout
        actions:
          - call: {words: Halt, how: wary, loud: true}

variants:
  thirsty:
    change:
      ais/hunter/drink: {weight: 9}
  lazy:
    change:
      ais/hunter/move_camp: {weight: 4}
