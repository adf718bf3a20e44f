package table

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"io"
	"math"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/peakbench/peakbench/internal/stats"
)

func render(t *testing.T, p Printer, tables ...Table) string {
	t.Helper()
	var out strings.Builder
	if err := p.Print(&out, tables...); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func example(name string) Table {
	t := Table{Name: "scores", Title: "Scores", Notes: []string{"A note."}, Columns: []Column{
		Words("name"), Interval("p_value"), Flag("won"), Count("runs").AsDetail(true),
	}}
	t.Add(name, stats.Estimate{Value: 1234.5678, Low: 0.99996, High: math.Inf(1)}, true, 3)
	t.Add("b", nil, nil, 4)
	return t
}

func TestFormats(t *testing.T) {
	for format, want := range map[Format]string{
		Text: `Scores (scores)
===============
name            p_value  won
----  -----------------  ---
a     1,235 [1.00, inf]  yes
b                     -  -

* A note.
`,
		Markdown: `## Scores

| name |           p_value | won |
|:-----|------------------:|:----|
| a    | 1,235 [1.00, inf] | yes |
| b    |                 - | -   |

- A note.
`,
		CSV: `name,p_value,p_value_low,p_value_high,won,runs
a,1234.5678,0.99996,Inf,TRUE,3
b,,,,,4
`,
	} {
		if diff := cmp.Diff(want, render(t, Printer{Format: format}, example("a"))); diff != "" {
			t.Errorf("%s: %s", format, diff)
		}
	}

	var got map[string][]map[string]any
	if err := json.Unmarshal([]byte(render(t, Printer{Format: JSON}, example("a"))), &got); err != nil {
		t.Fatal(err)
	}
	want := map[string]any{
		"name": "a", "p_value": 1234.5678, "p_value_low": 0.99996, "p_value_high": nil, "won": true, "runs": 3.0,
	}
	if diff := cmp.Diff(want, got["scores"][0]); diff != "" {
		t.Error(diff)
	}
}

func TestTextStaysText(t *testing.T) {
	const name = "=a|b_c <i> $x% \"q\" \\\n\x1b[31m http://x"
	for format, want := range map[Format]string{
		Text:     "=a|b_c <i> $x% \"q\" \\ \\x1b[31m",
		Markdown: `=a\|b\_c \<i\> \$x% "q" \\ \\x1b\[31m http:/\/x`,
		LaTeX:    `=a\textbar{}b\_c \textless{}i\textgreater{} \$x\% "q" \textbackslash{}`,
	} {
		if got := render(t, Printer{Format: format}, example(name)); !strings.Contains(got, want) {
			t.Errorf("%s lacks %q:\n%s", format, want, got)
		}
	}
	records, err := csv.NewReader(strings.NewReader(render(t, Printer{Format: CSV}, example(name)))).ReadAll()
	if err != nil || records[1][0] != "'"+strings.Replace(name, "\x1b", `\x1b`, 1) {
		t.Errorf("got %q, %v", records, err)
	}
}

func TestTextFitsItsWidthAndLosesNoCell(t *testing.T) {
	wide := Table{Name: "wide", Title: "Wide", Keys: 2, Columns: []Column{Words("task"), Words("algorithm")}}
	wide.Note("%s", strings.Repeat("word ", 60))
	row := []any{strings.Repeat("長", 70), strings.Repeat("long ", 30)}
	for i := range 12 {
		wide.Columns = append(wide.Columns, Count(fmt.Sprint(strings.Repeat("measure_", i), i)))
		row = append(row, 7000+i)
	}
	wide.Add(row...)
	for _, width := range []int{40, 60, 100} {
		text := render(t, Printer{Width: width}, wide)
		for line := range strings.Lines(text) {
			if terminalWidth(strings.TrimSuffix(line, "\n")) > width {
				t.Errorf("wider than %d: %s", width, line)
			}
		}
		for i := range 12 {
			if strings.Count(text, Number(float64(7000+i))) != 1 {
				t.Errorf("width %d loses cell %d", width, i)
			}
		}
	}
}

func TestNoFormatPassesOnAControl(t *testing.T) {
	const label = "a\x1b[2J\u009b\u202e\x7f\a\rb"
	everywhere := Table{
		Name: label, Title: label, Columns: []Column{Words(label), Words("b")},
		Notes: []string{label}, Captions: map[string]string{label: label},
	}
	everywhere.Add(label, label)
	for _, format := range Formats() {
		got := render(t, Printer{Format: Format(format)}, everywhere)
		if strings.ContainsAny(got, "\x1b\u009b\u202e\x7f\a\r") {
			t.Errorf("%s: %q", format, got)
		}
	}
	var decoded map[string][]map[string]string
	err := json.Unmarshal([]byte(render(t, Printer{Format: JSON}, everywhere)), &decoded)
	if err != nil || decoded[label][0][label] != label {
		t.Errorf("JSON changes the label: %q, %v", decoded, err)
	}
}

func TestACellOfTheWrongTypeIsRefused(t *testing.T) {
	cells := []any{"a", true, 1, 1.5, stats.Point(1)}
	for c, column := range []Column{Words("x"), Flag("x"), Count("x"), Real("x"), Interval("x")} {
		for i, cell := range cells {
			for _, cell := range []any{cell, Best{cell}} {
				err := Printer{}.Print(io.Discard, Table{Columns: []Column{column}, Rows: [][]any{{nil}, {cell}}})
				if (err == nil) != (i == c) {
					t.Errorf("kind %d with %#v: %v", column.kind, cell, err)
				}
			}
		}
	}
}

func TestTheKindAlignsAColumnWithoutValues(t *testing.T) {
	empty := Table{Columns: []Column{Words("a"), Flag("b"), Count("c"), Real("d"), Interval("e")}}
	empty.Add(nil, nil, nil, nil, nil)
	if diff := cmp.Diff([]bool{false, false, true, true, true}, empty.Readable().Numeric); diff != "" {
		t.Error(diff)
	}
}

func TestReadersSeeTheBestMarked(t *testing.T) {
	matrix := Table{Columns: []Column{Words("task"), Count("runs").AsDetail(true), Real("a|b"), Interval("de")}}
	matrix.Add("sphere", 9, 0.25, Best{stats.Estimate{Value: 2, Low: 1, High: 3}})
	for format, want := range map[Format]string{
		Text:     "sphere  0.25  *2 [1, 3]\n",
		Markdown: "| task   | a\\|b |           de |\n|:-------|-----:|-------------:|\n| sphere | 0.25 | **2 [1, 3]** |\n",
		LaTeX:    `sphere & 0.25 & \textbf{2} & [1, 3] \\`,
		CSV:      "sphere,9,0.25,2,1,3\n",
		JSON:     `"de": 2,`,
	} {
		if got := render(t, Printer{Format: format}, matrix); !strings.Contains(got, want) {
			t.Errorf("%s lacks %q:\n%s", format, want, got)
		}
	}
	if r := matrix.typewritten(Column.published); r[1].cells[0].best || !r[2].cells[0].best {
		t.Errorf("the wrong cell is marked in %v", r)
	}
}

func TestAPrivateColumnStaysOnTheTerminal(t *testing.T) {
	failures := Table{Columns: []Column{Words("task"), {Name: "stderr", Private: true}, Count("runs")}}
	failures.Add("sphere", "SECRET", 3)
	for _, format := range Formats() {
		got := render(t, Printer{Format: Format(format)}, failures)
		shown := Format(format) == Text
		if strings.Contains(got, "SECRET") != shown || strings.Contains(got, "stderr") != shown {
			t.Errorf("%s:\n%s", format, got)
		}
	}
	if diff := cmp.Diff([][]string{{"sphere", "3"}}, failures.Readable().Rows); diff != "" {
		t.Error(diff)
	}
}

func TestCSVWritesWholeNumbersAsIntegers(t *testing.T) {
	numbers := Table{Columns: []Column{Count("a"), Real("b"), Real("c"), Real("d"), Flag("e")}}
	numbers.Add(1234567, 2.1e7, math.Copysign(0, -1), 1e300, false)
	want := "a,b,c,d,e\n1234567,21000000,0,1e+300,FALSE\n"
	if got := render(t, Printer{Format: CSV}, numbers, Table{}, numbers); got != want+"\n"+want {
		t.Errorf("got %q", got)
	}
}

func TestTextLeavesOutAPanelThatHasOnlyDashes(t *testing.T) {
	wide := strings.Repeat("x", 19)
	for cell, want := range map[any]bool{nil: false, 1.5: true} {
		table := Table{Keys: 1, Columns: []Column{Words("key"), Real("a" + wide), Real("b" + wide)}}
		table.Add("row", 1.0, cell)
		var out bytes.Buffer
		out.WriteString(render(t, Printer{Width: 40}, table))
		if shown := strings.Contains(out.String(), "b"+wide); shown != want {
			t.Errorf("with the cell %v, the second panel is shown: %v\n%s", cell, shown, &out)
		}
	}
}

func TestBoldTypeMovesNothing(t *testing.T) {
	matrix := Table{Columns: []Column{Words("task"), Real("long_name"), Real("b")}}
	matrix.Add("sphere", Best{0.25}, 3.0)
	bold := render(t, Printer{Bold: true}, matrix)
	if want := strings.Replace(render(t, Printer{}, matrix), "*0.25", "\x1b[1m*0.25\x1b[0m", 1); bold != want {
		t.Errorf("got %q, want %q", bold, want)
	}
}

func TestOnlyReadersSeeAWording(t *testing.T) {
	classes := Table{Columns: []Column{{Name: "class", Wording: strings.ToUpper}}, Rows: [][]any{{"smooth"}}}
	for format, want := range map[Format]string{
		Text: "SMOOTH", Markdown: "SMOOTH", LaTeX: "SMOOTH", CSV: "smooth", JSON: "smooth",
	} {
		if got := render(t, Printer{Format: format}, classes); !strings.Contains(got, want) {
			t.Errorf("%s lacks %s:\n%s", format, want, got)
		}
	}
}
