package report

import (
	"fmt"
	"strings"
	"testing"

	"github.com/peakbench/peakbench/internal/tabletest"
	"github.com/peakbench/peakbench/results/analysis"
	"github.com/peakbench/peakbench/results/internal/studytest"
	"github.com/peakbench/peakbench/results/record"
	"github.com/peakbench/peakbench/results/table"
)

// ablation has a part that helps on every task with n = 5, and hurts on those with n = 2.
func ablation(sizes ...int) *analysis.Analysis {
	s := studytest.New()
	for _, name := range []string{"es:part=1", "es:part=0", "other"} {
		s.Algorithms = append(s.Algorithms, record.Algorithm{Identity: studytest.Variant(name)})
	}
	for _, n := range sizes {
		for f := range 8 {
			task := studytest.VariantTask(fmt.Sprintf("t:f=%d,n=%d", f, n))
			studytest.Add(s, task, reaching(4, float64(n), 5), reaching(4, 3, 5), reaching(4, 9, 5))
		}
	}
	return analysis.New(s)
}

func TestSettingsAreRankedAmongThemselves(t *testing.T) {
	// Eight wins of eight have the two-sided p of 2/2⁸.
	for want, a := range map[string]*analysis.Analysis{
		`best setting is es:part=1\. It ranks first, and is better than every other \(p <= 0\.00781\)`: ablation(5),
		`best setting is es:part=0\. It ranks first, and is better`:                                    ablation(2),
		`best setting is es:part=1\. It ranks first, but cannot be told from es:part=0\.`:              ablation(2, 5, 6),
		`No setting is the best`: ablation(2, 5),
	} {
		made, err := By(a, "settings", "part")
		if err != nil || len(made.Rows) != 2 {
			t.Fatalf("got %d settings and the error %v", len(made.Rows), err)
		}
		wantLines(t, printed(t, table.Text, made), want)
	}
}

func TestRanksForEachDimensionShowWhereAPartHelps(t *testing.T) {
	made, err := By(ablation(2, 5), "ranks", "n")
	if err != nil {
		t.Fatal(err)
	}
	wantLines(t, printed(t, table.CSV, made),
		`^n = 2,es:part=0,2,`, `^n = 2,es:part=1,3,`, `^n = 5,es:part=1,2,`, `^n = 5,es:part=0,3,`)
	if _, err := By(ablation(2, 5), "ranks", "n", "part"); err == nil || !strings.Contains(err.Error(), "one parameter") {
		t.Errorf("two parameters give %v", err)
	}
	if _, err := By(ablation(2, 5), "ranks", "part"); err == nil {
		t.Error("the tasks were split by a parameter of the algorithms")
	}
}

func TestRanksByAParameterCountFeasibleRunsIfSomePartHasConstraints(t *testing.T) {
	for _, constrained := range []int{2, 5} {
		a := ablation(2, 5)
		for _, c := range a.Contests {
			if c.Task.Bits == constrained {
				c.Task.Constraints = 1
			}
		}
		for name, column := range map[string]string{"ranks": "feasible", "rank_tests": "b_feasible"} {
			made, err := By(a, name, "n")
			if err != nil || len(made.Rows) != 6 {
				t.Fatalf("got %d rows of %s and the error %v", len(made.Rows), name, err)
			}
			for _, row := range tabletest.Rows(t, made) {
				if row[column] != 8*4 {
					t.Errorf("with constraints at n = %d, %s has the row %v", constrained, name, row)
				}
			}
		}
	}
}
