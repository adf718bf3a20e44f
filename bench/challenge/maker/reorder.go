package main

import (
	"cmp"
	"slices"
)

// coverage estimates the marginal coverage of each coset at each rank: how much of its box the other
// cosets before that rank leave uncovered, weighted by the gain from finding that one rank sooner.
func (c *climber) coverage(sides int) [][]float64 {
	// A row first has what each rank is the first to cover, and then the sums of that from each rank on.
	coverage := make([][]float64, len(c.leaders))
	for rank := range coverage {
		coverage[rank] = make([]float64, len(c.leaders)+1)
	}
	c.neighbours.index(c.cosetList)
	for _, size := range c.drawSizes(sides, c.rng) {
		c.sampler.draw(c.N, size.side, c.rng)
		for rank, row := range coverage {
			uncovered := allSamples()
			for _, other := range c.neighbours.find(rank, size) {
				covered := uncovered
				for axis := range c.N {
					covered = covered.and(c.sampler.spanned(axis, &c.leaders[rank], other.point))
				}
				uncovered = uncovered.xor(covered)
				row[other.rank] += float64(size.weight * float64(covered.count()))
			}
			row[size.budget-1] += float64(size.weight * float64(uncovered.count()))
		}
	}
	for _, row := range coverage {
		for rank := len(row) - 2; rank >= 0; rank-- {
			row[rank] += row[rank+1]
		}
	}
	return coverage
}

// bestPlace returns the place between two ranks, within a reach, that is best for a coset if the others
// stay; or else its own rank. Two cosets that change places gain the difference of their marginal coverages.
func bestPlace(coverage [][]float64, rank, reach int) float64 {
	place := float64(rank)
	var best, gain float64
	for other := rank - 1; other >= max(rank-reach, 0); other-- {
		gain += coverage[rank][other] - coverage[other][other]
		if gain > best {
			best, place = gain, float64(other)-0.5
		}
	}
	gain = 0
	for other := rank + 1; other <= min(rank+reach, len(coverage)-1); other++ {
		gain += coverage[other][other] - coverage[rank][other+1]
		if gain > best {
			best, place = gain, float64(other)+0.5
		}
	}
	return place
}

// reorder moves a random half of the cosets to their best places, within a reach in ranks.
func (c *climber) reorder(sides, reach int) {
	coverage := c.coverage(sides)
	places := make([]float64, len(c.leaders))
	order := make([]int, len(c.leaders))
	for rank := range order {
		order[rank] = rank
		places[rank] = float64(rank)
		if c.rng.IntN(2) == 0 {
			places[rank] = bestPlace(coverage, rank, reach)
		}
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(places[a], places[b]) })
	leaders := slices.Clone(c.leaders)
	velocities := slices.Clone(c.velocities)
	for rank, old := range order {
		c.leaders[rank] = leaders[old]
		c.velocities[rank] = velocities[old]
	}
}
