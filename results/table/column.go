package table

// A Column is a name, the kind of its cells, and a way to show them. Any cell may
// be nil, for what is undefined.
type Column struct {
	Name string
	Kind Kind
	// Low and High name the columns of an interval's bounds.
	Low, High string
	// Readers see a fixed number of Decimals, or else of Digits, or else three digits.
	Decimals, Digits int
	// Detail keeps the column from readers.
	Detail bool
	// Distinct gives readers as many digits as tell the column's values apart.
	Distinct bool
	// Private keeps the column out of every format but Text, which is for the terminal.
	Private bool
}

// A Kind is the type of a column's cells.
type Kind int

// The kinds, with the types that their cells hold.
const (
	WordsKind    Kind = iota // string
	FlagKind                 // bool
	CountKind                // int
	RealKind                 // float64
	IntervalKind             // stats.Estimate
)

// Words returns a column of text.
func Words(name string) Column { return Column{Name: name, Kind: WordsKind} }

// Flag returns a column of yes and no.
func Flag(name string) Column { return Column{Name: name, Kind: FlagKind} }

// Count returns a column of whole numbers.
func Count(name string) Column { return Column{Name: name, Kind: CountKind} }

// Real returns a column of real numbers.
func Real(name string) Column { return Column{Name: name, Kind: RealKind} }

// Interval returns a column of estimates. Programs get their bounds in the columns
// name_low and name_high.
func Interval(name string) Column {
	return Column{Name: name, Kind: IntervalKind, Low: name + "_low", High: name + "_high"}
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

// A Best is a cell that is marked as the best of its row. Readers see the mark,
// and programs the Cell alone.
type Best struct{ Cell any }
