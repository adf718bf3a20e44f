// Package bench is the harness: it joins tasks, algorithms, landscapes and results
// into studies.
//
// A [Plan] names tasks and algorithms as the command line does, and a [Harness] runs
// it. The data makes one pass: plan, walks, forecasts, runs, records, tables.
//
// A run is a pure function of the study's seed, its task, its algorithm and its
// number. For the built-in ones, workers, shards, resuming and the processor change
// no bit of it.
package bench
