uai: 1
trees:
  swing: success
tables:
  weapons:
    columns: {style: {type: tree}}
    rows:
      club: {style: swign}
