package landscapes

import "math"

// The symbols of steps.
const (
	neutral = iota
	up
	down
	missing // the step lacks a value at one end
)

// information is what the symbols of one walk say, after Vassilev, Fogarty and Miller (2000).
type information struct {
	steps, neutralSteps int // of those that are not missing
	blocks              int // pairs of consecutive steps
	slopes              int // the symbols left after dropping neutral ones and merging repeats
	content, basin      float64
	flat                bool // no step changes fitness at all
	// The largest change of fitness in a step, and the sum of all, in absolute and scaled values.
	largestStep, distance float64
}

// informationOf reads a walk, with NaN for genomes that have no value.
func informationOf(walk []float64, epsilon, scale float64) information {
	info := information{flat: true}
	var blocks [missing + 1][missing + 1]int
	previous, slope := missing, neutral
	for i, x := range walk[1:] {
		symbol := symbolOf(x-walk[i], epsilon)
		blocks[previous][symbol]++
		previous = symbol
		if symbol == missing {
			continue
		}
		info.steps++
		if symbol == neutral {
			info.neutralSteps++
		} else if symbol != slope {
			slope = symbol
			info.slopes++
		}
		info.flat = info.flat && x == walk[i]
		change := math.Abs(float64(x*scale) - float64(walk[i]*scale))
		info.largestStep = max(info.largestStep, change)
		info.distance += change
	}

	for _, row := range blocks[:missing] {
		info.blocks += row[neutral] + row[up] + row[down]
	}
	for p, row := range blocks[:missing] {
		for q, count := range row[:missing] {
			if count == 0 {
				continue
			}
			share := float64(count) / float64(info.blocks)
			entropy := share * math.Log(1/share)
			// The base of each logarithm is the number of kinds of block: 3 of equal symbols, and 6 of unequal ones.
			if p == q {
				info.basin += entropy / math.Log(3)
			} else {
				info.content += entropy / math.Log(6)
			}
		}
	}
	return info
}

func symbolOf(change, epsilon float64) int {
	switch {
	case math.IsNaN(change):
		return missing
	case change > epsilon:
		return up
	case change < -epsilon:
		return down
	}
	return neutral
}
