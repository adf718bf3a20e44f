package landscapes

import "math"

// pairs summarises the pairs of values that lie some lag apart in one walk.
type pairs struct {
	n, meanX, meanY float64
	xx, yy, xy      float64 // sums of products about the means
}

// pairsOf multiplies the values by a scale that keeps their squares in range.
func pairsOf(walk []float64, lag int, scale float64) pairs {
	if lag >= len(walk) {
		return pairs{}
	}
	xs, ys := walk[:len(walk)-lag], walk[lag:]
	p := pairs{n: float64(len(xs)), meanX: mean(xs, scale), meanY: mean(ys, scale)}
	for i := range xs {
		dx, dy := xs[i]*scale-p.meanX, ys[i]*scale-p.meanY
		p.xx, p.yy, p.xy = p.xx+float64(dx*dx), p.yy+float64(dy*dy), p.xy+float64(dx*dy)
	}
	return p
}

// mean is exact for equal values, so that a flat walk has no variance at all.
func mean(values []float64, scale float64) float64 {
	first, sum := values[0]*scale, 0.0
	for _, x := range values {
		sum += x*scale - first
	}
	return first + sum/float64(len(values))
}

// scaleOf returns the power of two that brings the largest value near 1.
func scaleOf(walks Walks) float64 {
	largest := 0x1p-1000
	for _, walk := range walks {
		for _, x := range walk {
			if math.Abs(x) > largest {
				largest = math.Abs(x)
			}
		}
	}
	return math.Ldexp(1, -math.Ilogb(largest))
}

// pooledCorrelation is Pearson's, over the pairs of walks that each count some number
// of times. It is NaN without variance.
func pooledCorrelation(walks []pairs, counts []int) float64 {
	var origin, sum pairs
	for i, p := range walks {
		if sum.n == 0 {
			origin = p
		}
		count := float64(counts[i])
		n, dx, dy := count*p.n, p.meanX-origin.meanX, p.meanY-origin.meanY
		sum.n, sum.meanX, sum.meanY = sum.n+float64(n), math.FMA(n, dx, sum.meanX), math.FMA(n, dy, sum.meanY)
		sum.xx += math.FMA(n*dx, dx, count*p.xx)
		sum.yy += math.FMA(n*dy, dy, count*p.yy)
		sum.xy += math.FMA(n*dx, dy, count*p.xy)
	}
	xx, yy := sum.xx-sum.meanX*sum.meanX/sum.n, sum.yy-sum.meanY*sum.meanY/sum.n
	if !(xx > 0 && yy > 0) {
		return math.NaN()
	}
	return min(max((sum.xy-sum.meanX*sum.meanY/sum.n)/math.Sqrt(xx)/math.Sqrt(yy), -1), 1)
}

// walkCorrelation is Weinberger's estimate at lag 1 from one walk that is not flat.
func walkCorrelation(walk []float64, scale float64) float64 {
	centre, n := mean(walk, scale), float64(len(walk))
	var variance, covariance, previous float64
	for _, x := range walk {
		d := x*scale - centre
		variance, covariance, previous = variance+float64(d*d), covariance+float64(d*previous), d
	}
	return covariance / (n - 1) / (variance / n)
}

func correlationLength(r float64) float64 { return 1 / math.Abs(math.Log(math.Abs(r))) }
