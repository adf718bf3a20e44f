// Package record has what a study keeps: its manifest, and a record of each landscape and each run.
// docs/format.md describes their stored form, which results.Read reads.
//
// Everything here is plain data. The package knows no task or algorithm.
package record
