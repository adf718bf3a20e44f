package landscapes

import "math"

// A step's symbol.
const (
	level = iota
	up
	down
)

// information is what the symbols of one walk say.
type information struct {
	steps, levelSteps int
	slopes            int // the symbols left after dropping level ones and merging repeats
	content, basin    float64
	largestStep       float64
}

func informationOf(walk []float64, epsilon float64) information {
	info := information{steps: len(walk) - 1}
	var blocks [3][3]int
	previous, slope := level, level
	for i, x := range walk[1:] {
		change, symbol := x-walk[i], level
		if change > epsilon {
			symbol = up
		}
		if change < -epsilon {
			symbol = down
		}
		if i > 0 {
			blocks[previous][symbol]++
		}
		if previous = symbol; symbol == level {
			info.levelSteps++
		} else if symbol != slope {
			slope = symbol
			info.slopes++
		}
		info.largestStep = max(info.largestStep, math.Abs(change))
	}

	for p, row := range blocks {
		for q, count := range row {
			if count == 0 {
				continue
			}
			share := float64(count) / float64(info.steps-1)
			if entropy := share * math.Log(1/share); p == q {
				info.basin += entropy / math.Log(3)
			} else {
				info.content += entropy / math.Log(6)
			}
		}
	}
	return info
}
