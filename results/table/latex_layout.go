package table

import (
	"slices"
	"strconv"
	"strings"

	"github.com/peakbench/peakbench/internal/numeral"
	"github.com/peakbench/peakbench/internal/words"
)

// Widths in LaTeX are in hundredths of an em of Computer Modern at 8 points, the widest of the usual fonts.
const (
	latexUnit = 0.085 // in points
	// The class article has columns of 221 points on A4 paper, and a text of 345 points in one column.
	latexColumnWidth = 2588
	latexTextWidth   = 4058
	latexGutter      = 71
	// The text of acmart's and IEEEtran's two columns is over 500 points wide.
	latexBroadWidth = 5880
)

// A latexLayout is a table's cells as a paper shows them, fitted to a column or to the page.
type latexLayout struct {
	letters *latexLetters
	groups  []latexGroup
	place   intervalPlace
	page    page
	panels  []panel
}

// A latexGroup is rows under a heading, unless its name is empty.
type latexGroup struct {
	group
	description string
}

// An intervalPlace is where an interval stands.
type intervalPlace int

const (
	beside intervalPlace = iota
	beneath
	// broken is beneath, and on two lines if it is long.
	broken
)

// layOutForLaTeX takes the first layout that fits: one column before two, and in each the intervals
// beside their values before beneath them. If none does, the columns are split into panels.
func layOutForLaTeX(t *Table) (l latexLayout) {
	letters, groups := newLaTeXLetters(), latexGroups(t)
	columns := latexColumns(t, groups)
	type layout struct {
		width int
		place intervalPlace
	}
	// The last repeats the second, since it is what remains if none fits.
	tries := []layout{
		{latexTextWidth, beside}, {latexTextWidth, beneath}, {latexTextWidth, broken}, {latexTextWidth, beneath},
	}
	if t.Broad {
		const between = (latexTextWidth + latexBroadWidth) / 2
		tries = []layout{{latexTextWidth, beside}, {between, beside}, {latexBroadWidth, beside}}
	}
	for _, try := range append([]layout{{latexColumnWidth, beside}, {latexColumnWidth, beneath}}, tries...) {
		l = latexLayout{letters: letters, groups: groups, place: try.place}
		if l.fit(columns, try.width) && (!t.Broad || !l.panels[0].hasCell(l.wraps)) {
			break
		}
	}
	return l
}

func (l *latexLayout) wraps(column textColumn, cell textCell) bool {
	return len(l.page.wrap(cell.text, column.width)) > 1
}

// wide reports whether the table spans both columns of a two-column page.
func (l *latexLayout) wide() bool { return l.page.width > latexColumnWidth }

// fit reports whether the columns stand side by side. Where a wider or a looser layout is left
// to try, all text must also break well.
func (l *latexLayout) fit(columns panel, width int) bool {
	l.page = page{measure: l.letters.width, width: width, gutter: latexGutter, lastResorts: "=-"}
	l.page.narrowest = latexColumnWidth / 5
	strict := !l.wide() || l.place == broken
	if !strict {
		l.page.narrowest = latexColumnWidth / 3
	}
	if l.place == beside {
		columns = withIntervalsBeside(columns)
	}
	l.panels = l.page.panels(columns, l.widths)
	if len(l.panels) > 1 {
		return false
	}
	for _, column := range l.panels[0] {
		breaksBadly := func(cell textCell) bool { return !l.breaksWell(cell.text, column.width) }
		if strict && (!l.breaksWell(column.header, column.width) || slices.ContainsFunc(column.cells, breaksBadly)) {
			return false
		}
	}
	return true
}

// breaksWell reports whether text takes one line, or two that part at a space or a separator.
func (l *latexLayout) breaksWell(text string, width int) bool {
	lines := l.page.wrap(text, width)
	if len(lines) != 2 {
		return len(lines) < 2
	}
	return strings.HasPrefix(text, lines[0]+" ") || strings.TrimRight(lines[0], separators) != lines[0]
}

// widths returns what a column of numbers must not wrap, and what it may wrap if room is short.
func (l *latexLayout) widths(column textColumn) (firm, wished int) {
	lines := strings.Fields(column.header)
	if len(lines) == 3 { // as in "p against top", which is to take only two lines
		lines = []string{lines[0] + " " + lines[1], lines[2]}
	}
	wished = l.letters.widest(lines)
	if wished < latexColumnWidth/3 {
		firm = wished
	}
	for _, cell := range column.cells {
		value, interval := l.letters.width(cell.text), l.letters.width(cell.interval)
		wished = max(wished, interval)
		if l.place == broken {
			interval = l.letters.widest(strings.Fields(cell.interval))
		}
		if cell.best { // bold type gets its room in steps of a full stop
			step := l.letters.width(".")
			value += step * ((l.letters.boldWidth(cell.text)-value)/step + 1)
		}
		firm = max(firm, value, interval)
	}
	return firm, wished
}

// latexColumns returns the table's, but not one that has nothing to show or that becomes headings.
func latexColumns(t *Table, groups []latexGroup) (columns panel) {
	headings := newHeadings(t)
	headed := slices.ContainsFunc(groups, func(g latexGroup) bool { return g.name != "" })
	for c, column := range t.Columns {
		if !column.published() || c == 0 && headed {
			continue
		}
		set := t.spellColumn(c, numeral.Typeset())
		if !column.Verbatim {
			set.header = headings.of(set.header)
		}
		for row, cell := range set.cells {
			set.cells[row].best = cell.best || t.bold[position{row, c}]
			if column.Terms {
				set.cells[row].text = headings.within(cell.text)
			}
		}
		if len(t.Rows) == 0 || set.key || column.Verbatim || !(panel{set}).allUndefined(numeral.Typeset()) {
			columns = append(columns, set)
		}
	}
	return columns
}

// withIntervalsBeside moves the intervals of each column that has any to a column of their own.
func withIntervalsBeside(columns panel) (all panel) {
	for _, column := range columns {
		values, intervals := column, textColumn{header: "interval", numeric: true}
		values.cells = nil
		for _, cell := range column.cells {
			values.cells = append(values.cells, textCell{text: cell.text, best: cell.best})
			intervals.cells = append(intervals.cells, textCell{text: cell.interval})
		}
		all = append(all, values)
		if !slices.Equal(values.cells, column.cells) {
			all = append(all, intervals)
		}
	}
	return all
}

// latexGroups gives rows a heading in place of their first cell if the table has captions, or
// if that is one of several keys and most rows repeat it.
func latexGroups(t *Table) (groups []latexGroup) {
	grouped := *t
	if t.Captions == nil && t.Keys > 1 && t.Columns[0].kind == wordsKind && !t.Columns[0].Detail {
		grouped.Captions = map[string]string{}
		unnamed := func(g group) bool { return g.name == "" }
		if 2*len(grouped.groups()) > len(t.Rows) || slices.ContainsFunc(grouped.groups(), unnamed) {
			grouped.Captions = nil
		}
	}
	headings := newHeadings(t)
	for _, g := range grouped.groups() {
		description := headings.within(words.Printable(t.Captions[g.name]))
		g.name = words.Printable(g.name)
		groups = append(groups, latexGroup{g, description})
	}
	return groups
}

// headings prints the names of a table's columns as a paper would.
type headings struct {
	acronyms []string
	// names are those that the table's sentences may use.
	names map[string]bool
}

func newHeadings(t *Table) headings {
	h := headings{acronyms: t.Acronyms, names: map[string]bool{}}
	for _, acronym := range h.acronyms {
		h.names[acronym] = true
	}
	for c, column := range t.Columns {
		h.names[column.Name] = h.names[column.Name] || !column.Verbatim
		for _, row := range t.Rows {
			if term, isText := row[c].(string); isText && column.Terms {
				h.names[term] = true
			}
		}
	}
	return h
}

func (h headings) of(name string) string {
	parts := strings.Split(name, "_")
	for i, part := range parts {
		if slices.Contains(h.acronyms, part) {
			parts[i] = strings.ToUpper(part)
		}
	}
	return strings.Join(parts, " ")
}

// within sets the words of a sentence that are names of columns, or numbers, as the table has them.
func (h headings) within(sentence string) string {
	parts := strings.Split(sentence, " ")
	for i, part := range parts {
		word := strings.TrimRight(part, ".,:;")
		punctuation := part[len(word):]
		_, err := strconv.ParseFloat(word, 64)
		switch {
		case h.names[word]:
			parts[i] = h.of(word) + punctuation
		case err == nil && strings.Trim(word, "0123456789.e+-") == "":
			parts[i] = numeral.Typeset().Spell(numeral.Of(word)) + punctuation
		case strings.HasPrefix(part, `"`):
			parts[i] = "“" + part[1:] // LaTeX sets the plain one as a closing quotation mark
		}
	}
	return strings.Join(parts, " ")
}
