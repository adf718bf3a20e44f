package algorithms

// An Improvement is a new best fitness, and the evaluation, from 1, that found it.
type Improvement struct {
	Evaluation int
	Fitness    float64
}

// exactImprovements is the number of improvements that a trace keeps without thinning,
// and the inverse of the relative error in an evaluation that thinning may then cause.
const exactImprovements = 100_000

// A trace is the improvements of a run, thinned so that its length grows only with
// the logarithm of the budget.
type trace struct {
	improvements []Improvement
	// merged is the first evaluation that the last entry stands for.
	merged int
}

func (t *trace) last() (_ Improvement, ok bool) {
	if len(t.improvements) == 0 {
		return Improvement{}, false
	}
	return t.improvements[len(t.improvements)-1], true
}

// add appends an improvement, or lets it replace the last if they are close enough.
func (t *trace) add(improvement Improvement) {
	n := len(t.improvements)
	if n > exactImprovements && improvement.Evaluation-t.merged <= t.merged/exactImprovements {
		t.improvements[n-1] = improvement
		return
	}
	t.improvements = append(t.improvements, improvement)
	t.merged = improvement.Evaluation
}
