- id: amr
  name: amr
  description: Scan the changed files for vulnerabilities, with no model and no Ray.
  # The empty values override a model or a cluster in the user's own settings.
  entry: amr scan --executor=inline --address= --runtime-env= --model= --map-model= --reduce-model=
  args: [--]
  language: python
  language_version: python3.14
  types: [text]
  require_serial: true
