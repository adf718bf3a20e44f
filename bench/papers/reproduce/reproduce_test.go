package reproduce

import (
	"math"
	"slices"
	"testing"

	"github.com/peakbench/peakbench/bench"
	"github.com/peakbench/peakbench/internal/stats"
	"github.com/peakbench/peakbench/internal/tabletest"
	"github.com/peakbench/peakbench/results/table"
)

// The expected values are those of an independent pilot program, or closed forms.
func TestSourcesAtASmallSize(t *testing.T) {
	if testing.Short() {
		t.Skip("runs every reproduction")
	}
	type cell struct {
		table           string
		row             int
		column          string
		want, tolerance float64
	}
	sizes := map[string]int{"ventresca": 20, "hinton-nowlan": 6, "imada": 20}
	cells := map[string][]cell{
		"ventresca": {
			{"cells", 2, "ours", 0.921, 0.03}, {"cells", 5, "ours", 0.618, 0.02}, {"cells", 63, "paper", 9.302, 0},
		},
		"hinton-nowlan": {
			{"milestones", 0, "mean", 13.2, 7}, {"milestones", 1, "mean", 0.235, 0.035},
			{"milestones", 2, "mean", 0.1, 0.045},
			{"alleles", 0, "wrong", 0.25, 0.01}, {"alleles", 8, "wrong", 0.5, 0.05},
		},
		"imada": {
			{"downhill", 1, "ca3_full", 1, 0.01}, {"downhill", 3, "ca3_full", 0.5, 0.15},
			{"downhill", 4, "ca3_full", 0, 0.03},
			{"downhill", 2, "ca3_small", 0.52, 0.15}, {"downhill", 5, "hopfield_full", 0.71, 0.12},
			{"summary", 0, "best_median", 0, 0}, {"capacity", 0, "perfect", 1, 0}, {"islands", 3, "grid", 128.5, 50},
		},
	}
	for _, source := range Sources() {
		t.Run(source.Name, func(t *testing.T) {
			dir := t.TempDir()
			findings, err := source.Run(t.Context(), bench.Harness{Dir: dir}, 1, sizes[source.Name])
			if err != nil {
				t.Fatal(err)
			}
			if drawn, err := findings.Save(dir, "svg"); err != nil || len(drawn) < 2 {
				t.Errorf("drew %v: %v", drawn, err)
			}
			hasName := func(t table.Table, name string) bool { return t.Name == name }
			if !slices.EqualFunc(findings.Tables, source.Tables, hasName) {
				t.Fatalf("the tables are not %v", source.Tables)
			}
			for _, c := range cells[source.Name] {
				got := tabletest.Rows(t, findings.Tables[slices.Index(source.Tables, c.table)])[c.row][c.column]
				if e, ok := got.(stats.Estimate); ok {
					got = e.Value
				}
				if !(math.Abs(got.(float64)-c.want) <= c.tolerance) {
					t.Errorf("%+v: got %v", c, got)
				}
			}
		})
	}
}
