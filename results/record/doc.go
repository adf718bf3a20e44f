// Package record has what a study keeps: its manifest, a record of each landscape and
// each run, and the folder that stores them. docs/format.md describes the files.
//
// Everything here is plain data. The package knows no task or algorithm, so a stored
// study can be read without the code that ran it, and reading one runs nothing.
package record
