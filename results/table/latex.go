package table

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"github.com/peakbench/peakbench/internal/words"
)

// The room on a page of the class article at 10, 11 or 12 points, in \footnotesize.
// Widths are in hundredths of an em.
const (
	latexWidth   = 3850
	latexGutter  = 100
	captionWidth = 2850 // a caption has a larger font, and a number before it
	floatLines   = 44
	headerLines  = 12
)

// flushFloats starts a new page only if many floats have come since the last, of which LaTeX
// can hold back only so many. TeX does the counting, so it holds across several outputs too.
const flushFloats = `\ifnum\deadcycles>24 \clearpage\fi`

// A latexWriter sets a table in as many floats as it takes. It needs no package, so it
// breaks lines and pages itself, by widths that are never less than the true ones.
type latexWriter struct {
	out     *bytes.Buffer
	letters *latexLetters
	page    page
	title   string
	// linesLeft is the room in the open float.
	linesLeft int
}

func writeLaTeX(out *bytes.Buffer, t *Table) {
	w := &latexWriter{out: out, letters: newLaTeXLetters(), title: words.Printable(t.Title)}
	w.page = page{measure: w.letters.width, width: latexWidth, gutter: latexGutter, narrowest: latexWidth / 3}
	r := t.Readable()
	if len(r.best) > 0 {
		// Bold letters are up to a sixth wider, and any column may have some.
		w.page.measure = func(text string) int { return (w.letters.width(text)*7 + 5) / 6 }
	}

	w.beginFloat(w.title)
	for _, spans := range w.page.panels(r, 0) {
		w.writePanel(r, spans)
	}
	for _, note := range r.Notes {
		for _, line := range w.page.wrap(note, latexWidth) {
			w.makeRoom(1)
			w.writeLines(w.letters.escape(line))
		}
		out.WriteString("\\par\n")
	}
	out.WriteString("\\end{table}\n")
}

func (w *latexWriter) beginFloat(title string) {
	caption := w.page.wrap(title, captionWidth)
	for i, line := range caption {
		caption[i] = w.letters.escape(line)
	}
	w.out.WriteString(flushFloats + "\n\\begin{table}[htbp]\n")
	fmt.Fprintf(w.out, "\\caption{%s}\n", strings.Join(caption, ` \protect\newline `))
	w.out.WriteString("\\smallskip\\raggedright\\footnotesize\\frenchspacing\\setlength{\\tabcolsep}{0.5em}\n")
	w.linesLeft = floatLines - 2 - len(caption)*3/2
}

// makeRoom goes on in a new float unless the open one has some lines left.
func (w *latexWriter) makeRoom(lines int) {
	if lines > w.linesLeft {
		w.out.WriteString("\\end{table}\n")
		w.beginFloat(w.title + ", continued")
	}
}

func (w *latexWriter) writeLines(lines ...string) {
	for _, line := range lines {
		w.out.WriteString(line + "\n")
	}
	w.linesLeft -= len(lines)
}

// writePanel writes a tabular in each float that the rows reach.
func (w *latexWriter) writePanel(r Readable, spans panel) {
	header := w.rowSource(r.Header, spans, func(int) bool { return false })
	header = header[:min(len(header), headerLines)]
	// The lines of a row stay together, unless they would fill much of a page.
	var blocks [][]string
	for i, row := range r.Rows {
		lines := w.rowSource(row, spans, func(column int) bool { return r.IsBest(i, column) })
		blocks = slices.AppendSeq(blocks, slices.Chunk(lines, floatLines/3))
	}
	alignment := ""
	for _, s := range spans {
		if r.Numeric[s.column] {
			alignment += "r"
		} else {
			alignment += "l"
		}
	}

	for first := true; first || len(blocks) > 0; first = false {
		// A tabular starts only where its rules, its header and its first rows fit.
		opening := slices.Concat(blocks[:min(len(blocks), 1)]...)
		w.makeRoom(1 + len(header) + max(len(opening), min(len(blocks), 5)))
		w.writeLines(`{\centering\begin{tabular}{@{}` + alignment + `@{}}`)
		w.out.WriteString("\\hline\n")
		w.writeLines(header...)
		w.out.WriteString("\\hline\n")
		for written := 0; len(blocks) > 0 && (written == 0 || len(blocks[0]) <= w.linesLeft); written++ {
			w.writeLines(blocks[0]...)
			blocks = blocks[1:]
		}
		w.out.WriteString("\\hline\n\\end{tabular}\\par}\\smallskip\n")
	}
}

// rowSource returns the lines of a tabular that a row takes.
func (w *latexWriter) rowSource(row []string, spans panel, bold func(column int) bool) []string {
	var lines []string
	for _, cells := range w.page.wrapRow(row, spans) {
		for i, s := range spans {
			cells[i] = w.letters.escape(cells[i])
			if bold(s.column) && cells[i] != "" {
				cells[i] = `\textbf{` + cells[i] + `}`
			}
		}
		line := strings.Join(cells, " & ")
		if strings.IndexAny(strings.TrimSpace(line), "[*") == 0 {
			line = "{}" + line // or else the \\ before it would take it for an option
		}
		lines = append(lines, line+` \\`)
	}
	return lines
}
