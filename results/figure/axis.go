package figure

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"

	"github.com/peakbench/peakbench/internal/words"
)

// fitAxis fits an axis around some values, with a little room at both ends.
func fitAxis(axis *plot.Axis, label string, log bool, values []float64) {
	axis.Label.Text = words.Printable(label)
	axis.Label.TextStyle.Font = sans(8.5)
	axis.Label.Padding = 3
	axis.Tick.Label.Font = sans(7.5)
	axis.Tick.Length = 3
	axis.Padding = 0
	if len(values) == 0 {
		axis.Min, axis.Max = 0, 1
		axis.Tick.Marker = plot.ConstantTicks{}
		return
	}
	low, high := slices.Min(values), slices.Max(values)
	room := 0.03 * (high - low)
	if room <= 1e-13*math.Abs(high) || room < 1e-150 { // the values are as good as equal
		room = max(0.1*math.Abs(high), 0.1)
	}
	axis.Min, axis.Max = low-room, high+room
	axis.Tick.Marker = plot.TickerFunc(evenTicks)
	if log {
		axis.Tick.Marker = plot.TickerFunc(logTicks)
	}
}

// thinLabels keeps only every second label of a horizontal axis, or every third and so on, until none collide.
func thinLabels(axis *plot.Axis, length vg.Length) {
	const gap = 4
	ticks := axis.Tick.Marker.Ticks(axis.Min, axis.Max)
	collide := func(stride int) bool {
		for i := stride; i < len(ticks); i += stride {
			left, right := ticks[i-stride], ticks[i]
			distance := length * vg.Length(axis.Norm(right.Value)-axis.Norm(left.Value))
			if distance < gap+(axis.Tick.Label.Width(left.Label)+axis.Tick.Label.Width(right.Label))/2 {
				return true
			}
		}
		return false
	}
	stride := 1
	for collide(stride) {
		stride++
	}
	for i := range ticks {
		if i%stride != 0 {
			ticks[i].Label = ""
		}
	}
	axis.Tick.Marker = plot.ConstantTicks(ticks)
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
		ticks = append(ticks, tick(k*step+0)) // adding 0 turns -0 into 0
	}
	return ticks
}

// logTicks labels an axis of logarithms with the numbers themselves.
func logTicks(low, high float64) (ticks []plot.Tick) {
	stride := int((high-low)/7) + 1
	multiples := []float64{1}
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

// tick labels a value without the noise of rounding, and with a short exponent.
func tick(x float64) plot.Tick {
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(x, 'g', 14, 64), 64)
	label := strconv.FormatFloat(rounded, 'g', -1, 64)
	return plot.Tick{Value: x, Label: strings.NewReplacer("e+0", "e", "e+", "e", "e-0", "e-").Replace(label)}
}
