package algorithms

import "math"

// A differenceScheme is a way to estimate a slope.
type differenceScheme int

const (
	// forwardDifferences take one step of 1e-8 of a variable's scale.
	forwardDifferences differenceScheme = iota
	// centralDifferences take a step of 1e-6 of it to each side. They cost double, and are exact on a quadratic.
	centralDifferences
	// wideDifferences take a step of 1e-3 of its range to each side, for costs with few significant digits.
	wideDifferences
)

// finiteDifferences estimates the gradients of one descent.
//
// A step that fails, or meets a penalty, says nothing of the slope, which is then taken from the other side. A
// penalty is known as a rise far above those of the last gradient. A true slope that is taken for one falls on
// the other side, so the mistake costs only an evaluation.
type finiteDifferences struct {
	problem       *realProblem
	scheme        differenceScheme
	steepest      float64 // the largest slope of the last gradient, for a step of one scale
	ahead, behind []variation
}

func newFiniteDifferences(problem *realProblem) *finiteDifferences {
	return &finiteDifferences{problem: problem}
}

// scale returns the length of which the steps of variable i, from a value, are a share.
func (f *finiteDifferences) scale(i int, value float64) float64 {
	if f.scheme == wideDifferences {
		return f.problem.width(i)
	}
	return f.problem.scale(i, value)
}

func (f *finiteDifferences) share() float64 {
	return [...]float64{forwardDifferences: 1e-8, centralDifferences: 1e-6, wideDifferences: 1e-3}[f.scheme]
}

// neighbour returns the variation that is a step up, for sign 1, or down, for -1, as far as the bounds allow.
func (f *finiteDifferences) neighbour(i int, value, sign float64) variation {
	step := max(f.share()*f.scale(i, value), f.problem.resolution(i, value))
	return variation{variable: i, value: f.problem.clamp(i, math.FMA(sign, step, value))}
}

// estimate sets the gradient at a candidate, as the change of cost for a step of units[i] in variable i.
func (f *finiteDifferences) estimate(gradient []float64, at candidate, units []float64) error {
	f.ahead = f.ahead[:0]
	for i, x := range at.x {
		v := f.neighbour(i, x, 1)
		if v.value == x {
			v = f.neighbour(i, x, -1)
		}
		f.ahead = append(f.ahead, v)
	}
	if err := f.problem.evaluateVariations(at.x, f.ahead); err != nil {
		return err
	}

	// Before the first gradient, the cost itself is the only measure of what a large change is.
	largestRise := math.Abs(at.cost)
	if f.steepest > 0 {
		largestRise = 1e3 * f.steepest * f.share()
	}
	usable := func(v variation) bool { return v.cost-at.cost <= largestRise && isFinite(v.cost) }

	f.behind = f.behind[:0]
	for i, x := range at.x {
		v := f.neighbour(i, x, -1)
		isNew := v.value != x && v.value != f.ahead[i].value
		if isNew && (f.scheme != forwardDifferences || !usable(f.ahead[i])) {
			f.behind = append(f.behind, v)
		}
	}
	if err := f.problem.evaluateVariations(at.x, f.behind); err != nil {
		return err
	}

	behind := f.behind
	f.steepest = 0
	for i, x := range at.x {
		to := variation{i, x, at.cost}
		from := to
		if usable(f.ahead[i]) {
			to = f.ahead[i]
		}
		if len(behind) > 0 && behind[0].variable == i {
			if usable(behind[0]) {
				from = behind[0]
			}
			behind = behind[1:]
		}
		gradient[i] = 0
		if to.value != from.value {
			gradient[i] = (to.cost - from.cost) / ((to.value - from.value) / units[i])
			f.steepest = max(f.steepest, math.Abs(gradient[i])*(f.scale(i, x)/units[i]))
		}
	}
	return nil
}
