// Package stats has the statistics with which runs are compared.
//
// Ties are the normal case among runs, so everything here is right under ties.
// What is undefined is NaN. No function reorders its arguments.
package stats

import (
	"encoding/json"
	"math"
	"strconv"

	"github.com/peakbench/peakbench/internal/resample"
)

// An Estimate is a value with its 95% interval.
type Estimate struct{ Value, Low, High float64 }

// Point returns an estimate that has no interval.
func Point(value float64) Estimate { return Estimate{value, math.NaN(), math.NaN()} }

// Bootstrap estimates a statistic of independent samples of the given sizes. The
// statistic is told how many times each item counts. A value that is not finite
// gets no interval, since resampling could only repeat it.
func Bootstrap(seed uint64, statistic func(counts [][]int) float64, sizes ...int) Estimate {
	whole := make([][]int, len(sizes))
	for i, size := range sizes {
		whole[i] = resample.Once(size)
	}
	value := statistic(whole)
	if math.IsNaN(value) || math.IsInf(value, 0) {
		return Point(value)
	}
	var values []float64
	for counts := range resample.Counts(seed, sizes...) {
		values = append(values, statistic(counts))
	}
	low, high := resample.Bounds(values)
	return Estimate{value, low, high}
}

// MarshalJSON writes value, low and high as an array. JSON has no number for NaN
// and the infinities, so they are written as strings.
func (e Estimate) MarshalJSON() ([]byte, error) {
	var parts []any
	for _, x := range []float64{e.Value, e.Low, e.High} {
		if math.IsNaN(x) || math.IsInf(x, 0) {
			parts = append(parts, strconv.FormatFloat(x, 'g', -1, 64))
		} else {
			parts = append(parts, x)
		}
	}
	return json.Marshal(parts)
}

// UnmarshalJSON reads what MarshalJSON writes.
func (e *Estimate) UnmarshalJSON(text []byte) error {
	var parts [3]any
	err := json.Unmarshal(text, &parts)
	for i, x := range []*float64{&e.Value, &e.Low, &e.High} {
		if number, ok := parts[i].(float64); ok {
			*x = number
		} else if err == nil {
			word, _ := parts[i].(string)
			*x, err = strconv.ParseFloat(word, 64)
		}
	}
	return err
}
