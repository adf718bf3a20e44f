// Package memory has the associative memories of Imada's slides. A genome is a
// weight matrix, with gene i·N + j the weight from cell j to cell i, and its fitness
// is how well the network recalls stored patterns from noisy cues.
package memory

import (
	"cmp"
	"errors"
	"math/rand/v2"
	"slices"

	"github.com/peakbench/peakbench/functions"
	"github.com/peakbench/peakbench/functions/internal/heldout"
	"github.com/peakbench/peakbench/internal/draw"
	"github.com/peakbench/peakbench/internal/kernel"
	"github.com/peakbench/peakbench/internal/param"
)

// Memory is the task. Unless it is given Patterns, each instance draws its own, again
// and again until their Hebbian weights score 1 on the first cue of each.
//
// Its instances are Testers: the test is the mean final score over 20 fresh cues for each
// pattern, as noisy as its first.
type Memory struct {
	Model    string   `param:"model" in:"ca3|hopfield" help:"spike-rate cells with binary weights, or signs with real ones"`
	Size     string   `param:"size" in:"small|full" help:"24 or 256 cells for ca3, 16 or 49 for hopfield"`
	Patterns Patterns `param:"patterns" help:"a JSON file of patterns and cues to use instead of drawn ones"`
	// Cues of 0 stands for 1.
	Cues int `param:"cues" in:"1..100" help:"cues for each pattern in an evaluation, all as noisy as the first"`
	// Score of "" stands for "final".
	Score string `param:"score" in:"final|graded" help:"for ca3: the cells that end on, or their activity throughout"`
}

// New returns the small CA3 memory.
func New() Memory { return Memory{Model: "ca3", Size: "small", Cues: 1, Score: "final"} }

// A model is one kind of network at one size.
type model interface {
	space() *functions.Space
	// check returns an error unless the model can store a user's patterns.
	check(p Patterns) error
	// draw returns random patterns, with one cue for each.
	draw(rng *rand.Rand) Patterns
	// noiseGroups divides the cells into groups. Two cues for a pattern are equally
	// noisy if they have equally many wrong cells in each group.
	noiseGroups(pattern []bool) [][]int
	// hebbian writes the weights of Hebb's rule to a genome.
	hebbian(p Patterns, g functions.Genome)
	// yardsticks scores answers that need no memory of which cue goes with which pattern.
	yardsticks(p Patterns) []functions.Yardstick
	// newNetwork returns a network for patterns of the size of those given.
	newNetwork(kernels *kernel.Set, p Patterns) network
	// on reports whether a cell in the given state counts as active.
	on(state float64) bool
}

// model has the size of the task's Patterns, if it is given any.
func (m Memory) model() model {
	cells := func(drawn int) int { return cmp.Or(m.Patterns.cells(), drawn) }
	full := m.Size == "full"
	switch {
	case m.Model == "hopfield" && full:
		return hopfield{size: cells(49), patterns: 4, flipped: 5}
	case m.Model == "hopfield":
		return hopfield{size: cells(16), patterns: 2, flipped: 2}
	case full:
		return ca3{size: cells(256), active: 32, patterns: 4, inside: 11, outside: 20}
	}
	return ca3{size: cells(24), active: 4, patterns: 3, inside: 3, outside: 1}
}

func (m Memory) given() bool { return len(m.Patterns.Stored)+len(m.Patterns.Cues) > 0 }

func (m Memory) graded() bool { return m.Score == "graded" }

// Validate returns an error for the first parameter that is not valid.
func (m Memory) Validate() error {
	m.Cues = cmp.Or(m.Cues, 1)
	m.Score = cmp.Or(m.Score, "final")
	if err := param.Check(m); err != nil {
		return err
	}
	if m.graded() && m.Model != "ca3" {
		return errors.New("score=graded needs model=ca3")
	}
	if !m.given() {
		return nil
	}
	if err := m.Patterns.check(); err != nil {
		return err
	}
	return m.model().check(m.Patterns)
}

// Space implements functions.Task.
func (m Memory) Space() *functions.Space { return m.model().space() }

// Goal implements functions.Task.
func (m Memory) Goal() functions.Goal {
	// Trivial answers score the same on all cues that are equally noisy, so one for each pattern is enough.
	goal := functions.Goal{AlikeInstances: m.given(), TestYardsticks: m.meanYardsticks(m.model().yardsticks, 1)}
	if m.graded() {
		goal.Yardsticks = m.meanYardsticks(gradedYardsticks, m.Cues)
		return goal
	}
	goal.Yardsticks = slices.Clone(goal.TestYardsticks)
	goal.Target = new(1.0)
	if !m.given() && m.Cues <= 1 {
		goal.Optimum = new(1.0)
	}
	return goal
}

// meanYardsticks returns the mean of some yardsticks over instances, since they depend on
// the patterns. A task that is not valid has none.
func (m Memory) meanYardsticks(yardsticks func(Patterns) []functions.Yardstick, cues int) []functions.Yardstick {
	instances := 128
	if m.given() {
		instances = 1
	}
	var means []functions.Yardstick
	for seed := range uint64(instances) {
		patterns, err := m.drawPatterns(seed)
		if err != nil {
			return nil
		}
		for i, y := range yardsticks(trainingCues(m.model(), patterns, cues, seed)) {
			if seed == 0 {
				means = append(means, y)
			} else {
				means[i].Fitness += y.Fitness
			}
		}
	}
	for i := range means {
		means[i].Fitness /= float64(instances)
	}
	return means
}

// Instance implements functions.Task.
func (m Memory) Instance(seed uint64) (functions.Instance, error) { return m.InstanceWith(seed, nil) }

// InstanceWith is Instance with a fitness of the caller's: the mean over the cues of a score of the
// cells' final states, which are rates for ca3 and signs for hopfield. The score must neither
// change nor keep its arguments. A nil score is the task's own, and the test stays as it is.
func (m Memory) InstanceWith(
	seed uint64, score func(pattern []bool, states []float64) float64,
) (functions.Instance, error) {
	if m.given() {
		seed = 0 // all instances of given patterns are the same, drawn cues included
	}
	first, err := m.drawPatterns(seed)
	if err != nil {
		return nil, err
	}
	kernels, err := kernel.Select()
	if err != nil {
		return nil, err
	}
	net := m.model().newNetwork(kernels, first)
	fitness := net.recallScore
	switch {
	case score != nil:
		fitness = func(cue int, pattern []bool) float64 { return score(pattern, net.states(cue)) }
	case m.graded():
		fitness = net.(*ca3Network).gradedScore
	}
	newTest := func() functions.Instance { return scorer(net, testCues(m.model(), first, seed), net.recallScore) }
	return heldout.With(scorer(net, trainingCues(m.model(), first, m.Cues, seed), fitness), m, newTest), nil
}

// drawPatterns returns the patterns of an instance, each with its first cue.
func (m Memory) drawPatterns(seed uint64) (Patterns, error) {
	if err := m.Validate(); err != nil || m.given() {
		return m.Patterns, err
	}
	model := m.model()
	rng := draw.New(seed)
	weights := model.space().NewBatch(1).At(0)
	patterns := model.draw(rng)
	net := model.newNetwork(kernel.Default(), patterns)
	for {
		model.hebbian(patterns, weights)
		if scorer(net, patterns, net.recallScore)(weights) == 1 {
			return patterns, nil
		}
		patterns = model.draw(rng)
	}
}

// Hebbian returns the weights that Hebb's rule gives an instance, as a batch of one.
func (m Memory) Hebbian(seed uint64) (functions.Batch, error) {
	patterns, err := m.drawPatterns(seed)
	if err != nil {
		return functions.Batch{}, err
	}
	weights := m.Space().NewBatch(1)
	m.model().hebbian(patterns, weights.At(0))
	return weights, nil
}
