package pbo

import "math/bits"

// linear is f3: Σ (i+1) y_i.
func linear() problem {
	g := func(y bitString) float64 {
		sum := 0
		for w, word := range y {
			for ; word != 0; word &= word - 1 {
				sum += 64*w + bits.TrailingZeros64(word) + 1
			}
		}
		return float64(sum)
	}
	return problem{
		build:   func(int) formula { return g },
		optimum: func(n int) float64 { return float64(n * (n + 1) / 2) },
	}
}
