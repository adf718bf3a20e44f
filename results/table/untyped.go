package table

import (
	"slices"
	"strings"
)

// untypedKind is the kind of what Columns makes, which holds any cell.
const untypedKind Kind = -1

// Columns makes columns from their names. A name that ends in "±" has an interval,
// with bounds in name_low and name_high; one in parentheses is a Detail.
func Columns(names ...string) []Column {
	columns := make([]Column, len(names))
	for i, name := range names {
		bare, interval := strings.CutSuffix(strings.Trim(name, "()"), "±")
		columns[i] = Column{Name: bare, Kind: untypedKind, Detail: strings.HasPrefix(name, "(")}
		if interval {
			columns[i].Low, columns[i].High = bare+"_low", bare+"_high"
		}
	}
	return columns
}

// Cell returns what a row holds in a named column, or nil.
func (t *Table) Cell(row int, column string) any {
	if i := slices.IndexFunc(t.Columns, func(c Column) bool { return c.Name == column }); i >= 0 {
		return t.Rows[row][i]
	}
	return nil
}

// hasUntypedWords reports whether a column has no type, and holds text.
func (t *Table) hasUntypedWords(c int) bool {
	return t.Columns[c].Kind == untypedKind && slices.ContainsFunc(t.Rows, func(row []any) bool {
		return row[c] != nil && (WordsKind.holds(row[c]) || FlagKind.holds(row[c]))
	})
}
