ais:
  guard:
    decisions:
      - name: rest
        considerations:
          - when: health < 50
        actions:
          - log: "😴 é {health}"
