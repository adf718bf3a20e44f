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
          list-mode: lax
          allow: # plain data, which store and tabletest handle
            - github.com/peakbench/peakbench/results/record
            - github.com/peakbench/peakbench/results/table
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
        # Within bench: the harness knows nothing that is built on it.
        harness:
          files: ["${base-path}/bench/*.go", "${base-path}/bench/internal/**", "!$test"]
          deny:
            - { pkg: github.com/peakbench/peakbench/bench/inspect, desc: it is built on the harness }
            - { pkg: github.com/peakbench/peakbench/bench/papers, desc: it is built on the harness }
        command:
          files: ["${base-path}/cmd/**", "${base-path}/bench/papers/*.go"]
          deny:
            - { pkg: github.com/peakbench/peakbench/bench/papers/selection, desc: the test of auto stays out of the binary }
        measures:
          files: ["${base-path}/landscapes/*.go", "!$test"]
          deny:
            - { pkg: github.com/peakbench/peakbench/landscapes/series, desc: measures read no files }
        # Within results: page → report → analysis → record, and exchange → analysis.
        record:
          files: ["${base-path}/results/record/**"]
          deny:
            - { pkg: github.com/peakbench/peakbench/results/analysis, desc: records come first }
            - { pkg: github.com/peakbench/peakbench/results/report, desc: records come first }
            - { pkg: github.com/peakbench/peakbench/results/page, desc: records come first }
            - { pkg: github.com/peakbench/peakbench/results/exchange, desc: records come first }
            - { pkg: github.com/peakbench/peakbench/results/table, desc: records come first }
            - { pkg: github.com/peakbench/peakbench/results/figure, desc: records come first }
        analysis:
          files: ["${base-path}/results/analysis/**"]
          deny:
            - { pkg: github.com/peakbench/peakbench/results/report, desc: numbers know no presentation }
            - { pkg: github.com/peakbench/peakbench/results/page, desc: numbers know no presentation }
            - { pkg: github.com/peakbench/peakbench/results/exchange, desc: numbers know no presentation }
            - { pkg: github.com/peakbench/peakbench/results/table, desc: numbers know no presentation }
            - { pkg: github.com/peakbench/peakbench/results/figure, desc: numbers know no presentation }
        report:
          files: ["${base-path}/results/report/**", "${base-path}/results/internal/**", "${base-path}/results/exchange/**"]
          deny:
            - { pkg: github.com/peakbench/peakbench/results/figure, desc: only the page draws }
            - { pkg: github.com/peakbench/peakbench/results/page, desc: only the page draws }
        rendering:
          files: ["${base-path}/results/table/**", "${base-path}/results/figure/**"]
          deny:
            - { pkg: github.com/peakbench/peakbench/results/record, desc: they render plain data }
            - { pkg: github.com/peakbench/peakbench/results/analysis, desc: they render plain data }
            - { pkg: github.com/peakbench/peakbench/results/report, desc: they render plain data }
            - { pkg: github.com/peakbench/peakbench/results/page, desc: they render plain data }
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
