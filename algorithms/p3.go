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
	search := newPyramid(objective, rng)
	for ; ; start = search.space.Random(rng) {
		if err := search.iterate(start); err != nil {
			return err
		}
	}
}

// A pyramid is the state of one search of P3.
type pyramid struct {
	*localSearch
	learner   *linkage.Learner
	levels    []*pyramidLevel
	seen      map[string]bool // the members of all levels
	positions []int           // all of them, in any order
}

type pyramidLevel struct {
	members  []functions.Bits
	counts   *linkage.Counts
	clusters [][]int // of linked bits, the smallest first
}

func newPyramid(objective Objective, rng *rand.Rand) *pyramid {
	search := newLocalSearch(objective, rng)
	n := search.space.Bits
	return &pyramid{localSearch: search, learner: linkage.NewLearner(n), seen: map[string]bool{}, positions: rng.Perm(n)}
}

// iterate lets a genome climb, and takes it up the pyramid.
func (p *pyramid) iterate(start functions.Genome) error {
	if err := p.climb(start); err != nil {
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

// climb is first-improvement hill climbing. It tries the bits in a random cyclic order until none gains.
func (p *pyramid) climb(start functions.Genome) error {
	if err := p.jump(start); err != nil {
		return err
	}
	n := len(p.positions)
	p.rng.Shuffle(n, func(i, j int) { p.positions[i], p.positions[j] = p.positions[j], p.positions[i] })
	for next, untried := 0, n; untried > 0; next = (next + 1) % n {
		p.flip(p.positions[next])
		f, err := p.evaluate()
		if err != nil {
			return err
		}
		if f > p.fitness {
			p.move()
			untried = n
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
	for _, cluster := range level.clusters {
		p.neighbour.Set(p.current)
		if !level.donate(p.neighbour.At(0).Bits, cluster, p.rng) {
			continue
		}
		if _, err := p.keepUnlessWorse(); err != nil {
			return err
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
