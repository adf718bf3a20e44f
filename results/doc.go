// Package results holds what came out of a study: its records, their store, and the
// tables made of them.
//
// Everything here is plain data. The package knows no task or algorithm, so a stored
// study can be read without the code that ran it, and reading one runs nothing.
package results
