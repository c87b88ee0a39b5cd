uai: 1
ais:
  smith:
    tree:
      resume: {within: 60s}
