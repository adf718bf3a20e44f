// Package exchange writes a study's runs for other tools, and reads theirs.
//
// It writes CSV. It writes and reads the formats of COCO (Hansen et al. 2021) and of
// IOHprofiler (Doerr et al. 2018). docs/exchange.md describes all three.
package exchange

// The names of the suites in the catalogue.
const (
	bbob = "bbob"
	pbo  = "pbo"
)
