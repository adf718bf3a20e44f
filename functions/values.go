package functions

import (
	"errors"
	"fmt"
	"slices"
)

// NewSpace returns the space of some variables, with a gene for each. If any has a Start, so
// has the space, and the others start in the middle of their genes' ranges.
//
// It leaves the check of the variables to Validate.
func NewSpace(variables ...Variable) *Space {
	s := &Space{Variables: slices.Clone(variables)}
	var start []float64
	for _, v := range variables {
		r := v.Range()
		s.Bounds = append(s.Bounds, r)
		gene := r.At(0.5)
		if v.Start != nil {
			gene, _ = v.geneOf(v.Start)
		}
		start = append(start, gene)
	}
	if slices.ContainsFunc(variables, func(v Variable) bool { return v.Start != nil }) {
		s.Start = &Genome{Reals: start}
	}
	return s
}

// Variable returns that of real gene i. In a space without variables it is a real with no name.
func (s *Space) Variable(i int) Variable {
	if s.Variables == nil {
		return Variable{Low: s.Bounds[i].Low, High: s.Bounds[i].High}
	}
	return s.Variables[i]
}

func (s *Space) validateVariables() error {
	if s.Variables == nil {
		return nil
	}
	if s.Bits > 0 || s.Torus || len(s.Variables) != len(s.Bounds) {
		return errors.New("a space with variables has one real gene for each, no bits and no torus")
	}
	named := map[string]bool{}
	for i, v := range s.Variables {
		err := v.validate()
		switch {
		case v.Name == "":
			return fmt.Errorf("variable %d has no name", i+1)
		case named[v.Name]:
			return fmt.Errorf("two variables have the name %q", v.Name)
		case err == nil && v.Range() != s.Bounds[i]:
			err = errors.New("has other bounds than its gene; make the space with NewSpace")
		case err == nil && v.Start != nil:
			if _, err := v.geneOf(v.Start); err != nil {
				return fmt.Errorf("the start of %w", err)
			}
		}
		if err != nil {
			return fmt.Errorf("variable %q %w", v.Name, err)
		}
		named[v.Name] = true
	}
	return nil
}

// Values are those of a genome's variables, by name. Each is what [Variable.Value] returns.
type Values map[string]any

// Values returns what the genes of a genome stand for.
func (s *Space) Values(g Genome) Values {
	values := make(Values, len(s.Variables))
	for i, v := range s.Variables {
		values[v.Name] = v.Value(g.Reals[i])
	}
	return values
}
