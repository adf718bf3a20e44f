package pbo

import "math"

// The properties of the problems, under steps of one bit.
const (
	separable = "separable"
	// plateaus says that at least a third of all steps leave g as it was.
	plateaus = "plateaus"
	// unimodal says that from every string some path to the optimum never descends,
	// and multimodal that from some string every path does.
	unimodal   = "unimodal"
	multimodal = "multimodal"
	// linkedBlocks says that g is a sum over small blocks, within which bits interact.
	linkedBlocks = "linked blocks"
	// deceptive says that g was built so that its slope leads away from the optimum.
	deceptive = "deceptive"
)

// fractionTolerance is how far below an optimum that is a sum of fractions a run succeeds.
const fractionTolerance = 1e-9

// A definition is one problem of the suite, under IOHexperimenter's name for it.
type definition struct {
	name       string
	properties []string
	problem
}

// A problem is a g for every length n.
type problem struct {
	build func(n int) formula
	// optimum returns the highest g. It is nil if that is not known.
	optimum func(n int) float64
	// tolerance is how far below the optimum a run succeeds.
	tolerance float64
	// nearest returns the closest to g of the values that the problem can take, or of
	// a set that includes them. It never decreases. If it is nil, the values are whole.
	nearest func(g float64, n int) float64
	// onGrid says that n must be a square.
	onGrid bool
}

// define returns problem f, or the zero definition if there is none.
func define(f int) definition {
	is := func(properties ...string) []string { return properties }
	suite := [...]definition{
		1: {"OneMax", is(separable, unimodal), plain(ones)},
		2: {"LeadingOnes", is(plateaus, unimodal), plain(leadingOnes)},
		3: {"Linear", is(separable, unimodal), linear()},

		4:  {"OneMaxDummy1", is(separable, plateaus, unimodal), dummy(ones, 5)},
		5:  {"OneMaxDummy2", is(separable, unimodal), dummy(ones, 9)},
		6:  {"OneMaxNeutrality", is(plateaus, unimodal, linkedBlocks), neutrality(ones)},
		7:  {"OneMaxEpistasis", is(multimodal, linkedBlocks), epistasis(ones)},
		8:  {"OneMaxRuggedness1", is(plateaus, unimodal), ruggedness(ones, pairLevels)},
		9:  {"OneMaxRuggedness2", is(multimodal), ruggedness(ones, swapLevels)},
		10: {"OneMaxRuggedness3", is(multimodal, deceptive), ruggedness(ones, reverseLevels)},

		11: {"LeadingOnesDummy1", is(plateaus, unimodal), dummy(leadingOnes, 5)},
		12: {"LeadingOnesDummy2", is(plateaus, unimodal), dummy(leadingOnes, 9)},
		13: {"LeadingOnesNeutrality", is(plateaus, unimodal), neutrality(leadingOnes)},
		14: {"LeadingOnesEpistasis", is(plateaus, multimodal), epistasis(leadingOnes)},
		15: {"LeadingOnesRuggedness1", is(plateaus, unimodal), ruggedness(leadingOnes, pairLevels)},
		// The local optima of these two can be left by drifting in the bits that do not count yet.
		16: {"LeadingOnesRuggedness2", is(plateaus), ruggedness(leadingOnes, swapLevels)},
		17: {"LeadingOnesRuggedness3", is(plateaus, deceptive), ruggedness(leadingOnes, reverseLevels)},

		18: {"LABS", is(multimodal), labs()},
		19: {"IsingRing", is(plateaus), isingRing()},
		20: {"IsingTorus", is(plateaus, multimodal), isingGrid(2)},
		21: {"IsingTriangular", is(multimodal), isingGrid(3)},
		22: {"MIS", is(multimodal), independentSet()},
		23: {"NQueens", is(multimodal), queens()},
		24: {"ConcatenatedTrap", is(multimodal, linkedBlocks, deceptive), concatenatedTrap()},
		25: {"NKLandscapes", is(multimodal), nkLandscape()},
	}
	if f < 0 || f >= len(suite) {
		return definition{}
	}
	return suite[f]
}

// group returns the family of problem f. The suite has no official groups.
func group(f int) string {
	switch f {
	case 1, 3, 4, 5, 6, 7, 8, 9, 10:
		return "OneMax family"
	case 2, 11, 12, 13, 14, 15, 16, 17:
		return "LeadingOnes family"
	case 19, 20, 21:
		return "Ising models"
	case 22, 23:
		return "penalised constraints"
	default:
		return "other multimodal"
	}
}

// nearestWhole returns the whole number nearest to g, and never -0.
func nearestWhole(g float64, _ int) float64 { return round(g) }

// nearestFraction returns the multiple of 1/denominator nearest to g.
func nearestFraction(g, denominator float64) float64 {
	return round(float64(g*denominator)) / denominator
}

func round(v float64) float64 { return math.Floor(v + 0.5) }

// side returns the side of the largest square grid with at most n cells.
func side(n int) int { return int(math.Sqrt(float64(n))) }
