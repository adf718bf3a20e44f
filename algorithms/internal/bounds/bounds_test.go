package bounds

import (
	"math"
	"testing"

	"github.com/peakbench/peakbench/functions"
)

// On [0, 100] the margins are 3, so the vertices are at -3 and 103, and the period is 212.
func TestTransformHasItsClosedForm(t *testing.T) {
	transform := New(&functions.Space{Bounds: []functions.Range{{Low: 7, High: 7}, {Low: 0, High: 100}}})
	for x, want := range map[float64]float64{
		50: 50, 3: 3, 0: 0.75, -3: 0, -6: 0.75, -16: 10, 100: 99.25, 103: 100, 116: 90, 262: 50, -162: 50,
	} {
		reals := make([]float64, 2)
		transform.ToGenome(reals, []float64{x})
		if reals[0] != 7 || math.Abs(reals[1]-want) > 1e-12 {
			t.Errorf("%v maps to %v, want 7 and %v", x, reals, want)
		}
		folded, mirrored := transform.Fold(0, x)
		if back := transform.ToPoint(reals)[0]; math.Abs(back-folded) > 1e-12 {
			t.Errorf("%v folds to %v, but its genome maps back to %v", x, folded, back)
		}
		if mirrored != (x == -6 || x == -16 || x == 116) {
			t.Errorf("%v: mirrored is %v", x, mirrored)
		}
	}
}

func TestEveryPointMapsIntoTheSpace(t *testing.T) {
	const huge = math.MaxFloat64
	for _, r := range []functions.Range{
		{Low: 0, High: huge}, {Low: -huge / 2, High: huge / 2}, {Low: -huge, High: -huge / 2},
		{Low: 1, High: math.Nextafter(1, 2)}, {Low: 0, High: 5e-324},
	} {
		for _, torus := range []bool{false, true} {
			space := &functions.Space{Bounds: []functions.Range{r}, Torus: torus}
			for _, x := range []float64{math.Inf(-1), -huge, -1, 0, 1, 1e300, huge, math.Inf(1)} {
				genomes := space.NewBatch(1)
				New(space).ToGenome(genomes.Reals(), []float64{x})
				if err := space.Check(genomes); err != nil {
					t.Errorf("%v, torus %v, at %v: %v", r, torus, x, err)
				}
			}
		}
	}
}
