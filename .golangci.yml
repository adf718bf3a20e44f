version: "2"

linters:
  default: standard
  enable:
    - copyloopvar
    - depguard
    - errorlint
    - forbidigo
    - gochecknoglobals
    - gochecknoinits
    - gocognit
    - gocritic
    - intrange
    - lll
    - nilerr
    - nolintlint
    - revive
    - unconvert
    - unparam
    - usetesting
  settings:
    lll:
      line-length: 120
    gocognit:
      min-complexity: 30
    # Imports run one way: cmd → bench → algorithms → landscapes → functions, and bench → results.
    depguard:
      rules:
        internal:
          files: ["${base-path}/internal/**"]
          deny:
            - { pkg: github.com/peakbench/peakbench/functions, desc: helpers are below everything }
            - { pkg: github.com/peakbench/peakbench/algorithms, desc: helpers are below everything }
            - { pkg: github.com/peakbench/peakbench/landscapes, desc: helpers are below everything }
            - { pkg: github.com/peakbench/peakbench/results, desc: helpers are below everything }
            - { pkg: github.com/peakbench/peakbench/bench, desc: helpers are below everything }
        functions:
          files: ["${base-path}/functions/**"]
          deny:
            - { pkg: github.com/peakbench/peakbench/algorithms, desc: tasks know no search }
            - { pkg: github.com/peakbench/peakbench/landscapes, desc: tasks know no measure }
            - { pkg: github.com/peakbench/peakbench/results, desc: only bench joins work to results }
            - { pkg: github.com/peakbench/peakbench/bench, desc: bench is above }
        algorithms:
          files: ["${base-path}/algorithms/**"]
          deny:
            - { pkg: github.com/peakbench/peakbench/results, desc: only bench joins work to results }
            - { pkg: github.com/peakbench/peakbench/bench, desc: bench is above }
        landscapes:
          files: ["${base-path}/landscapes/**"]
          deny:
            - { pkg: github.com/peakbench/peakbench/algorithms, desc: a forecast knows no search }
            - { pkg: github.com/peakbench/peakbench/results, desc: only bench joins work to results }
            - { pkg: github.com/peakbench/peakbench/bench, desc: bench is above }
        results:
          files: ["${base-path}/results/**"]
          deny:
            - { pkg: github.com/peakbench/peakbench/functions, desc: results are plain data }
            - { pkg: github.com/peakbench/peakbench/algorithms, desc: results are plain data }
            - { pkg: github.com/peakbench/peakbench/landscapes, desc: results are plain data }
            - { pkg: github.com/peakbench/peakbench/bench, desc: bench is above }
        # Within results: report and exchange → analysis → record.
        record:
          files: ["${base-path}/results/record/**"]
          deny:
            - { pkg: github.com/peakbench/peakbench/results/analysis, desc: records come first }
            - { pkg: github.com/peakbench/peakbench/results/report, desc: records come first }
            - { pkg: github.com/peakbench/peakbench/results/exchange, desc: records come first }
            - { pkg: github.com/peakbench/peakbench/results/table, desc: records come first }
            - { pkg: github.com/peakbench/peakbench/results/figure, desc: records come first }
        analysis:
          files: ["${base-path}/results/analysis/**"]
          deny:
            - { pkg: github.com/peakbench/peakbench/results/report, desc: numbers know no presentation }
            - { pkg: github.com/peakbench/peakbench/results/exchange, desc: numbers know no presentation }
            - { pkg: github.com/peakbench/peakbench/results/table, desc: numbers know no presentation }
            - { pkg: github.com/peakbench/peakbench/results/figure, desc: numbers know no presentation }
        rendering:
          files: ["${base-path}/results/table/**", "${base-path}/results/figure/**"]
          deny:
            - { pkg: github.com/peakbench/peakbench/results/record, desc: they render plain data }
            - { pkg: github.com/peakbench/peakbench/results/analysis, desc: they render plain data }
            - { pkg: github.com/peakbench/peakbench/results/report, desc: they render plain data }
            - { pkg: github.com/peakbench/peakbench/results/exchange, desc: they render plain data }
    # Inside a run, only arithmetic that gives the same bits on every processor.
    forbidigo:
      forbid:
        - pattern: '^math\.(Exp.*|Log(|2|10|1p)|Pow|Sin.*|Cos.*|Tan.*|Cbrt|Hypot)$|NormFloat64|ExpFloat64'
          msg: use internal/portable or internal/draw
  exclusions:
    rules:
      - { linters: [forbidigo], path-except: "^(functions|algorithms)/" }
      - { linters: [forbidigo], path: _test\.go } # the references are meant to be independent
      - { linters: [lll], source: '`param:"' } # a struct tag cannot be broken
      - { linters: [gochecknoglobals], source: "flag\\.(Bool|Int)" } # flags of tests
      - { linters: [errcheck], source: "defer \\w+\\.Close\\(\\)" } # only files that were read
      - { linters: [errcheck], source: "fmt\\.Fprint" }

formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [github.com/peakbench/peakbench]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
