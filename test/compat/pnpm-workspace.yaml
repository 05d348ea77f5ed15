nodeLinker: hoisted
ignoreScripts: true
# DBHub's drivers for other databases than SQLite are large.
overrides:
  "*:optional": "-"
