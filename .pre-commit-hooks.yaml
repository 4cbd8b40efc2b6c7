# Both run the `coachlang` that is on PATH.
- id: coachlang-check
  name: coachlang check
  entry: coachlang check --format concise
  language: system
  files: '[^/]\.clang$'
  require_serial: true
- id: coachlang-fmt
  name: coachlang fmt
  entry: coachlang fmt
  language: system
  files: '[^/]\.clang$'
