channels: [conda-forge]
dependencies:
  - python=3.12
  - fastmcp=3.1.0
  - mcp=1.28.1
