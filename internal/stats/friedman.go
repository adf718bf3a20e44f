package stats

import (
	"cmp"
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat/distuv"
)

// Friedman returns Friedman's statistic (1937), corrected for ties, and its p-value for
// the hypothesis that no column of the scores tends to rank above another. Demšar (2006)
// recommends it, with a row for each task and a column for each algorithm.
func Friedman(scores [][]float64) (chiSquared, p float64) {
	if len(scores) < 2 || len(scores[0]) < 2 {
		return math.NaN(), math.NaN()
	}
	k := float64(len(scores[0]))
	sums := make([]float64, len(scores[0]))
	squares := 0.0
	for _, row := range scores {
		ranks := Ranks(row, cmp.Compare)
		floats.AddConst(-(k+1)/2, ranks)
		floats.Add(sums, ranks)
		squares += floats.Dot(ranks, ranks)
	}
	if squares == 0 {
		return 0, 1
	}
	// Without ties, squares is n(k³-k)/12, which gives the usual formula.
	chiSquared = (k - 1) * floats.Dot(sums, sums) / squares
	return chiSquared, distuv.ChiSquared{K: k - 1}.Survival(chiSquared)
}

// SignedRank returns the two-sided p-value of Wilcoxon's signed-rank test (1945) for the
// hypothesis that differences are symmetric about 0, and whether the positive ones weigh
// more. Zeros are left out.
func SignedRank(differences []float64) (p float64, above bool) {
	var sizes, signs []float64
	for _, d := range differences {
		if d != 0 {
			sizes = append(sizes, math.Abs(d))
			signs = append(signs, math.Copysign(1, d))
		}
	}
	// Each rank joins the sum of the positive ones or not: a draw from itself and 0.
	var blocks []rankedBlock
	positive := 0
	for i, rank := range Ranks(sizes, cmp.Compare) {
		blocks = append(blocks, rankedBlock{[]int{0, int(2 * rank)}, 1})
		if signs[i] > 0 {
			positive += int(2 * rank)
		}
	}
	return new(RankTest).p(blocks, positive)
}
