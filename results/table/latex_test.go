package table

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/peakbench/peakbench/internal/stats"
)

func TestALongLaTeXTableGoesOnInAnotherFloat(t *testing.T) {
	long := Table{Title: "Long", Columns: []Column{Count("n")}}
	for i := range 100 {
		long.Add(i)
	}
	got := render(t, Printer{Format: LaTeX}, long)
	for text, want := range map[string]int{`\caption{Long, continued}`: 2, `\end{table}`: 3, `\\`: 103} {
		if strings.Count(got, text) != want {
			t.Errorf("want %s %d times in\n%s", text, want, got)
		}
	}
}

func TestLaTeXIsASCII(t *testing.T) {
	got := newLaTeXLetters().escape("(μ,λ) é e\u0301 ï ß 中 🙂 --x")
	want := `($\mu$,$\lambda$) \'{e} \'{e} \"{\i} \ss{} (U+4E2D) (U+1F642) -{}-x`
	if got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

// awkwardTables returns tables that are too wide, too long and too many for a page.
func awkwardTables() []Table {
	labels := []string{
		"ga:population=20,elites=1", "exec:python3 /" + strings.Repeat("long_path/", 30), "(μ,λ)-ES é Ångström 中文 🙂",
		"[x] *y", "* \x1b[31m", strings.Repeat("W", 3000),
	}
	for r := '!'; r < 0x400; r++ {
		if r < 0x100 || r > 0x390 && r < 0x3ca {
			labels = append(labels, strings.Repeat(string(r), 150))
		}
	}
	estimate := stats.Estimate{Value: -79.480000012345, Low: -79.480000012346, High: 1.2345678e-100}
	long := Table{Title: labels[1], Keys: 2, Columns: []Column{Words("task"), Words("algorithm"), Words("text")}}
	bold := Table{Title: "Bold", Columns: []Column{Words("text"), Interval("best").AsExact()}}
	for i, label := range labels {
		long.Add(label, labels[i%3], label)
		long.Note("%s", label)
		bold.Add(Best{label}, Best{estimate})
	}
	wide := Table{Title: "Wide", Columns: []Column{Words("task")}}
	row := []any{labels[0]}
	for _, label := range labels[:12] {
		wide.Columns = append(wide.Columns, Interval(label))
		row = append(row, estimate)
	}
	wide.Add(row...)
	tables := []Table{long, bold, wide}
	for i := range 70 {
		tables = append(tables, example(fmt.Sprint("table ", i)))
	}
	return tables
}

// TestLaTeXFitsThePage runs the program that PEAKBENCH_TEST_LATEX names, such as pdflatex.
func TestLaTeXFitsThePage(t *testing.T) {
	program := os.Getenv("PEAKBENCH_TEST_LATEX")
	if program == "" {
		t.Skip("PEAKBENCH_TEST_LATEX is not set")
	}
	body := render(t, Printer{Format: LaTeX}, awkwardTables()...)
	complaint := regexp.MustCompile(`(?m)^(!|Overfull|Missing character|LaTeX Warning: Float too large).*\n.*`)
	for _, size := range []string{"10pt", "11pt", "12pt"} {
		dir := t.TempDir()
		source := fmt.Sprintf("\\documentclass[%s]{article}\n\\begin{document}\n%s\\end{document}\n", size, body)
		if err := os.WriteFile(filepath.Join(dir, "tables.tex"), []byte(source), 0o666); err != nil {
			t.Fatal(err)
		}
		cmd := exec.CommandContext(t.Context(), program, "-interaction=nonstopmode", "tables.tex")
		cmd.Dir = dir
		log, err := cmd.CombinedOutput()
		if complaints := complaint.FindAll(log, 10); err != nil || complaints != nil {
			t.Errorf("%s: %v: %q", size, err, complaints)
		}
	}
}
