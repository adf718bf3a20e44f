package main

// A vector has a number for each axis.
type vector [maxAxes]float64

// gradient estimates, for each coset, the slope of the mean gain as the coset moves.
func (c *climber) gradient(sides int) []vector {
	gradient := make([]vector, len(c.leaders))
	c.neighbours.index(c.cosetList)
	for _, size := range c.drawSizes(sides, c.rng) {
		c.sampler.draw(c.N, size.side, c.rng)
		scale := size.weight * turn / float64(size.side)
		for rank := range size.budget {
			slopes := c.slopes(rank, size)
			for axis := range c.N {
				gradient[rank][axis] += float64(scale * float64(slopes[axis]))
			}
		}
	}
	return gradient
}

// slopes compares the two faces of a leader's box on each axis. A move up wins the islands at the upper
// face and loses those at the lower. Each is worth the ranks from the leader's to the budget, less
// those that the first neighbour to cover it would save anyway.
func (c *climber) slopes(rank int, size islandSize) (slopes [maxAxes]int) {
	var upper, lower [maxAxes]sampleSet // the samples on each face that no neighbour has yet covered
	for axis := range c.N {
		upper[axis], lower[axis] = allSamples(), allSamples()
	}
	var onEarlierAxes [maxAxes]sampleSet
	leader := &c.leaders[rank]
	n := min(c.N, maxAxes) // which spares the checks of bounds
	for _, other := range c.neighbours.find(rank, size) {
		saved := size.budget - max(other.rank, rank)
		spanned := allSamples()
		for axis := range n {
			onEarlierAxes[axis] = spanned
			spanned = spanned.and(c.sampler.spanned(axis, leader, other.point))
		}
		onLaterAxes := allSamples()
		for axis := n - 1; axis >= 0; axis-- {
			onOtherAxes := onEarlierAxes[axis].and(onLaterAxes)
			onLaterAxes = onLaterAxes.and(c.sampler.spanned(axis, leader, other.point))
			if onOtherAxes.empty() {
				continue
			}
			offset := other.point[axis] - leader[axis]
			if offset < size.side {
				covered := upper[axis].and(onOtherAxes)
				upper[axis] = upper[axis].xor(covered)
				slopes[axis] -= saved * covered.count()
			}
			if -offset < size.side {
				covered := lower[axis].and(onOtherAxes)
				lower[axis] = lower[axis].xor(covered)
				slopes[axis] += saved * covered.count()
			}
		}
	}
	return slopes
}
