package bbob

// The properties that the authors give their functions.
const (
	separable      = "separable"
	illConditioned = "ill-conditioned"
	plateaus       = "plateaus"
	unimodal       = "unimodal"
	multimodal     = "multimodal"
)

// A definition is one function of the suite, under IOHexperimenter's name for it.
type definition struct {
	name       string
	build      func(problem) formula
	properties []string
}

// define returns function f, or the zero definition if there is none.
func define(f int) definition {
	is := func(properties ...string) []string { return properties }
	suite := [...]definition{
		1: {"Sphere", sphere, is(separable, unimodal)},
		2: {"Ellipsoid", separableEllipsoid, is(separable, illConditioned, unimodal)},
		3: {"Rastrigin", separableRastrigin, is(separable, multimodal)},
		4: {"BuecheRastrigin", buecheRastrigin, is(separable, multimodal)},
		5: {"LinearSlope", linearSlope, is(separable, unimodal)},

		6: {"AttractiveSector", attractiveSector, is(unimodal)},
		7: {"StepEllipsoid", stepEllipsoid, is(plateaus, unimodal)},
		// Rosenbrock's function has a second optimum in all but the lowest dimensions.
		8: {"Rosenbrock", rosenbrock, nil},
		9: {"RosenbrockRotated", rotatedRosenbrock, nil},

		10: {"EllipsoidRotated", rotatedEllipsoid, is(illConditioned, unimodal)},
		11: {"Discus", discus, is(illConditioned, unimodal)},
		12: {"BentCigar", bentCigar, is(illConditioned, unimodal)},
		13: {"SharpRidge", sharpRidge, is(illConditioned, unimodal)},
		14: {"DifferentPowers", differentPowers, is(illConditioned, unimodal)},

		15: {"RastriginRotated", rotatedRastrigin, is(multimodal)},
		16: {"Weierstrass", weierstrass, is(multimodal)},
		17: {"Schaffers10", schaffer10, is(multimodal)},
		18: {"Schaffers1000", schaffer1000, is(illConditioned, multimodal)},
		19: {"GriewankRosenbrock", griewankRosenbrock, is(multimodal)},

		20: {"Schwefel", schwefel, is(multimodal)},
		21: {"Gallagher101", gallagher101, is(multimodal)},
		22: {"Gallagher21", gallagher21, is(multimodal)},
		23: {"Katsuura", katsuura, is(multimodal)},
		24: {"LunacekBiRastrigin", lunacek, is(multimodal)},
	}
	if f < 0 || f >= len(suite) {
		return definition{}
	}
	return suite[f]
}

// group returns the one of the authors' five groups that has function f.
func group(f int) string {
	switch {
	case f <= 5:
		return "separable"
	case f <= 9:
		return "low or moderate conditioning"
	case f <= 14:
		return "high conditioning"
	case f <= 19:
		return "multimodal with adequate global structure"
	default:
		return "multimodal with weak global structure"
	}
}
