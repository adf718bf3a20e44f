package stats

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/combin"
	"gonum.org/v1/gonum/stat/distuv"
)

// Alpha is the level of every test.
const Alpha = 0.05

const exactUpTo = 20

// MannWhitney returns the two-sided p-value for the hypothesis that two samples come
// from one distribution. It is exact for up to 20 values in all.
func MannWhitney(a, b []float64) float64 {
	if len(a) == 0 || len(b) == 0 {
		return math.NaN()
	}
	ranks := Ranks(slices.Concat(a, b), cmp.Compare)
	if len(ranks) <= exactUpTo {
		return exactP(ranks, len(a))
	}
	return normalP(ranks, len(a))
}

// deviation returns how far a sum of n ranks lies from its mean.
func deviation(sum float64, n, total int) float64 { return math.Abs(sum - float64(n*(total+1))/2) }

// exactP counts the ways to choose n of the ranks that deviate as much as the first n.
func exactP(ranks []float64, n int) float64 {
	total := len(ranks)
	// ways[k][s] counts the choices of k ranks whose sum is s/2.
	ways := make([][]float64, n+1)
	for k := range ways {
		ways[k] = make([]float64, total*(total+1)+1)
	}
	ways[0][0] = 1
	for _, rank := range ranks {
		for k := n; k > 0; k-- {
			shifted := ways[k][int(2*rank):]
			floats.Add(shifted, ways[k-1][:len(shifted)])
		}
	}
	observed, extreme := deviation(floats.Sum(ranks[:n]), n, total), 0.0
	for s, count := range ways[n] {
		if deviation(float64(s)/2, n, total) >= observed {
			extreme += count
		}
	}
	return extreme / floats.Sum(ways[n])
}

// normalP is the normal approximation, corrected for ties and for continuity.
func normalP(ranks []float64, n int) float64 {
	total := len(ranks)
	distance := deviation(floats.Sum(ranks[:n]), n, total) - 0.5
	if distance <= 0 {
		return 1
	}
	variance := stat.Variance(ranks, nil) * float64(n*(total-n)) / float64(total)
	return 2 * distuv.UnitNormal.CDF(-distance/math.Sqrt(variance))
}

// LeastP returns the p-value of samples of these sizes that lie wholly apart.
func LeastP(n, m int) float64 {
	ways := math.Exp(combin.LogGeneralizedBinomial(float64(n+m), float64(n)))
	if n == m {
		return min(2/ways, 1)
	}
	return 1 / ways
}

// Holm corrects p-values for being tested together. A NaN is no test, and stays.
func Holm(p []float64) []float64 {
	var order []int
	for i, x := range p {
		if !math.IsNaN(x) {
			order = append(order, i)
		}
	}
	slices.SortFunc(order, func(i, j int) int { return cmp.Compare(p[i], p[j]) })
	corrected, floor := slices.Clone(p), 0.0
	for rank, i := range order {
		floor = max(floor, min(float64(len(order)-rank)*p[i], 1))
		corrected[i] = floor
	}
	return corrected
}
