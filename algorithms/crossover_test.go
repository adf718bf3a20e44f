package algorithms

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/peakbench/peakbench/functions"
	"github.com/peakbench/peakbench/internal/draw"
)

func TestOnePointCrossover(t *testing.T) {
	space := &functions.Space{Bits: 70, Bounds: functions.Box(3, 0, 1)}
	parents, children := space.NewBatch(2), space.NewBatch(1000)
	c := newCrossover(space, 1000)
	parents.At(1).Set(functions.Genome{Bits: functions.Bits{math.MaxUint64, 63}, Reals: []float64{1, 1, 1}})
	c.parents = slices.Repeat([]int{0, 1}, 1000)
	c.onePoint(draw.New(1))
	c.mix(children, parents)
	cuts := map[int]bool{}
	for i := range children.Len() {
		child := children.At(i)
		genes := strings.NewReplacer("[", "", "]", "", " ", "").Replace(fmt.Sprint(child.Reals)) + child.Bits.Format(70)
		cuts[strings.Index(genes, "1")] = true
		if strings.Contains(genes, "10") {
			t.Fatalf("%s has more than one cut", genes)
		}
	}
	if len(cuts) != 72 || cuts[0] || cuts[-1] {
		t.Errorf("the cuts are %v, want 1 to 72", cuts)
	}
}
