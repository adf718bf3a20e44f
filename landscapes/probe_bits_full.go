package landscapes

import (
	"cmp"
	"math"
	"slices"

	"github.com/peakbench/peakbench/functions"
	"github.com/peakbench/peakbench/internal/measures"
	"github.com/peakbench/peakbench/internal/stats"
)

// The cost of the full probe, in evaluations for each bit.
const (
	climbsCost    = 20 // all together
	leastForClimb = 3
	plateauCost   = 24 // at most, for the search of plateaus
	fullBitsCost  = 50 // about, with the sites and the blocks
)

func (p *Probe) fullBits() {
	n := p.space.Bits
	const mostClimbs = 6
	var climbs []climb
	for limit := p.Evaluations + climbsCost*n; len(climbs) < mostClimbs && limit-p.Evaluations > leastForClimb*n; {
		climbs = append(climbs, p.climb(limit))
	}
	slices.SortStableFunc(climbs, func(a, b climb) int { return cmp.Compare(b.end.Fitness, a.end.Fitness) })
	p.screenValues()
	p.measureOptima(climbs)

	// The best site comes first. The climbs may all have missed a peak that another test met by chance.
	ends := []Sample{p.Best()}
	for _, c := range climbs {
		if c.end.Genome.Bits.Distance(ends[0].Genome.Bits) > 0 {
			ends = append(ends, c.end)
		}
	}
	for _, end := range first(ends, 2) {
		p.addSite(end)
	}
	// The middling genomes are typical of the space.
	ranked := p.rankedUniform()
	for _, s := range first(ranked[len(ranked)/2:], 2) {
		p.addSite(s)
	}
	p.screenValues()
	p.measureBlocks(p.measureCoupledBits())
}

// insist evaluates a genome, and if that fails tries twice more. A chance failure would otherwise pass
// for a worse neighbour, and make false optima.
func (p *Probe) insist(g functions.Genome) float64 {
	f := p.evaluate(g)[0]
	for retries := 0; retries < 2 && !stats.IsFinite(f); retries++ {
		f = p.evaluate(g)[0]
	}
	return f
}

// A climb is a run of first-improvement hill climbing that accepts ties.
type climb struct {
	end Sample
	// settled says that it stopped by itself, and strict that every flip of its end is worse.
	settled, strict bool
}

// climb starts at a uniform genome, and goes on until it settles or the probe has made limit evaluations.
func (p *Probe) climb(limit int) climb {
	here := Sample{Genome: p.space.Random(p.rng)}
	here.Fitness = p.insist(here.Genome)
	const patience = 2 // sweeps over the bits with ties but no gain, before it gives up on a plateau
	for idle := 0; p.err == nil; {
		before := here.Fitness
		moved := false
		for _, bit := range p.rng.Perm(p.space.Bits) {
			if p.Evaluations >= limit {
				return climb{end: here}
			}
			here.Genome.Bits.Flip(bit)
			f := p.insist(here.Genome)
			if f < here.Fitness-p.tolerance() {
				here.Genome.Bits.Flip(bit)
				continue
			}
			here.Fitness = f
			moved = true
		}
		idle++
		if here.Fitness > before+p.tolerance() {
			idle = 0
		}
		if !moved || idle == patience {
			return climb{end: here, settled: true, strict: !moved}
		}
	}
	return climb{end: here}
}

// measureOptima counts the climbs that ended at a local optimum below the best genome. One that stopped
// on a plateau may only have lost its way, and counts only if the plateau proves to have no way up.
func (p *Probe) measureOptima(climbs []climb) {
	best, limit := p.best.Fitness, p.Evaluations+plateauCost*p.space.Bits
	p.Measures[measures.OtherOptima] = 0
	for _, c := range climbs {
		worse := c.settled && p.haveValues(c.end.Fitness) && c.end.Fitness < best-p.tolerance()
		if worse && (c.strict || p.isClosedPlateau(c.end, limit)) {
			p.Measures[measures.OtherOptima]++
		}
	}
}

// isClosedPlateau visits every genome that flips of no effect lead to, and reports whether none has a better
// neighbour. It gives up, with false, when the probe has made limit evaluations.
func (p *Probe) isClosedPlateau(start Sample, limit int) bool {
	plateau := []functions.Genome{start.Genome}
	for next := 0; next < len(plateau); next++ {
		for bit := range p.space.Bits {
			g := flipped(plateau[next], bit)
			if slices.ContainsFunc(plateau, g.Equal) {
				continue
			}
			if p.err != nil || p.Evaluations >= limit || len(plateau) > plateauCost {
				return false
			}
			switch f := p.insist(g); {
			case p.same(f, start.Fitness):
				plateau = append(plateau, g)
			case f > start.Fitness:
				return false
			}
		}
	}
	return true
}

// A site is a genome and the fitness of all its neighbours.
type site struct {
	Sample
	neighbours []float64
}

func (p *Probe) addSite(s Sample) {
	if !p.haveValues(s.Fitness) {
		return
	}
	neighbours := make([]float64, p.space.Bits)
	for bit := range neighbours {
		neighbours[bit] = p.insist(flipped(s.Genome, bit))
	}
	p.sites = append(p.sites, site{s, neighbours})
}

// effect returns the fitness with a bit at 1, less that with it at 0.
func (s site) effect(bit int) float64 {
	if s.Genome.Bits.Has(bit) {
		return s.Fitness - s.neighbours[bit]
	}
	return s.neighbours[bit] - s.Fitness
}

// sitesFor returns those at which a bit's effect is known, the largest effect first.
func (p *Probe) sitesFor(bit int) []site {
	sites := slices.DeleteFunc(slices.Clone(p.sites), func(s site) bool { return !p.haveValues(s.neighbours[bit]) })
	slices.SortStableFunc(sites, func(a, b site) int {
		return cmp.Compare(math.Abs(b.effect(bit)), math.Abs(a.effect(bit)))
	})
	return sites
}

// measureCoupledBits returns the bits whose effect is not the same at all sites.
func (p *Probe) measureCoupledBits() (bits []int) {
	var coupled tally
	for bit := range p.space.Bits {
		sites := p.sitesFor(bit)
		if len(sites) < 2 {
			continue
		}
		varies := slices.ContainsFunc(sites, func(s site) bool { return !p.same(s.effect(bit), sites[0].effect(bit)) })
		coupled.add(varies)
		if varies {
			bits = append(bits, bit)
		}
	}
	p.setShare(measures.Coupled, coupled, 1)
	return bits
}

// interaction returns how far two flips at a site are from adding up. It is 0 if that is not known.
func (p *Probe) interaction(s site, i, j int) float64 {
	both := p.insist(flipped(s.Genome, i, j))
	alone, after := s.neighbours[i]-s.Fitness, both-s.neighbours[j]
	if !p.haveValues(both, s.neighbours[i], s.neighbours[j]) || p.same(alone, after) {
		return 0
	}
	return math.Abs(alone - after)
}
