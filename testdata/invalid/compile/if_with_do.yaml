uai: 1
ais:
  smith:
    tree:
      if: {when: tick > 1, do: running}
