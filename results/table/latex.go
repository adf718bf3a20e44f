package table

import (
	"bytes"
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/peakbench/peakbench/internal/numeral"
	"github.com/peakbench/peakbench/internal/words"
)

// The heights of a float's parts, in lines of 9.5 points. A float stays under 520 points,
// and the shortest page of the class article has 540.
const (
	floatLines  = 54
	headerLines = 12
	// No block of lines that stay together is longer than blockLines.
	blockLines = 14
	// A group of up to groupLines stays on one page.
	groupLines = 22
	ruleLines  = 2
)

// latexPreamble lets a table compile in a document that lacks booktabs.
const latexPreamble = `% Needs \usepackage{booktabs}. Without it, the next two lines give plain rules.
\providecommand{\toprule}{\hline}\providecommand{\midrule}{\hline}
\providecommand{\bottomrule}{\hline}\providecommand{\addlinespace}{}
`

// flushFloats starts a new page only if many floats have come since the last, of which LaTeX
// can hold back only so many. TeX does the counting, so it holds across several outputs too.
const flushFloats = `\ifnum\deadcycles>24 \clearpage\fi`

// shrinkToFit opens a box that is made as narrow as the text, if the document has the package graphicx.
const shrinkToFit = `\providecommand{\resizebox}[3]{#3}\resizebox{\ifdim\width>\linewidth\linewidth\else\width\fi}{!}{`

// A latexWriter sets a table in as many floats as it takes, which share one number. The package
// longtable would not work in two columns, so the writer breaks lines and pages itself, by
// widths that are never less than the true ones.
type latexWriter struct {
	out *bytes.Buffer
	latexLayout
	title string
	// linesLeft is the room in the open float.
	linesLeft float64
}

func writeLaTeX(out *bytes.Buffer, t *Table) error {
	w := &latexWriter{out: out, latexLayout: layOutForLaTeX(t), title: words.Printable(t.Title)}
	headings := newHeadings(t)
	caption := w.title + "."
	if slices.Concat(w.panels...).hasCell(func(_ textColumn, cell textCell) bool { return cell.best }) {
		caption += " " + headings.within(words.Printable(cmp.Or(t.BoldMeans, "Bold marks the best of each row.")))
	}

	var notes [][]string
	for _, note := range t.Notes {
		notes = append(notes, w.page.wrap(headings.within(words.Printable(note)), w.page.width))
	}

	out.WriteString(latexPreamble)
	w.beginFloat("", caption, latexLabel(cmp.Or(t.Label, t.Name)))
	for i, columns := range w.panels {
		following := 0.0
		if i == len(w.panels)-1 {
			following = min(heightOf(slices.Concat(notes...)), blockLines)
		}
		w.writePanel(columns, w.blocks(columns, i == 0, following))
	}
	for _, lines := range notes {
		for chunk := range slices.Chunk(lines, blockLines) {
			w.makeRoom(float64(len(chunk)))
			for _, line := range chunk {
				w.writeLines(w.letters.escape(line))
			}
		}
		out.WriteString("\\par\n")
	}
	w.endFloat()
	return nil
}

// latexLabel returns the \label of a table, or nothing if it has no name.
func latexLabel(name string) string {
	if name == "" {
		return ""
	}
	return `\label{tab:` + regexp.MustCompile(`[^A-Za-z0-9]+`).ReplaceAllString(name, "-") + "}"
}

func (w *latexWriter) environment() (name, placement string) {
	if w.wide() {
		return "table*", "tp"
	}
	return "table", "htbp"
}

// beginFloat writes a caption between two pieces of source.
func (w *latexWriter) beginFloat(before, caption, after string) {
	name, placement := w.environment()
	fmt.Fprintf(w.out, "%s\n\\begin{%s}[%s]\n", flushFloats, name, placement)
	fmt.Fprintf(w.out, "%s\\caption{%s}%s\n", before, w.letters.paragraph(caption), after)
	w.out.WriteString(`\smallskip\centering`)
	if w.page.width > latexTextWidth {
		w.out.WriteString(shrinkToFit)
	}
	fmt.Fprintf(w.out, "\\begin{minipage}{%.0fpt}\n", float64(w.page.width)*latexUnit)
	w.out.WriteString("\\fontsize{8}{9.5}\\selectfont\\raggedright\\frenchspacing\\setlength{\\tabcolsep}{3pt}\n")

	// A caption may be in 12 points, which is half as large again.
	const captionScale = 1.55
	captionLines := len(w.page.wrap("Table 100: "+caption, int(float64(w.page.width)/captionScale)))
	w.linesLeft = floatLines - 2 - captionScale*float64(captionLines)
}

func (w *latexWriter) endFloat() {
	name, _ := w.environment()
	w.out.WriteString(`\end{minipage}`)
	if w.page.width > latexTextWidth {
		w.out.WriteString("}")
	}
	fmt.Fprintf(w.out, "\n\\end{%s}\n", name)
}

// makeRoom goes on in a new float unless the open one has some lines left.
func (w *latexWriter) makeRoom(lines float64) {
	if lines > w.linesLeft {
		w.endFloat()
		w.beginFloat(`\addtocounter{table}{-1}`, w.title+" (continued).", "")
	}
}

func (w *latexWriter) writeLines(lines ...string) {
	for _, line := range lines {
		w.out.WriteString(line + "\n")
	}
	w.linesLeft -= heightOf(lines)
}

// addSpace sets a group of rows apart, by about half a line.
const addSpace = `\addlinespace`

func heightOf(lines []string) (height float64) {
	for _, line := range lines {
		if line == addSpace {
			height += 0.6
		} else {
			height++
		}
	}
	return height
}

// A block is lines of a tabular that stay on one page.
type block struct {
	lines []string
	// opening goes before the lines if they are the first of a tabular, and spacing if not.
	opening, spacing []string
	// withRest is the height of these lines and of those that should follow them on the page.
	withRest float64
}

// writePanel writes a tabular in each float that the rows reach.
func (w *latexWriter) writePanel(columns panel, blocks []block) {
	header := w.rowSource(columns, func(column textColumn) textCell { return textCell{text: column.header} })
	header = header[:min(len(header), headerLines)]
	alignment := ""
	for _, column := range columns {
		if column.flushRight {
			alignment += "r"
		} else {
			alignment += "l"
		}
	}

	for first := true; first || len(blocks) > 0; first = false {
		var start []string
		needed := ruleLines + heightOf(header)
		if len(blocks) > 0 {
			start = slices.Concat(blocks[0].opening, blocks[0].lines)
			needed += heightOf(blocks[0].opening) + blocks[0].withRest
			blocks = blocks[1:]
		}
		w.makeRoom(needed)
		w.linesLeft -= ruleLines
		fmt.Fprintf(w.out, "\\begin{tabular*}{\\linewidth}{@{\\extracolsep{\\fill}}%s@{}}\n\\toprule\n", alignment)
		w.writeLines(header...)
		w.out.WriteString("\\midrule\n")
		w.writeLines(start...)
		for len(blocks) > 0 && heightOf(blocks[0].spacing)+blocks[0].withRest <= w.linesLeft {
			w.writeLines(slices.Concat(blocks[0].spacing, blocks[0].lines)...)
			blocks = blocks[1:]
		}
		w.out.WriteString("\\bottomrule\n\\end{tabular*}\\par\\smallskip\n")
	}
}

// blocks returns a panel's rows under their headings. A group stays on one page unless it is long, and
// the last stays with some following lines, so that notes do not stand under a caption alone.
func (w *latexWriter) blocks(columns panel, first bool, following float64) (all []block) {
	groups := slices.DeleteFunc(slices.Clone(w.groups), func(g latexGroup) bool {
		return !first && columns.rowsOf(g.group).allUndefined(numeral.Typeset())
	})
	for k, g := range groups {
		if !first {
			g.description = ""
		}
		lines := w.headingSource(g.name, g.description, len(columns))
		var blocks []block
		for row := g.start; row < g.end; row++ {
			lines = append(lines, w.rowSource(columns, func(column textColumn) textCell { return column.cells[row] })...)
			for chunk := range slices.Chunk(lines, blockLines) {
				blocks = append(blocks, block{lines: chunk, withRest: heightOf(chunk)})
			}
			lines = nil
		}

		opening := w.headingSource(g.name, "continued", len(columns))
		total := blocks[0].withRest
		for i := 1; i < len(blocks); i++ {
			blocks[i].opening = opening[:min(len(opening), 2)]
			total += blocks[i].withRest
		}
		blocks[0].spacing = []string{addSpace}
		if total <= groupLines {
			blocks[0].withRest = total
		}
		if k == len(groups)-1 {
			blocks[len(blocks)-1].withRest += following
			if total <= groupLines && len(blocks) > 1 {
				blocks[0].withRest += following
			}
		}
		all = append(all, blocks...)
	}
	return all
}

// headingSource returns the lines across a tabular that name and describe a group of rows.
func (w *latexWriter) headingSource(name, description string, columns int) (lines []string) {
	if name == "" {
		return nil
	}
	text := name
	if description != "" {
		text += ": " + description
	}
	roomForItalics := min(w.letters.width(name), w.page.width) / 6 // the widths are those of upright letters
	for i, line := range w.page.wrap(text, w.page.width-roomForItalics) {
		source := w.letters.escape(line)
		if rest, found := strings.CutPrefix(line, name); found && i == 0 {
			source = `\textit{` + w.letters.escape(name) + `}` + w.letters.escape(rest)
		}
		lines = append(lines, fmt.Sprintf(`\multicolumn{%d}{@{}l}{\rlap{%s}} \\`, columns, source))
	}
	return lines
}

// rowSource returns the lines of a tabular that a row takes, with any intervals beneath their values.
func (w *latexWriter) rowSource(columns panel, cellIn func(textColumn) textCell) (lines []string) {
	var sources [][]string
	height := 1
	for _, column := range columns {
		cell := cellIn(column)
		pieces := w.cellSource(cell.text, column.width, cell.best)
		if cell.interval != "" {
			for _, piece := range w.cellSource(cell.interval, column.width, false) {
				pieces = append(pieces, `{\scriptsize `+piece+`}`)
			}
		}
		sources = append(sources, pieces)
		height = max(height, len(pieces))
	}
	for l := range height {
		cells := make([]string, len(sources))
		for i, pieces := range sources {
			if l < len(pieces) {
				cells[i] = pieces[l]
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

func (w *latexWriter) cellSource(text string, width int, bold bool) []string {
	page := w.page
	if bold {
		page.measure = w.letters.boldWidth
	}
	pieces := page.wrap(text, width)
	for i, piece := range pieces {
		source := w.letters.escape(piece)
		switch {
		case bold && strings.Contains(source, "$"):
			source = `\textbf{\boldmath ` + source + `}`
		case bold:
			source = `\textbf{` + source + `}`
		}
		pieces[i] = source
	}
	return pieces
}
