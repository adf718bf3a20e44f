package landscapes

import (
	"math"
	"slices"

	"github.com/peakbench/peakbench/internal/stats"
)

// pairs summarises pairs of values that lie some lag apart.
type pairs struct {
	n, meanX, meanY float64
	xx, yy, xy      float64 // sums of products about the means
}

// pairsOf summarises the pairs of one walk in which neither value is NaN.
func pairsOf(walk []float64, lag int, u units) pairs {
	if lag >= len(walk) {
		return pairs{}
	}
	xs, ys := walk[:len(walk)-lag], walk[lag:]

	// Sums about the first pair are exact for equal values, so a flat walk has no variance at all.
	var p pairs
	var sumX, sumY float64
	for i := range xs {
		x, y := u.of(xs[i]), u.of(ys[i])
		if math.IsNaN(x + y) {
			continue
		}
		if p.n == 0 {
			p.meanX, p.meanY = x, y
		}
		p.n++
		sumX += x - p.meanX
		sumY += y - p.meanY
	}
	if p.n == 0 {
		return p
	}
	p.meanX += sumX / p.n
	p.meanY += sumY / p.n

	for i := range xs {
		dx, dy := u.of(xs[i])-p.meanX, u.of(ys[i])-p.meanY
		if !math.IsNaN(dx + dy) {
			p.xx += float64(dx * dx)
			p.yy += float64(dy * dy)
			p.xy += float64(dx * dy)
		}
	}
	return p
}

// merge pools two sets of pairs, by the formula of Chan, Golub and LeVeque (1979).
func (p pairs) merge(q pairs) pairs {
	if p.n == 0 {
		return q
	}
	n := p.n + q.n
	dx, dy := q.meanX-p.meanX, q.meanY-p.meanY
	weight := p.n * q.n / n
	return pairs{
		n:     n,
		meanX: math.FMA(dx, q.n/n, p.meanX),
		meanY: math.FMA(dy, q.n/n, p.meanY),
		xx:    math.FMA(weight*dx, dx, p.xx+q.xx),
		yy:    math.FMA(weight*dy, dy, p.yy+q.yy),
		xy:    math.FMA(weight*dx, dy, p.xy+q.xy),
	}
}

// correlation is Pearson's. It is NaN without variance.
func (p pairs) correlation() float64 {
	if p.xx == 0 || p.yy == 0 {
		return math.NaN()
	}
	return min(max(p.xy/math.Sqrt(p.xx)/math.Sqrt(p.yy), -1), 1)
}

// pooledCorrelation estimates the correlation of the pairs of all walks together. Its
// interval is the jackknife's, on Fisher's z.
func pooledCorrelation(walks []pairs) stats.Estimate {
	walks = slices.DeleteFunc(slices.Clone(walks), func(p pairs) bool { return p.n == 0 })
	// Merging the walks before and after each, unlike subtracting it from the whole,
	// keeps the digits of the others when one walk has most of the variance.
	from := make([]pairs, len(walks)+1)
	for i, p := range slices.Backward(walks) {
		from[i] = from[i+1].merge(p)
	}
	var before pairs
	leftOut := make([]float64, len(walks))
	for i, p := range walks {
		leftOut[i] = math.Atanh(before.merge(from[i+1]).correlation())
		before = before.merge(p)
	}

	r := from[0].correlation()
	z := math.Atanh(r)
	margin := jackknife(leftOut).margin()
	// Few walks understate the variance between walks, and so the correlation. The
	// interval holds both z and the jackknife's correction of it.
	n, mean := meanOf(leftOut, units{scale: 1})
	corrected := math.FMA(n-1, z-mean, z)
	return stats.Estimate{
		Value: r,
		Low:   math.Tanh(min(z, corrected) - margin),
		High:  math.Tanh(max(z, corrected) + margin),
	}
}

// correlationLength turns a correlation r at lag 1 into -1/ln|r|.
func correlationLength(r stats.Estimate) stats.Estimate {
	length := func(r float64) float64 { return 1 / math.Abs(math.Log(math.Abs(r))) }
	low, high := length(r.Low), length(r.High)
	e := stats.Estimate{Value: length(r.Value), Low: min(low, high), High: max(low, high)}
	if r.Low < 0 && r.High > 0 {
		e.Low = 0
	}
	return e
}

// walkCorrelation is Weinberger's estimate at lag 1, from one walk that is not flat. It
// skips values that are NaN.
func walkCorrelation(walk []float64, u units) float64 {
	values, mean := meanOf(walk, u)
	var steps, squares, products float64
	previous := math.NaN()
	for _, x := range walk {
		deviation := u.of(x) - mean
		if !math.IsNaN(deviation) {
			squares += float64(deviation * deviation)
		}
		if product := float64(deviation * previous); !math.IsNaN(product) {
			products += product
			steps++
		}
		previous = deviation
	}
	return products / steps / (squares / values)
}

// meanOf returns the number of a walk's values that are not NaN, and their mean.
func meanOf(walk []float64, u units) (n, mean float64) {
	sum := 0.0
	for _, x := range walk {
		if !math.IsNaN(x) {
			sum += u.of(x)
			n++
		}
	}
	return n, sum / n
}
