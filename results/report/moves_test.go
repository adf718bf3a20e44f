package report

import (
	"fmt"
	"testing"

	"github.com/peakbench/peakbench/internal/measures"
	"github.com/peakbench/peakbench/internal/stats"
	"github.com/peakbench/peakbench/internal/tabletest"
	"github.com/peakbench/peakbench/results/analysis"
	"github.com/peakbench/peakbench/results/internal/studytest"
	"github.com/peakbench/peakbench/results/record"
)

// studyOfMoves has walks that favour reverse. Every algorithm reaches the given fitness with swap, insert and reverse.
func studyOfMoves(walks int, fitness ...float64) *record.Study {
	s := studytest.New("climb", "ga", "random")
	for i, move := range []string{"swap", "insert", "reverse"} {
		task := studytest.VariantTask("t:move=" + move + ",n=9")
		task.Move, task.AlikeInstances = move, false
		runs := studytest.Times(10, studytest.Reaching(fitness[i], 5))
		studytest.Add(s, task, runs, runs, runs)
		r := map[string]stats.Estimate{measures.Autocorrelation: stats.Point(0.7 + float64(i)/10)}
		s.Landscapes = append(s.Landscapes, record.Landscape{Task: task.ID, Walks: walks, Measures: r})
	}
	return s
}

func TestAForecastMoveMustBeatEveryOther(t *testing.T) {
	otherBudget := studyOfMoves(100, 3, 1, 2)
	otherBudget.Tasks[0].Budget++
	for _, c := range []struct {
		study *record.Study
		want  string // the forecast, the winner and held
	}{
		{studyOfMoves(100, 1, 2, 3), "reverse reverse true"},
		{studyOfMoves(100, 3, 1, 2), "reverse swap false"},
		{studyOfMoves(100, 3, 3, 2), "reverse <nil> false"},
		{studyOfMoves(100, 1, 3, 3), "reverse <nil> <nil>"},
		{studyOfMoves(99, 1, 2, 3), "<nil> reverse <nil>"},
		{otherBudget, "reverse reverse true"},
	} {
		rows := tabletest.Rows(t, moves(analysis.New(c.study).Contests))
		if len(rows) != 2 {
			t.Fatalf("got %v, want rows for climb and ga", rows)
		}
		climb, ga := rows[0], rows[1]
		if got := fmt.Sprintf("%v %v %v", climb["forecast"], climb["winner"], climb["held"]); got != c.want {
			t.Errorf("got %s, want %s", got, c.want)
		}
		if climb["task"] != "t:n=9" || ga["forecast"] != nil || ga["held"] != nil || ga["winner"] != climb["winner"] {
			t.Errorf("got %v", rows)
		}
	}
}
