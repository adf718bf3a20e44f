package landscapes

import (
	"cmp"
	"math"
	"slices"

	"github.com/peakbench/peakbench/functions"
)

func (p *Probe) fullBits() {
	n := p.space.Bits
	const mostClimbs = 6
	var climbs []climb
	for limit := p.Evaluations + 20*n; len(climbs) < mostClimbs && limit-p.Evaluations > 3*n; {
		climbs = append(climbs, p.climb(limit))
	}
	slices.SortStableFunc(climbs, func(a, b climb) int { return cmp.Compare(b.end.Fitness, a.end.Fitness) })
	p.screenValues()
	p.measureOptima(climbs)

	for _, c := range first(climbs, 2) {
		p.addSite(c.end)
	}
	// The best site comes first. The middling genomes are typical of the space.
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
	for retries := 0; retries < 2 && !isFinite(f); retries++ {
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
	const patience = 2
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

// measureOptima counts the climbs that settled below the best, if any ended at a strict optimum.
// Without one, they may only have lost their way on a plateau.
func (p *Probe) measureOptima(climbs []climb) {
	p.Measures[OtherOptima] = 0
	if !slices.ContainsFunc(climbs, func(c climb) bool { return c.strict }) {
		return
	}
	for _, c := range climbs {
		if c.settled && p.haveValues(c.end.Fitness) && c.end.Fitness < climbs[0].end.Fitness-p.tolerance() {
			p.Measures[OtherOptima]++
		}
	}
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
	p.setShare(Coupled, coupled, 1)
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
