package analysis

import (
	"cmp"
	"math"
	"slices"

	"github.com/peakbench/peakbench/internal/lists"
	"github.com/peakbench/peakbench/internal/measures"
	"github.com/peakbench/peakbench/results/record"
)

// A MoveTest compares the moves of one task on permutations, under one algorithm.
type MoveTest struct {
	// Tasks differ only in their move. The highest autocorrelation comes first.
	Tasks     []*Contest
	Algorithm *record.Algorithm
	// Contest has an entry for each of the Tasks, whose algorithm has the move for its Label.
	Contest *Contest
	// Forecast is the move that the walks favour. It is empty unless the algorithm is climb or anneal: the
	// rule fails for a GA, whose best move depends on its crossover.
	Forecast string
	// Held is true if that move beat all others, false if any beat it, and else nil.
	Held *bool
}

// Autocorrelation returns r(1) of the task's walks, or NaN.
func (c *Contest) Autocorrelation() float64 {
	if c.Landscape != nil {
		if r, measured := c.Landscape.Measures[measures.Autocorrelation]; measured {
			return r.Value
		}
	}
	return math.NaN()
}

// MoveTests returns one for each algorithm that has run with every move of a task, of two or more.
// Random search takes no steps, and has none.
func MoveTests(contests []*Contest) (tests []MoveTest) {
	type problem struct {
		id     string
		budget int
	}
	withMoves := lists.Filter(contests, func(c *Contest) bool { return c.Task.Move != "" })
	problemOf := func(c *Contest) problem { return problem{c.Task.WithoutMove().ID, c.Task.Budget} }
	for _, tasks := range lists.GroupBy(withMoves, problemOf) {
		slices.SortStableFunc(tasks, func(a, b *Contest) int { return cmp.Compare(b.Autocorrelation(), a.Autocorrelation()) })
		for i, e := range tasks[0].Entries {
			lacksRuns := func(c *Contest) bool { return !c.ranAll(i) }
			if len(tasks) > 1 && e.Algorithm.Role != record.Baseline && !slices.ContainsFunc(tasks, lacksRuns) {
				tests = append(tests, testMoves(tasks, i))
			}
		}
	}
	return tests
}

// testMoves lets the moves compete as algorithms do. Their runs meet the same instances, since no seed
// depends on the move.
func testMoves(tasks []*Contest, entry int) MoveTest {
	first := tasks[0]
	c := &Contest{Task: first.Task, alike: true, seed: first.seed, test: first.test}
	for _, task := range tasks {
		c.Noisy, c.alike = c.Noisy || task.Noisy, c.alike && task.alike
		withMove := *task.Entries[entry].Algorithm
		withMove.Label = task.Task.Move
		c.Entries = append(c.Entries, &Entry{Algorithm: &withMove, Runs: task.Entries[entry].Runs})
	}
	c.index()

	t := MoveTest{Tasks: tasks, Algorithm: first.Entries[entry].Algorithm, Contest: c}
	isLocal := !t.Algorithm.Own && (t.Algorithm.Name == "climb" || t.Algorithm.Name == "anneal")
	unmeasured := func(c *Contest) bool {
		return math.IsNaN(c.Autocorrelation()) || c.Landscape.Walks < measures.FewestWalksForMoves
	}
	if !isLocal || slices.ContainsFunc(tasks, unmeasured) || first.Autocorrelation() == tasks[1].Autocorrelation() {
		return t
	}
	t.Forecast = first.Task.Move
	verdicts := lists.Map(c.Entries[1:], func(rival *Entry) Verdict { return c.Against(c.Entries[0], rival).Verdict() })
	switch {
	case slices.Contains(verdicts, Worse):
		t.Held = new(false)
	case !slices.Contains(verdicts, Undecided):
		t.Held = new(true)
	}
	return t
}
