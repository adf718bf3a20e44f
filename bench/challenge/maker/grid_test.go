package main

import (
	"bytes"
	"math"
	"os"
	"path/filepath"
	"slices"

	"testing"

	"github.com/peakbench/peakbench/bench/challenge"
	"github.com/peakbench/peakbench/internal/draw"
	"github.com/peakbench/peakbench/internal/stats"
)

// annealedList returns a random list of cosets after a short annealing, and its total wait before that.
func annealedList(budget int) (l *gridList, startingWait int) {
	rng := draw.New(1)
	q := newQuotient(cell{1, 1, 0, 0, 2, 1})
	var cells []cell
	for len(cells) < budget {
		cells = append(cells, q.members[rng.IntN(len(q.members))]...)
	}
	l = newGridList(q, cells, budget)
	startingWait = l.totalWait
	l.anneal(cooling{movesPerCoset: 50, hot: 170, cold: 25}, rng)
	return l, startingWait
}

func TestTotalWaitEqualsAPlainCount(t *testing.T) {
	const budget = 488
	l, startingWait := annealedList(budget)
	cells := l.cells()[:budget]
	want := 0
	for target := range l.cosetOf {
		wait := slices.IndexFunc(cells, func(c cell) bool {
			for axis := range c {
				if (target[axis]-c[axis]+5)%5 > 1 {
					return false
				}
			}
			return true
		})
		if wait < 0 {
			wait = budget
		}
		want += wait
	}
	if l.totalWait != want {
		t.Errorf("the total wait is %d, want %d", l.totalWait, want)
	}
	if 10*l.totalWait > 8*startingWait {
		t.Errorf("annealing took the total wait only from %d to %d", startingWait, l.totalWait)
	}
}

func TestTotalWaitGivesTheJudgesScore(t *testing.T) {
	if testing.Short() {
		t.Skip("scores a million islands")
	}
	r := requestFor(t, "misfit")
	l, _ := annealedList(r.Points)
	var out bytes.Buffer
	writePoints(&out, r, l.points())
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "misfit.txt"), out.Bytes(), 0o600); err != nil {
		t.Fatal(err)
	}
	result := must(challenge.Judge{Seed: 1}.Score(t.Context(), must(challenge.FromFolder(dir, nil))))
	judged := challenge.ScoreTable(1, result).Rows[0][2].(stats.Estimate)

	const random, ceiling = 0.568992, 0.750880 // R and U in the rules
	counted := (1 - float64(l.totalWait)/float64(gridCells*r.Points) - random) / (ceiling - random)
	if math.Abs(counted-judged.Value) > judged.High-judged.Low {
		t.Errorf("the count gives %.4f, and the judge %v", counted, judged)
	}
}
