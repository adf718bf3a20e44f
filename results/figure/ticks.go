package figure

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/peakbench/peakbench/internal/numeral"
	"github.com/peakbench/peakbench/internal/words"
)

// A tick is a place on an axis, with the lines of its label if it has one.
type tick struct {
	place float64
	label []string
}

// evenValues returns from three to seven multiples of 1, 2 or 5.
func evenValues(low, high float64) (values []float64) {
	step := math.Pow10(int(math.Floor(math.Log10((high - low) / 7))))
	for _, factor := range []float64{2, 2.5, 2} {
		if (high-low)/step > 7 {
			step *= factor
		}
	}
	for k := math.Ceil(low / step); k*step <= high; k++ {
		values = append(values, k*step+0) // adding 0 turns -0 into 0
	}
	return values
}

func evenTicks(low, high float64) (ticks []tick) {
	for _, value := range evenValues(low, high) {
		ticks = append(ticks, tick{value, []string{Number(value, tickDigits)}})
	}
	return ticks
}

// logTicks labels an axis of logarithms with the numbers themselves.
func logTicks(low, high float64) (ticks []tick) {
	var values []float64
	if high-low < 0.7 { // within a factor of 5, which may hold just one round power
		values = evenValues(math.Pow(10, low), math.Pow(10, high))
	} else {
		values = roundPowers(low, high)
	}
	values = slices.DeleteFunc(values, func(v float64) bool { return !(math.Log10(v) >= low && math.Log10(v) <= high) })

	asPowers := high-low >= fewDecades && (low < -3 || high >= 4)
	for _, value := range values {
		label := Number(value, tickDigits)
		if asPowers {
			label = "10" + words.Superscript(int(math.Round(math.Log10(value))))
		}
		ticks = append(ticks, tick{math.Log10(value), []string{label}})
	}
	return ticks
}

// An axis of fewer decades than fewDecades has ticks at twice and five times a power of ten too.
const fewDecades = 2.2

func roundPowers(low, high float64) (values []float64) {
	stride := int((high-low)/8) + 1
	multiples := []float64{1}
	if high-low < fewDecades {
		multiples = []float64{1, 2, 5}
	}
	for power := int(math.Floor(low)); float64(power) <= high; power++ {
		for _, multiple := range multiples {
			if power%stride == 0 {
				values = append(values, multiple*math.Pow10(power))
			}
		}
	}
	return values
}

// tickDigits leaves out only the noise of rounding.
const tickDigits = 14

// Number writes a number to some significant digits as a journal does, such as 12,500 or −2.5×10⁻⁸.
func Number(x float64, digits int) string {
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(x, 'e', digits-1, 64), 64)
	n := numeral.Of(strconv.FormatFloat(rounded, 'e', -1, 64))
	if n.Power >= -4 && n.Power <= 6 {
		n = numeral.Of(strconv.FormatFloat(rounded, 'f', -1, 64)).Grouped()
	}
	n.Negative = x < 0 // never −0
	text := numeral.Typeset().Spell(n)
	if n.Digits == "1" {
		return strings.Replace(text, "1×", "", 1)
	}
	return text
}
