// Package report writes a study as one web page that needs nothing else.
package report

import (
	"bytes"
	_ "embed"
	"encoding/base64"
	"html/template"
	"io"
	"math"
	"slices"

	"github.com/peakbench/peakbench/results"
	"github.com/peakbench/peakbench/results/figure"
	"github.com/peakbench/peakbench/results/table"
)

//go:embed report.html
var layout string

// A block is a table as the page shows it.
type block struct {
	Title string
	table.Readable
}

type picture struct {
	Source  template.URL
	Caption string
}

type section struct {
	Title, Goal                               string
	Landscape, Forecast, Summary, Comparisons block
	Pictures                                  []picture
}

// Write writes the page: the verdicts, then each task, and last the text of the plan
// that repeats the study.
func Write(w io.Writer, study *results.Study, plan string) error {
	tables := map[string]table.Table{}
	for _, t := range study.Tables() {
		tables[t.Name] = t
	}
	page := struct {
		*results.Study
		Verdicts []block
		Sections []section
		Notes    []string
		Plan     string
	}{Study: study, Plan: plan, Notes: slices.Concat(tables["landscapes"].Notes, tables["summary"].Notes, tables["comparisons"].Notes)}

	for _, name := range []string{"winners", "forecasts", "ranks", "missing", "failures"} {
		t := tables[name]
		page.Verdicts = append(page.Verdicts, block{t.Title, t.Readable()})
	}
	for _, c := range study.Contests() {
		label := c.Task.Label
		s := section{
			Title: label, Goal: tables["summary"].Captions[label],
			Landscape: transposed(rowsOf(tables["landscapes"], label, "Landscape")),
			Forecast:  rowsOf(tables["forecasts"], label, "Forecast"), Summary: rowsOf(tables["summary"], label, "Searches"),
			Comparisons: rowsOf(tables["comparisons"], label, "Comparisons"),
		}
		var err error
		if s.Pictures, err = pictures(c); err != nil {
			return err
		}
		page.Sections = append(page.Sections, s)
	}

	html, err := template.New("").Parse(layout)
	if err != nil {
		return err
	}
	return html.Execute(w, page)
}

// rowsOf returns a task's rows of a table, without the column that names the task.
func rowsOf(t table.Table, task, title string) block {
	part := table.Table{Columns: t.Columns[1:]}
	for _, row := range t.Rows {
		if row[0] == task {
			part.Add(row[1:]...)
		}
	}
	return block{title, part.Readable()}
}

func transposed(b block) block {
	turned := block{b.Title, table.Readable{Header: []string{"measure", "value"}, Numeric: []bool{false, true}}}
	for _, row := range b.Rows {
		for c, cell := range row {
			turned.Rows = append(turned.Rows, []string{b.Header[c], cell})
		}
	}
	return turned
}

func pictures(c *results.Contest) (all []picture, err error) {
	if len(c.Ran()) == 0 {
		return nil, nil
	}
	add := func(panel figure.Panel, caption string) error {
		var svg bytes.Buffer
		panel.Title = ""
		err := figure.Figure{Panels: []figure.Panel{panel}}.Write(&svg, "svg")
		all = append(all, picture{template.URL("data:image/svg+xml;base64," + base64.StdEncoding.EncodeToString(svg.Bytes())), caption})
		return err
	}
	if err := add(c.Convergence(), "The median run's best fitness. The band holds the middle half of the runs."); err != nil {
		return nil, err
	}
	if c.Task.Target != nil {
		err = add(c.Solved(), "The share of runs that have reached the target, with its 95% interval.")
	} else if !math.IsNaN(c.Level()) {
		err = add(c.Solved(), "The share of runs that have reached the level of the speed-ups, with its 95% interval.")
	}
	return all, err
}
