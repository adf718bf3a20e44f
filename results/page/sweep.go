package page

import (
	"slices"
	"strings"

	"github.com/peakbench/peakbench/results/analysis"
	"github.com/peakbench/peakbench/results/figure"
	"github.com/peakbench/peakbench/results/internal/say"
	"github.com/peakbench/peakbench/results/internal/sweep"
	"github.com/peakbench/peakbench/results/report"
)

// A sweepSection is the part of the page that shows the results by some parameters.
type sweepSection struct {
	Title           string
	Figures, Folded []Illustration
	// Omitted counts the figures for which the page has no room.
	Omitted int
	Table   block
}

// usualParameters returns the one or two that a study's algorithms vary, or else the
// tasks' dimension or their only parameter that varies. It returns nil if there is no such choice.
func usualParameters(a *analysis.Analysis) []string {
	var ofAlgorithms, ofTasks []string
	for _, f := range sweep.Factors(a) {
		if f.OfTasks {
			ofTasks = append(ofTasks, f.Name)
		} else {
			ofAlgorithms = append(ofAlgorithms, f.Name)
		}
	}
	choices := [][]string{ofAlgorithms}
	if slices.Contains(ofTasks, "n") || slices.Contains(ofTasks, "bits") { // another kind of network is no larger task
		choices = append(choices, []string{sweep.Dimension})
	}
	if len(ofTasks) == 1 && a.Contests[0].Task.Function == nil { // the matrix has a suite's functions
		choices = append(choices, ofTasks)
	}
	for _, names := range choices {
		if _, err := sweep.By(a, names...); err == nil {
			return names
		}
	}
	return nil
}

// newSweepSection returns nil for no parameters.
func newSweepSection(a *analysis.Analysis, by []string) (*sweepSection, error) {
	const mostShown, mostDrawn = 6, 60
	if by == nil {
		return nil, nil
	}
	s, err := sweep.By(a, by...)
	if err != nil {
		return nil, err
	}
	all := sweepFigures(s)
	for _, picture := range all {
		alignPens(a, s, &picture.Panels[0])
	}
	shown, drawn := min(len(all), mostShown), min(len(all), mostDrawn)

	t, err := report.By(part(a, a.Contests...), "by", by...)
	title := t.Title
	t.Title = "The numbers"
	if len(t.Rows) > mostPageRows {
		t.Note("The other formats have all %s.", say.Counted(len(t.Rows), "row"))
		t = say.FirstRows(t, mostPageRows)
	}
	return &sweepSection{
		Title: title, Figures: all[:shown], Folded: all[shown:drawn], Omitted: len(all) - drawn, Table: newBlock(t),
	}, err
}

// alignPens gives each line of a plot the pen that the page's other figures give the first of its
// algorithms. Pens go by the order of the series, and one without points keeps its pen unseen.
func alignPens(a *analysis.Analysis, s *sweep.Sweep, panel *figure.Panel) {
	lines := s.Charts[0].Series
	if say.IsSweep(a) || len(lines) > mostPlottedSeries || panel.HeatMap != nil {
		return
	}
	aligned := make([]figure.Series, len(a.Study.Algorithms))
	for i := range aligned {
		aligned[i].Name = strings.Repeat(" ", i+1)
	}
	for k, line := range lines {
		first := line.Points[0]
		aligned[slices.Index(first.Contest.Entries, first.Entry)] = panel.Series[k]
	}
	panel.Series = append(aligned, panel.Series[len(lines):]...)
}
