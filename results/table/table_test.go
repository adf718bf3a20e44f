package table

import (
	"encoding/csv"
	"encoding/json"
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/mattn/go-runewidth"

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
	t := Table{Name: "scores", Title: "Scores", Columns: Columns("name", "p_value±", "won", "(runs)"), Notes: []string{"A note."}}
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
a,1234.5678,0.99996,Inf,true,3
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
	want := map[string]any{"name": "a", "p_value": 1234.5678, "p_value_low": 0.99996, "p_value_high": nil, "won": true, "runs": 3.0}
	if diff := cmp.Diff(want, got["scores"][0]); diff != "" {
		t.Error(diff)
	}
}

func TestTextStaysText(t *testing.T) {
	const name = "=a|b_c <i> $x% \"q\" \\\n\x1b[31m http://x"
	for format, want := range map[Format]string{
		Text:     "=a|b_c <i> $x% \"q\" \\ \ufffd[31m",
		Markdown: `=a\|b\_c \<i\> \$x% "q" \\ ` + "\ufffd" + `\[31m http:/\/x`,
		LaTeX:    `=a\textbar{}b\_c \textless{}i\textgreater{} \$x\% "q" \textbackslash{} ?{[}31m`,
	} {
		if got := render(t, Printer{Format: format}, example(name)); !strings.Contains(got, want) {
			t.Errorf("%s lacks %q:\n%s", format, want, got)
		}
	}
	records, err := csv.NewReader(strings.NewReader(render(t, Printer{Format: CSV}, example(name)))).ReadAll()
	if err != nil || records[1][0] != "'"+name {
		t.Errorf("got %q, %v", records, err)
	}
}

func TestTextFitsItsWidthAndLosesNoCell(t *testing.T) {
	wide := Table{Name: "wide", Title: "Wide", Keys: 2, Columns: Columns("task", "algorithm"), Notes: []string{strings.Repeat("word ", 60)}}
	row := []any{strings.Repeat("長", 70), strings.Repeat("long ", 30)}
	for i := range 12 {
		wide.Columns, row = append(wide.Columns, Columns(fmt.Sprint("measure_", i))...), append(row, 7000+i)
	}
	wide.Add(row...)
	for _, width := range []int{40, 60, 100} {
		text := render(t, Printer{Width: width}, wide)
		for line := range strings.Lines(text) {
			if runewidth.StringWidth(line) > width {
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

func TestNumber(t *testing.T) {
	for x, want := range map[float64]string{
		0: "0", 0.25: "0.25", 0.12345: "0.123", 0.9996: "1.00", 99.96: "100", 999.6: "1,000", -123456.7: "-123,457",
		-100: "-100", 1e-7: "1e-07", 1.234e30: "1.23e+30", math.Inf(-1): "-inf",
	} {
		if got := Number(x); got != want {
			t.Errorf("Number(%v) = %s, want %s", x, got, want)
		}
	}
}

func TestALongLaTeXTableGoesOnInAnotherFloat(t *testing.T) {
	long := Table{Title: "Long", Columns: Columns("n")}
	for i := range 120 {
		long.Add(i)
	}
	got := render(t, Printer{Format: LaTeX}, long)
	if strings.Count(got, `\caption{Long, continued}`) != 2 || strings.Count(got, `\end{table}`) != 3 || strings.Count(got, `\\`) != 123 {
		t.Error(got)
	}
}
