GO ?= go
LINT = $(GO) run github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v2.15.0
BENCHSTAT = $(GO) run golang.org/x/perf/cmd/benchstat@v0.0.0-20260908200009-22c9c6c9d4da
GENERATOR = functions/internal/kernel/gen

.PHONY: run test lint bench generate

run:
	$(GO) run ./cmd/peakbench run

test:
	$(GO) test ./...

lint:
	$(GO) vet ./...
	$(LINT) run ./...
	cd $(GENERATOR) && $(GO) vet . && $(LINT) run .

bench:
	$(GO) test -run '^$$' -bench . ./...

generate:
	$(GO) generate ./...
