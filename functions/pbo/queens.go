package pbo

import (
	"bytes"
	"math/bits"
)

// queens is f23: the queens on a board of side l, less l for each queen after the first
// on any row, column or diagonal.
func queens() problem {
	build := func(n int) formula {
		l := side(n)
		// A cell lies on a row, a column and two diagonals. Each kind of line has 2l numbers.
		lines := make([][4]int, n)
		for i := range lines {
			row, column := i/l, i%l
			lines[i] = [4]int{row, 2*l + column, 4*l + row + column, 7*l + row - column}
		}
		occupied := make([]uint8, 8*l)
		return func(y bitString) float64 {
			clear(occupied)
			count := 0
			for w, word := range y {
				for ; word != 0; word &= word - 1 {
					on := &lines[64*w+bits.TrailingZeros64(word)]
					occupied[on[0]], occupied[on[1]], occupied[on[2]], occupied[on[3]] = 1, 1, 1, 1
					count++
				}
			}
			excess := 4*count - bytes.Count(occupied, []byte{1})
			return float64(count - l*excess)
		}
	}
	optimum := func(n int) float64 {
		l := side(n)
		if l < 4 { // too small for a queen on every row
			return float64(l - 1)
		}
		return float64(l)
	}
	return problem{build: build, optimum: optimum, onGrid: true}
}
