package figure

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"gonum.org/v1/plot"
)

// scale fits an axis around some values, with a little room at both ends.
func scale(axis *plot.Axis, label string, log bool, values []float64) {
	axis.Label.Text, axis.Label.TextStyle.Font, axis.Tick.Label.Font = label, sans(8.5), sans(7.5)
	axis.Label.Padding, axis.Tick.Length, axis.Padding = 3, 3, 0
	if len(values) == 0 {
		axis.Min, axis.Max, axis.Tick.Marker = 0, 1, plot.ConstantTicks{}
		return
	}
	low, high := slices.Min(values), slices.Max(values)
	room := 0.03 * (high - low)
	if room <= 1e-10*math.Abs(high) || room < 1e-150 {
		room = max(0.1*math.Abs(high), 0.1)
	}
	axis.Min, axis.Max, axis.Tick.Marker = low-room, high+room, plot.TickerFunc(evenTicks)
	if log {
		axis.Tick.Marker = plot.TickerFunc(logTicks)
	}
}

// evenTicks puts from three to seven ticks at multiples of 1, 2 or 5.
func evenTicks(low, high float64) (ticks []plot.Tick) {
	step := math.Pow10(int(math.Floor(math.Log10((high - low) / 7))))
	for _, factor := range []float64{2, 2.5, 2} {
		if (high-low)/step > 7 {
			step *= factor
		}
	}
	for k := math.Ceil(low / step); k*step <= high; k++ {
		ticks = append(ticks, tick(k*step+0))
	}
	return ticks
}

// logTicks labels an axis of logarithms with the numbers themselves.
func logTicks(low, high float64) (ticks []plot.Tick) {
	multiples, stride := []float64{1}, int((high-low)/7)+1
	if high-low < 2.2 {
		multiples = []float64{1, 2, 5}
	}
	for power := int(math.Floor(low)); float64(power) <= high; power++ {
		for _, multiple := range multiples {
			if power%stride == 0 {
				ticks = append(ticks, tick(multiple*math.Pow10(power)))
			}
		}
	}
	if high-low < 0.7 && high < 300 && low > -300 {
		ticks = evenTicks(math.Pow(10, low), math.Pow(10, high))
	}
	for i := range ticks {
		ticks[i].Value = math.Log10(ticks[i].Value)
	}
	return slices.DeleteFunc(ticks, func(t plot.Tick) bool { return t.Value < low || t.Value > high })
}

func tick(x float64) plot.Tick {
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(x, 'g', 13, 64), 64)
	label := strconv.FormatFloat(rounded, 'g', -1, 64)
	return plot.Tick{Value: x, Label: strings.NewReplacer("e+0", "e", "e+", "e", "e-0", "e-").Replace(label)}
}
