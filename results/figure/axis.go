package figure

import (
	"math"
	"slices"

	"gonum.org/v1/plot/vg"
)

// An axis maps places from low to high onto a length. On a logarithmic axis, a place is the
// logarithm of a value.
type axis struct {
	low, high float64
	log       bool
	ticks     []tick
}

// placeOf returns a value's place on a linear or logarithmic axis, and whether an axis can reach it.
// The limits leave room for an axis's margins and ticks before a float64 overflows.
func placeOf(value float64, log bool) (place float64, finite bool) {
	if log {
		place = math.Log10(value)
		return place, math.Abs(place) < 300
	}
	return value, math.Abs(value) < 1e150
}

// fitAxis returns an axis around some places, with a share of its length as room at each end.
func fitAxis(places []float64, log bool, margin float64) axis {
	if len(places) == 0 {
		return axis{high: 1, log: log}
	}
	low, high := slices.Min(places), slices.Max(places)
	room := margin * (high - low)
	size := math.Abs(high)
	if log {
		size++ // the values themselves have only so many digits
	}
	if room <= 1e-13*size || room < 1e-150 { // the places are as good as equal
		room = max(0.1*math.Abs(high), 0.1)
		if log {
			room = 0.1
		}
	}
	a := axis{low: low - room, high: high + room, log: log}
	if log {
		a.ticks = logTicks(a.low, a.high)
	} else {
		a.ticks = evenTicks(a.low, a.high)
	}
	return a
}

// categoryAxis gives each name an equal part of the axis, and wraps it to a width.
func categoryAxis(t typesetter, names []string, width vg.Length, mostLines int) axis {
	a := axis{low: -0.5, high: float64(max(len(names), 1)) - 0.5}
	for i, name := range names {
		a.ticks = append(a.ticks, tick{float64(i), t.wrap(name, smallSize, width, mostLines)})
	}
	return a
}

// share returns how far along the axis a place is, from 0 to 1.
func (a axis) share(place float64) vg.Length { return vg.Length((place - a.low) / (a.high - a.low)) }

// widestLabel returns the width of the ticks' labels.
func (a axis) widestLabel(t typesetter) (width vg.Length) {
	for _, tick := range a.ticks {
		width = max(width, t.widest(tick.label))
	}
	return width
}

// tallestLabel returns the height of the ticks' labels.
func (a axis) tallestLabel() (height vg.Length) {
	for _, tick := range a.ticks {
		height = max(height, textHeight(len(tick.label), smallSize))
	}
	return height
}

// An extent returns the room that a label takes along its axis.
type extent func(label []string) vg.Length

// across is the extent of a label that is written across its axis.
func across(label []string) vg.Length { return textHeight(len(label), smallSize) }

// along is the extent of a label that is written along its axis, with a space to the next.
func (t typesetter) along(label []string) vg.Length { return t.widest(label) + 4 }

// stride returns 1 if all labels fit along a length, 2 if every second does, and so on.
func (a axis) stride(length vg.Length, room extent) int {
	collide := func(stride int) bool {
		for i := stride; i < len(a.ticks); i += stride {
			before, after := a.ticks[i-stride], a.ticks[i]
			distance := length * (a.share(after.place) - a.share(before.place))
			if distance < (room(before.label)+room(after.label))/2 {
				return true
			}
		}
		return false
	}
	stride := 1
	for collide(stride) {
		stride++
	}
	return stride
}

// thinLabels drops labels until none collide.
func (a axis) thinLabels(length vg.Length, room extent) {
	stride := a.stride(length, room)
	for i := range a.ticks {
		if i%stride != 0 {
			a.ticks[i].label = nil
		}
	}
}
