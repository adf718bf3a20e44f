package algorithms

import (
	"slices"

	"github.com/peakbench/peakbench/functions"
	"github.com/peakbench/peakbench/internal/share"
)

// Recommend names the genome that an algorithm gives as its answer, where that is
// not simply the best that it evaluated: under noise the best is partly luck. It
// costs no evaluation and works after ErrDone too. The last call counts.
//
// A built-in search that starts after that call may name another answer, as [CMAES] does. Its answer
// counts only if the run evaluates nothing after the search has returned, and if every wrapper passed
// each of its genomes on once, unchanged. Your own answer is taken as it is, so repair it yourself.
//
// Recommend returns an error, and names nothing, if the genome is not in the space. A wrapper that
// shows other bounds than the task's must be translating genomes, so no answer passes it.
func Recommend(objective Objective, answer functions.Genome) error {
	return nameAnswer(objective, answer, false)
}

// propose is Recommend for a built-in search, which may be just one stage of a user's algorithm.
// The answer counts only once the search has confirmed it: see beginSearch.
func propose(objective Objective, answer functions.Genome) error {
	return nameAnswer(objective, answer, true)
}

func nameAnswer(objective Objective, answer functions.Genome, proposed bool) error {
	space := objective.Space()
	if err := space.CheckGenome(answer); err != nil {
		return share.Errorf("the algorithm's answer is not in the space: %w", err)
	}
	objective.recommend(space, answer.Clone(), proposed)
	return nil
}

// A namedAnswer is a genome, and the evaluations that had been made when it was named.
type namedAnswer struct {
	genome functions.Genome
	at     int
}

func (c *countingObjective) recommend(shown *functions.Space, answer functions.Genome, proposed bool) {
	if shown.Bits != c.space.Bits || shown.Genes() != c.space.Genes() || !slices.Equal(shown.Bounds, c.space.Bounds) {
		return
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	named := namedAnswer{answer, c.outcome.Evaluations}
	if proposed {
		c.proposed = named
	} else {
		c.recommended, c.confirmedAt = named, 0
	}
}

func (c *countingObjective) beginSearch() (end func()) {
	c.mu.Lock()
	defer c.mu.Unlock()
	began := c.outcome.Evaluations
	return func() {
		c.mu.Lock()
		defer c.mu.Unlock()
		// A search neither revives an earlier one's answer, nor overrules a wrapper that named one meanwhile.
		if c.proposed.at > began && c.recommended.at <= began {
			c.confirmedAt = c.outcome.Evaluations
		}
	}
}

// answer returns that of the run. The caller holds the lock.
func (c *countingObjective) answer() functions.Genome {
	if c.confirmedAt > 0 && c.confirmedAt == c.outcome.Evaluations {
		return c.proposed.genome
	}
	if g := c.recommended.genome; g.Bits != nil || g.Reals != nil {
		return g
	}
	return c.outcome.Best.Clone()
}
