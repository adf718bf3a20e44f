package textfile

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
)

// IsComment reports whether a line is a comment, or a spreadsheet's hint of its separator.
func IsComment(line string) bool {
	line = strings.TrimPrefix(line, `"`)
	// A spreadsheet's errors, such as #N/A and #DIV/0!, are data.
	broken := slices.ContainsFunc([]string{"#N/A", "#DIV/", "#NUM!", "#VALUE!", "#REF!", "#NAME?", "#NULL!"}, func(prefix string) bool {
		return strings.HasPrefix(line, prefix)
	})
	return strings.HasPrefix(line, "#") && !broken || strings.HasPrefix(strings.ToLower(line), "sep=")
}

// Separator returns what separates the fields of a row: a semicolon, a tab, a comma,
// or else a space.
func Separator(line string) rune {
	var bare strings.Builder
	for i, part := range strings.Split(line, `"`) {
		if i%2 == 0 {
			bare.WriteString(part)
		}
	}
	for _, separator := range ";\t," {
		if strings.ContainsRune(bare.String(), separator) {
			return separator
		}
	}
	return ' '
}

// Fields splits a row, and drops quotes, padding and the empty fields at its end.
func Fields(line string, separator rune) (fields []string) {
	start, quoted := 0, false
	for i, c := range line + string(separator) {
		if c == '"' {
			quoted = !quoted
		}
		if c == separator && !quoted || i == len(line) {
			if field := line[start:i]; field != "" || separator != ' ' {
				fields = append(fields, strings.TrimSpace(strings.Trim(strings.TrimSpace(field), `"`)))
			}
			start = i + 1
		}
	}
	for len(fields) > 0 && fields[len(fields)-1] == "" {
		fields = fields[:len(fields)-1]
	}
	return fields
}

// Number reads a finite number. A comma that is left in a field is its decimal mark.
func Number(field string) (float64, error) {
	x, err := strconv.ParseFloat(strings.Replace(strings.Replace(field, ",", ".", 1), "−", "-", 1), 64)
	if field == "" {
		return 0, errors.New("a value is missing")
	} else if err != nil || math.IsNaN(x) || math.IsInf(x, 0) {
		return 0, fmt.Errorf("%.40q is not a finite number", field)
	}
	return x, nil
}

// IsWord reports whether a field is text, and not even a broken or missing number.
func IsWord(field string) bool {
	field = strings.TrimLeft(strings.ToLower(field), "+-−.([")
	missing := []string{"", "na", "nan", "n/a", "inf", "infinity", "null", "none"}
	return !slices.Contains(missing, field) && !strings.ContainsAny(field[:1], "0123456789#")
}
