package table

import "github.com/peakbench/peakbench/internal/stats"

// A Column is a name, the kind of its cells, and a way to show them. It holds text, unless
// [Flag], [Count], [Real] or [Interval] made it. Any cell may be nil, for what is undefined.
type Column struct {
	Name string
	kind kind
	// Low and High name the columns of an interval's bounds.
	Low, High string
	// Readers see a fixed number of Decimals, or else three digits.
	Decimals int
	// Detail keeps the column from readers.
	Detail bool
	// Distinct gives readers as many digits as tell a value from the others in its column,
	// or in its group if the table has captions, and from the Distinct and Exact ones in its row.
	Distinct bool
	// Exact gives readers every digit.
	Exact bool
	// Private keeps the column out of every format but Text, which is for the terminal.
	Private bool
	// Verbatim says that the Name is a user's text, which LaTeX must not turn into a heading.
	Verbatim bool
	// Digest says that the text puts the numbers of some Detail columns together for readers. It is set as
	// numbers are, and programs get those columns in its place.
	Digest bool
	// Terms says that the cells are names of columns, which LaTeX turns into headings.
	Terms bool
	// Wording, if not nil, turns a cell's text into what readers see. Programs get the text itself.
	Wording func(string) string
}

func (c Column) numeric() bool { return c.Digest || c.kind != wordsKind && c.kind != flagKind }

// published reports whether readers see the column outside the terminal.
func (c Column) published() bool { return !c.Detail && !c.Private }

// A kind is the type of a column's cells.
type kind int

// The kinds, with the types that their cells hold.
const (
	wordsKind    kind = iota // string
	flagKind                 // bool
	countKind                // int, or uint64 for a seed
	realKind                 // float64
	intervalKind             // stats.Estimate
)

// holds reports whether a column of this kind may hold a cell.
func (k kind) holds(cell any) bool {
	switch unmarked(cell).(type) {
	case nil:
		return true
	case string:
		return k == wordsKind
	case bool:
		return k == flagKind
	case int, uint64:
		return k == countKind
	case float64:
		return k == realKind
	case stats.Estimate:
		return k == intervalKind
	}
	return false
}

// Words returns a column of text.
func Words(name string) Column { return Column{Name: name, kind: wordsKind} }

// Flag returns a column of yes and no.
func Flag(name string) Column { return Column{Name: name, kind: flagKind} }

// Count returns a column of whole numbers: int, or uint64 for a seed.
func Count(name string) Column { return Column{Name: name, kind: countKind} }

// Real returns a column of real numbers.
func Real(name string) Column { return Column{Name: name, kind: realKind} }

// Interval returns a column of estimates, such as those of package analysis. Programs get
// their bounds in the columns name_low and name_high.
func Interval(name string) Column {
	return Column{Name: name, kind: intervalKind, Low: name + "_low", High: name + "_high"}
}

// AsDetail returns the column, kept from readers if hidden is true.
func (c Column) AsDetail(hidden bool) Column {
	c.Detail = hidden
	return c
}

// AsDistinct returns the column with Distinct set. It suits fitness, whose
// differences may be tiny beside its size.
func (c Column) AsDistinct() Column {
	c.Distinct = true
	return c
}

// AsExact returns the column with Exact set. It suits a target. Even as a Detail, it
// makes the Distinct cells of its row show on which side of the target they lie.
func (c Column) AsExact() Column {
	c.Exact = true
	return c
}

// A Best is a cell that is marked as the best of its row. Readers see the mark,
// and programs the Cell alone.
type Best struct{ Cell any }

// unmarked returns a cell without its mark, if it has one.
func unmarked(cell any) any {
	if best, ok := cell.(Best); ok {
		return best.Cell
	}
	return cell
}
