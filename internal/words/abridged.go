package words

import (
	"fmt"
	"strings"
)

// Shortened keeps the first few parts of a list, and counts the rest.
func Shortened(parts []string) []string {
	const most = 12
	if len(parts) <= most {
		return parts
	}
	return append(parts[:most-1:most-1], fmt.Sprintf("%d more", len(parts)-most+1))
}

// Abridged joins the first few parts of a list.
func Abridged(parts []string) string { return strings.Join(Shortened(parts), ", ") }
