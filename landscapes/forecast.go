package landscapes

// A Class is a kind of landscape.
type Class string

// The classes.
const (
	Flat   Class = "flat"
	Rugged Class = "rugged"
	Smooth Class = "smooth"
)

// The thresholds of the forecast's rule.
const (
	flatNeutrality    = 0.99
	smoothCorrelation = 0.3
)

// Class applies the forecast's rule, which was fixed before any study was run.
func (p Profile) Class() Class {
	switch {
	case p[Neutrality].Value >= flatNeutrality:
		return Flat
	case p[Autocorrelation].Value >= smoothCorrelation:
		return Smooth
	}
	return Rugged
}

// FavoursEvolution is the forecast: whether the GA will beat random search.
func (c Class) FavoursEvolution() bool { return c == Smooth }
