package table

import (
	"slices"
	"strings"

	"github.com/peakbench/peakbench/internal/numeral"
)

// A page is the room that a table must fit, in the unit of its measure.
type page struct {
	// measure returns the width of some text.
	measure func(text string) int
	width   int
	// gutter is the room between two columns.
	gutter int
	// A column is wrapped to no less than narrowest before the table is split.
	narrowest int
	// lastResorts are characters after which a word may break if it has no separator in reach.
	lastResorts string
}

// A panel is columns that stand side by side.
type panel []textColumn

func (columns panel) rowsOf(g group) panel {
	part := slices.Clone(columns)
	for c := range part {
		part[c].cells = part[c].cells[g.start:g.end]
	}
	return part
}

// hasCell reports whether some cell of some column has a property.
func (columns panel) hasCell(has func(textColumn, textCell) bool) bool {
	return slices.ContainsFunc(columns, func(column textColumn) bool {
		return slices.ContainsFunc(column.cells, func(cell textCell) bool { return has(column, cell) })
	})
}

// allUndefined reports whether a panel has nothing to show beside the keys.
func (columns panel) allUndefined(s numeral.Spelling) bool {
	return !columns.hasCell(func(column textColumn, cell textCell) bool { return !column.key && cell.text != s.Undefined })
}

// readable turns the columns into rows, with a format's own text for each cell of column c.
func (columns panel) readable(text func(c int, cell textCell) string) (r Readable) {
	for c, column := range columns {
		if c == 0 {
			r.Rows = make([][]string, len(column.cells))
		}
		r.Header = append(r.Header, column.header)
		r.Numeric = append(r.Numeric, column.numeric)
		for i, cell := range column.cells {
			r.Rows[i] = append(r.Rows[i], text(c, cell))
		}
	}
	return r
}

func (p page) widthOf(columns panel) int {
	total := -p.gutter
	for _, column := range columns {
		total += column.width + p.gutter
	}
	return total
}

// panels fits columns to the page, given the widths that their cells and their headers ask for: by
// wrapping text if that is enough, or else by splitting them into panels that each repeat the keys.
func (p page) panels(columns panel, widths func(textColumn) (cells, header int)) []panel {
	columns, keyCount := slices.Clone(columns), 0
	for c, column := range columns {
		cells, header := widths(column)
		columns[c].width = max(cells, header)
		if column.numeric {
			columns[c].unwrapped = cells
		}
		if column.key {
			keyCount++
		}
	}
	if narrowed := p.narrow(columns, p.width, p.narrowest); p.widthOf(narrowed) <= p.width {
		return []panel{narrowed}
	}

	keys := p.narrow(columns[:keyCount], p.width/2, p.gutter)
	room := max(p.width-p.widthOf(keys)-p.gutter, p.gutter)
	panels := []panel{slices.Clone(keys)}
	for _, column := range columns[keyCount:] {
		if column.unwrapped > 0 {
			column.width = min(column.width, max(column.unwrapped, p.narrowest)) // only the header is wider
		}
		column.width = min(column.width, room)
		last := panels[len(panels)-1]
		if len(last) > keyCount && p.widthOf(last)+p.gutter+column.width > p.width {
			panels = append(panels, slices.Clone(keys))
		}
		panels[len(panels)-1] = append(panels[len(panels)-1], column)
	}
	return panels
}

// narrow takes from the widest text until the columns fit a width, or none is wider than least.
func (p page) narrow(columns panel, width, least int) panel {
	narrowed := slices.Clone(columns)
	for limit := width; limit >= least && p.widthOf(narrowed) > width; limit-- {
		for c, column := range columns {
			narrowed[c].width = min(column.width, max(limit, column.unwrapped))
		}
	}
	return narrowed
}

// wrap breaks text at spaces, and inside a word only if that is wider than a line.
func (p page) wrap(text string, width int) []string {
	if p.measure(text) <= width {
		return []string{text}
	}
	var lines []string
	for word := range strings.FieldsSeq(text) {
		last := len(lines) - 1
		if last >= 0 && p.measure(lines[last]+" "+word) <= width {
			lines[last] += " " + word
			continue
		}
		for word != "" {
			end := p.breakWord(word, width)
			lines = append(lines, word[:end])
			word = word[end:]
		}
	}
	return lines
}

// separators part the words of a label or a path.
const separators = ",:/_"

// breakWord returns how many bytes of a word go on one line: all that fit, or in a label
// or path those up to a separator in the line's second half. It takes at least one character.
func (p page) breakWord(word string, width int) int {
	used := 0
	for end, r := range word {
		used += p.measure(string(r))
		if used <= width || end == 0 {
			continue
		}
		for _, characters := range []string{separators, p.lastResorts} {
			if separator := strings.LastIndexAny(word[:end], characters); separator >= end/2 {
				return separator + 1
			}
		}
		return end
	}
	return len(word)
}
