- id: skillgauge
  name: Skillgauge
  description: Lint Agent Skills.
  language: node
  entry: skillgauge lint
  # Deleting or renaming a resource breaks a skill whose own file has not changed.
  always_run: true
  pass_filenames: false
