# Tags that are each used once.
uai: 1
globals: {n: 100}
ais:
  a:
    decisions:
      - name: shout
        considerations: [{when: count(hostile(5)) >= 0}]
        actions: [{emit: {tag: "call_{name}_{tick}", lasts: 100ms}}]
scenario:
  entities: [{name: a, count: world.n, ai: a, position: [index * 20, 0]}]
