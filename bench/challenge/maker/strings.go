package main

import (
	"slices"

	"github.com/peakbench/peakbench/bench/challenge/internal/cover"
)

// coverStrings starts with a linear code whose balls are disjoint, so that no query
// is wasted. The rest are greedy, each from the coset of the code that has most to add.
func coverStrings(r request) []uint32 {
	code := lexicode(r.Bits, 2*r.Radius+1)
	ball := cover.Ball(r.Bits, r.Radius)
	covered := make([]bool, 1<<r.Bits)
	gain := slices.Repeat([]int16{int16(len(ball))}, len(covered)) // the targets that each string would add

	var list []uint32
	for len(list) < r.Points {
		// While whole cosets are taken, the strings of one coset all have the same gain.
		leader := uint32(slices.Index(gain, slices.Max(gain)))
		coset := slices.Clone(code)
		for len(coset) > 0 && len(list) < r.Points {
			best := slices.MaxFunc(coset, func(a, b uint32) int { return int(gain[a^leader] - gain[b^leader]) })
			coset = slices.DeleteFunc(coset, func(word uint32) bool { return word == best })
			list = append(list, best^leader)
			for _, offset := range ball {
				if target := best ^ leader ^ offset; !covered[target] {
					covered[target] = true
					for _, back := range ball {
						gain[target^back]--
					}
				}
			}
		}
	}
	return list
}

// lexicode returns the lexicographic code: it takes each string in turn that is far enough from those taken.
func lexicode(bits, distance int) (code []uint32) {
	near := make([]bool, 1<<bits)
	ball := cover.Ball(bits, distance-1)
	for word := range uint32(len(near)) {
		if !near[word] {
			code = append(code, word)
			for _, offset := range ball {
				near[word^offset] = true
			}
		}
	}
	return code
}
