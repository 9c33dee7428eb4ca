- id: jaxlint
  name: jaxlint
  description: Lint JAX code.
  entry: jaxlint check --force-exclude
  language: python
  types_or: [python, jupyter]
  # One process reports a fault once however many files reach it, and has its own workers.
  require_serial: true
  minimum_pre_commit_version: "2.9.2"
