version: "2"
linters:
  default: standard
  enable:
    - bidichk
    - bodyclose
    - errorlint
    - forbidigo
    - gocritic
    - misspell
    - modernize
    - nolintlint
    - revive
    - rowserrcheck
    - sqlclosecheck
    - unconvert
    - unparam
    - usetesting
  settings:
    misspell:
      ignore-rules:
        - mosquitto # an MQTT program
    forbidigo:
      analyze-types: true
      forbid:
        - pattern: ^any$
          msg: use a concrete type
        - pattern: ^(fmt\.Print(|f|ln)|print|println)$
          msg: write to the stream that was passed in
  exclusions:
    rules:
      - path: ^internal/lang/ # words of other languages
        linters: [misspell]
formatters:
  enable:
    - gofmt
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
