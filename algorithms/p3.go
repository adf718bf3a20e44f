package algorithms

import (
	"cmp"
	"context"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/peakbench/peakbench/algorithms/internal/linkage"
	"github.com/peakbench/peakbench/functions"
)

// P3 is Goldman and Punch's (2014) parameter-less population pyramid. Each new genome climbs to a local optimum,
// and is then mixed with each level of the pyramid in turn: it tries other members' values for groups of bits that
// the level shows to be linked. Whenever that improves it, it joins the next level up.
type P3 struct{}

// Suits implements Specialist.
func (P3) Suits(space *functions.Space, _ functions.Hint) error {
	return cmp.Or(onlyBits(space), limitGenes("its linkage model is", mostMatrixGenes, space.Bits))
}

// Search implements Algorithm.
func (p P3) Search(ctx context.Context, objective Objective, rng *rand.Rand) error {
	return p.SearchFrom(ctx, objective, rng, objective.Space().Random(rng))
}

// SearchFrom implements Starter. The first climb begins at start.
func (p P3) SearchFrom(_ context.Context, objective Objective, rng *rand.Rand, start functions.Genome) error {
	if err := admit(p, objective, &start); err != nil {
		return err
	}
	space := objective.Space()
	search := newPyramid(objective, rng, start)
	for {
		if err := search.iterate(); err != nil {
			return err
		}
		space.Randomize(search.current, rng)
	}
}

// A pyramid is the state of one search of P3.
type pyramid struct {
	objective Objective
	rng       *rand.Rand
	learner   *linkage.Learner
	levels    []*pyramidLevel
	seen      map[string]bool // the members of all levels

	current   functions.Batch // one genome
	fitness   float64
	tried     [1]float64
	positions []int // all of them, in any order
}

type pyramidLevel struct {
	members  []functions.Bits
	counts   *linkage.Counts
	clusters [][]int // of linked bits, the smallest first
}

func newPyramid(objective Objective, rng *rand.Rand, start functions.Genome) *pyramid {
	space := objective.Space()
	return &pyramid{
		objective: objective,
		rng:       rng,
		learner:   linkage.NewLearner(space.Bits),
		seen:      map[string]bool{},
		current:   batchOfOne(space, start),
		positions: rng.Perm(space.Bits),
	}
}

// iterate lets the current genome climb, and takes it up the pyramid.
func (p *pyramid) iterate() error {
	if err := p.climb(); err != nil {
		return err
	}
	return p.ascend()
}

// ascend takes the current genome, whose fitness is known, up the pyramid.
func (p *pyramid) ascend() error {
	p.join(0)
	for height := 0; height < len(p.levels); height++ { //nolint:intrange // the pyramid may grow meanwhile
		before := p.fitness
		if err := p.mix(p.levels[height]); err != nil {
			return err
		}
		if p.fitness > before {
			p.join(height + 1)
		}
	}
	return nil
}

func (p *pyramid) evaluate() (float64, error) {
	_, err := p.objective.Evaluate(p.current, p.tried[:])
	return p.tried[0], err
}

// climb is first-improvement hill climbing. It tries the bits in a random cyclic order until none gains.
func (p *pyramid) climb() (err error) {
	p.fitness, err = p.evaluate()
	if err != nil {
		return err
	}
	bits, n := p.current.At(0).Bits, len(p.positions)
	p.rng.Shuffle(n, func(i, j int) { p.positions[i], p.positions[j] = p.positions[j], p.positions[i] })
	for next, untried := 0, n; untried > 0; next = (next + 1) % n {
		bits.Flip(p.positions[next])
		f, err := p.evaluate()
		if err != nil {
			return err
		}
		if f > p.fitness {
			p.fitness = f
			untried = n
		} else {
			bits.Flip(p.positions[next])
		}
		untried--
	}
	return nil
}

// join adds the current genome to a level and learns its linkage again, unless the pyramid has it already.
func (p *pyramid) join(height int) {
	bits := p.current.At(0).Bits
	key := fmt.Sprint(bits)
	if p.seen[key] {
		return
	}
	p.seen[key] = true
	if height == len(p.levels) {
		p.levels = append(p.levels, &pyramidLevel{counts: linkage.NewCounts(len(p.positions))})
	}
	level := p.levels[height]
	level.members = append(level.members, slices.Clone(bits))
	level.counts.Add(bits)
	level.clusters = p.learner.Clusters(level.counts, p.rng)
}

// mix gives the current genome a donor's bits for each cluster of a level, and keeps them unless it is then worse.
func (p *pyramid) mix(level *pyramidLevel) error {
	bits := p.current.At(0).Bits
	kept := slices.Clone(bits)
	for _, cluster := range level.clusters {
		if !level.donate(bits, cluster, p.rng) {
			continue
		}
		f, err := p.evaluate()
		if err != nil {
			return err
		}
		if f >= p.fitness {
			p.fitness = f
			copy(kept, bits)
		} else {
			copy(bits, kept)
		}
	}
	return nil
}

// donate copies a cluster from a random one of the members that differ there, and reports whether there is one.
func (l *pyramidLevel) donate(bits functions.Bits, cluster []int, rng *rand.Rand) bool {
	changed := false
	for k := 0; k < len(l.members) && !changed; k++ {
		other := k + rng.IntN(len(l.members)-k)
		l.members[k], l.members[other] = l.members[other], l.members[k]
		for _, i := range cluster {
			if bits.Has(i) != l.members[k].Has(i) {
				bits.Flip(i)
				changed = true
			}
		}
	}
	return changed
}
