package textfile

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
)

// Number reads a finite number. A comma that is left in a field is its decimal mark.
func Number(field string) (float64, error) {
	if field == "" {
		return 0, errors.New("a value is missing")
	}
	plain := strings.Replace(field, ",", ".", 1)
	plain = strings.Replace(plain, "−", "-", 1)
	x, err := strconv.ParseFloat(plain, 64)
	if err != nil || math.IsNaN(x) || math.IsInf(x, 0) {
		return 0, fmt.Errorf("%.40q is not a finite number", field)
	}
	return x, nil
}

// IsMissing reports whether a field is empty, or some program's word for a number that is
// missing or infinite.
func IsMissing(field string) bool {
	spellings := []string{"na", "nan", "n/a", "#n/a", "inf", "infinity", "null", "none"}
	return field == "" || slices.Contains(spellings, strings.TrimLeft(strings.ToLower(field), "+-−"))
}

// IsWord reports whether a field is text, and not even a broken or missing number.
func IsWord(field string) bool {
	field = strings.TrimLeft(field, "+-−.([")
	return !IsMissing(field) && !strings.ContainsAny(field[:1], "0123456789#")
}

// CountWords returns how many of the fields are words.
func CountWords(fields []string) int {
	count := 0
	for _, field := range fields {
		if IsWord(field) {
			count++
		}
	}
	return count
}

// CountsFrom reports whether the fields are first, first+1 and so on, which is how pandas names columns.
func CountsFrom(first int, fields []string) bool {
	for i, field := range fields {
		if field != strconv.Itoa(first+i) {
			return false
		}
	}
	return true
}

// DecimalMarks keeps an example of each way in which a file's numbers are written.
type DecimalMarks struct{ point, comma, ambiguous string }

// Add takes note of a number.
func (m *DecimalMarks) Add(number string) {
	whole, fraction, hasComma := strings.Cut(strings.TrimLeft(number, "+-−"), ",")
	switch {
	case strings.Contains(number, "."):
		m.point = number
	case hasComma && len(fraction) == 3 && len(whole) <= 3 && strings.Trim(whole, "0") != "":
		m.ambiguous = number
	case hasComma:
		m.comma = number
	}
}

// Check returns an error if the numbers could be read in two ways.
func (m *DecimalMarks) Check() error {
	if m.ambiguous != "" && m.comma == "" {
		return fmt.Errorf("the comma in %s may mark decimals or thousands; "+
			"save the numbers with a decimal point and no grouping", m.ambiguous)
	}
	if m.point != "" && m.comma != "" {
		return fmt.Errorf("%s and %s have different decimal marks; save the numbers with one, and no grouping",
			m.point, m.comma)
	}
	return nil
}
