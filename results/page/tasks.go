package page

import (
	"slices"

	"github.com/peakbench/peakbench/internal/lists"
	"github.com/peakbench/peakbench/results/analysis"
	"github.com/peakbench/peakbench/results/internal/say"
	"github.com/peakbench/peakbench/results/table"
)

// mostOpenTasks is the most tasks whose sections are open, and not grouped, when the page loads.
const mostOpenTasks = 12

// mostDrawnAnswers limits the pictures of what answers do, each of which is as large as all else on its task.
const mostDrawnAnswers = 12

// isLean reports whether the tasks are so many that each gets less, which keeps 120 tasks of 10
// algorithms well under 5 MB.
func isLean(a *analysis.Analysis) bool { return len(a.Contests) > 100 }

// A sectionGroup is tasks that fold away together, or without a Title a task that stands alone.
type sectionGroup struct {
	Title, Description string
	Sections           []section
}

// A section is all that the page says of one task.
type section struct {
	Anchor, Title, Description, Verdict string
	Open                                bool

	Goal      []string
	Landscape []string
	Pictures  []Illustration // of the landscape
	Results   block
	Curves    []Illustration
	Answer    string
	Behaviour []Illustration // of the answer
	Details   []block
}

// sectionGroups leaves out the notes that the page has once for all tasks.
func (p Page) sectionGroups(a *analysis.Analysis, notes []string) (all []sectionGroup) {
	answers, _ := a.BestAnswers() // one without its genome is given by its fitness alone
	open := len(a.Contests) <= mostOpenTasks
	groups := say.ByKind(a.Contests)
	if open {
		groups = say.Singly(a.Contests)
	}
	drawn := 0
	for _, g := range groups {
		var group sectionGroup
		if g.Only() == nil {
			group.Title, group.Description = g.Label, g.Description()
		}
		for _, c := range g.Contests {
			s := newSection(a, c)
			s.Open = open
			s.Details = detailBlocks(a, c, notes)
			s.Answer = say.BestAnswer(answers, c, say.LongestGenome)
			picture, drawable := p.Answers[c]
			if drawable && drawn < mostDrawnAnswers {
				s.Behaviour = []Illustration{picture}
				drawn++
			} else if drawable {
				s.Answer += ` "report --figures" draws what it does.`
			}
			if len(a.Contests) > mostMatrixRows {
				s = s.withoutDownloads()
			}
			group.Sections = append(group.Sections, s)
		}
		all = append(all, group)
	}
	return all
}

func newSection(a *analysis.Analysis, c *analysis.Contest) section {
	s := section{
		Anchor: taskAnchor(a, c), Title: c.Task.Label, Description: say.Describe(c.Task),
		Goal:      say.NonEmpty(say.Goal(c), c.Task.Scoring, say.About(say.Yardsticks(c.Task.Yardsticks), "Yardsticks: %s.")),
		Landscape: say.NonEmpty(say.Forecast(c), say.Advice(c)),
		Pictures:  lists.Filter(landscapeFigures(c), showsSomething), Curves: curveFigures(c),
	}
	if isLean(a) {
		s.Curves = s.Curves[:min(len(s.Curves), 1)]
	}
	if len(c.Ran()) > 0 {
		results := say.Entries(c, say.MostAlgorithms)
		results.Title = "How the algorithms did" + say.ShownOf(len(results.Rows), len(c.Ran()))
		results.Name = "results"
		s.Results = newBlock(results)
	}
	if say.Contested(c) {
		s.Verdict = say.Verdict(c)
	}
	return s
}

// showsSomething is false for a plot in which every line is flat at one height, as around a needle.
func showsSomething(picture Illustration) bool {
	var heights []float64
	for _, series := range picture.Panels[0].Series {
		heights = append(heights, series.Y...)
	}
	return len(slices.Compact(heights)) != 1
}

// detailBlocks returns the tables of one task that fold away, without the notes that the page has once for all.
func detailBlocks(a *analysis.Analysis, c *analysis.Contest, common []string) []block {
	ofTask := func(name, title string) table.Table {
		t := tableOn(a, name, c)
		t.Title = title
		t.Columns[0].Detail = true // the task's label
		t.Notes = slices.DeleteFunc(t.Notes, func(note string) bool { return slices.Contains(common, note) })
		return t
	}
	blocks := []block{newBlock(ofTask("summary", "All figures of each algorithm"))}
	if !say.IsSweep(a) && !isLean(a) {
		blocks = append(blocks, newBlock(ofTask("comparisons", "Each pair of algorithms")))
	}
	decisions := ofTask("decisions", "What auto chose in its first run")
	run := say.Place(decisions.Columns, "run")
	decisions.Rows = lists.Filter(decisions.Rows, func(row []any) bool { return row[run] == 1 })
	blocks = append(blocks,
		oneRowAsList(newBlock(ofTask("landscapes", "What the walks measured"))), properties(c), newBlock(decisions))
	return lists.Filter(blocks, func(b block) bool { return len(b.Rows) > 0 })
}

// properties lists all that the probes of one task looked for.
func properties(c *analysis.Contest) block {
	t := table.Table{
		Name: "probes", Title: "What the probes found",
		Columns: []table.Column{table.Words("property"), table.Flag("found"), table.Words("evidence")},
	}
	if c.Landscape != nil && c.Landscape.Probe != nil {
		for _, p := range c.Landscape.Probe.Properties {
			t.Add(p.Name, p.Found, p.Evidence)
		}
	}
	return newBlock(t)
}

func oneRowAsList(b block) block {
	list := table.Readable{Header: []string{"measure", "value"}, Numeric: []bool{false, true}, Notes: b.Notes}
	for _, row := range b.Rows {
		for c, cell := range row {
			list.Rows = append(list.Rows, []string{b.Header[c], cell})
		}
	}
	b.Readable = list
	return b
}
