package textfile

import (
	"fmt"
	"strings"
)

// DecimalMarks keeps an example of each way in which a column's numbers are written.
type DecimalMarks struct{ point, comma, doubtful string }

// See takes note of a number.
func (m *DecimalMarks) See(number string) {
	whole, fraction, hasComma := strings.Cut(strings.TrimLeft(number, "+-"), ",")
	switch {
	case strings.Contains(number, "."):
		m.point = number
	case hasComma && len(fraction) == 3 && len(whole) <= 3 && strings.Trim(whole, "0") != "":
		m.doubtful = number
	case hasComma:
		m.comma = number
	}
}

// Check returns an error if the numbers could be read in two ways.
func (m *DecimalMarks) Check() error {
	if m.doubtful != "" && m.comma == "" {
		return fmt.Errorf("the comma in %s may mark decimals or thousands; save the numbers with a decimal point and no grouping", m.doubtful)
	}
	if m.point != "" && m.comma != "" {
		return fmt.Errorf("%s and %s have different decimal marks; save the numbers with one, and no grouping", m.point, m.comma)
	}
	return nil
}
