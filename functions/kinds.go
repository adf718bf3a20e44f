package functions

import (
	"fmt"
	"strings"
)

// Kinds is a set of kinds of gene. Sets are joined with |.
type Kinds uint

// The kinds of gene.
const (
	BitGenes Kinds = 1 << iota
	RealGenes
)

// String lists the kinds, as in "bit and real".
func (k Kinds) String() string {
	var names []string
	for i, name := range []string{"bit", "real"} {
		if k&(1<<i) != 0 {
			names = append(names, name)
		}
	}
	return strings.Join(names, " and ")
}

// Kinds returns the kinds of gene that the space has.
func (s *Space) Kinds() Kinds {
	var kinds Kinds
	if s.Bits > 0 {
		kinds |= BitGenes
	}
	if len(s.Bounds) > 0 {
		kinds |= RealGenes
	}
	return kinds
}

// CheckKinds returns an error if the space has genes of a kind that is not among
// those taken. The error is worded as an algorithm's reason for refusing a task.
func (s *Space) CheckKinds(taken Kinds) error {
	if s.Kinds()&^taken != 0 {
		return fmt.Errorf("it works on %v genes only", taken)
	}
	return nil
}
