package table

import (
	"math"
	"slices"

	"github.com/peakbench/peakbench/internal/stats"
)

// estimateOf returns the number in a cell, with its bounds if it has any. It is NaN if there is none.
func estimateOf(cell any) stats.Estimate {
	switch cell := unmarked(cell).(type) {
	case float64:
		return stats.Point(cell)
	case stats.Estimate:
		return cell
	}
	return stats.Point(math.NaN())
}

// distinctDigits returns the significant digits that each row needs in a Distinct column, and zeros for any other.
func (t *Table) distinctDigits(c int) []int {
	digits := make([]int, len(t.Rows))
	if !t.Columns[c].Distinct {
		return digits
	}
	for _, g := range t.groups() {
		var values []float64
		for _, row := range t.Rows[g.start:g.end] {
			values = append(values, round(estimateOf(row[c]).Value, allDigits))
		}
		sorted := slices.Compact(slices.Sorted(slices.Values(values)))
		for i, value := range values {
			// What tells a value from the next smaller and the next larger tells it from all.
			place, _ := slices.BinarySearch(sorted, value)
			neighbours := sorted[max(place-1, 0):min(place+2, len(sorted))]
			digits[g.start+i] = t.cellDigits(t.Rows[g.start+i], c, neighbours)
		}
	}
	return digits
}

// cellDigits returns the fewest digits that tell a cell's value from its neighbours and from
// the rest of its row, and its bounds from each other.
func (t *Table) cellDigits(row []any, c int, neighbours []float64) int {
	cell := estimateOf(row[c])
	var pairs [][2]float64
	addPair := func(x, y float64) {
		if !math.IsNaN(x) && !math.IsNaN(y) && x != y && round(x, allDigits) != round(y, allDigits) {
			pairs = append(pairs, [2]float64{x, y})
		}
	}
	addPair(cell.Low, cell.High)
	for _, neighbour := range neighbours {
		addPair(cell.Value, neighbour)
	}
	for other, column := range t.Columns {
		value := estimateOf(row[other]).Value
		if column.Exact && round(value, allDigits) == round(cell.Value, allDigits) {
			return allDigits // a value that meets its target must not be rounded past it
		}
		if column.Exact || column.Distinct {
			addPair(cell.Value, value)
		}
	}

	digits := usualDigits
	alike := func(pair [2]float64) bool { return round(pair[0], digits) == round(pair[1], digits) }
	for slices.ContainsFunc(pairs, alike) {
		digits++
	}
	return digits
}
