// Package words prepares text for people: it writes lists, and makes a user's text safe to show.
package words

import (
	"fmt"
	"strconv"
	"strings"
)

// Plural returns the form of a regular noun that follows a count.
func Plural(n int, noun string) string {
	if n == 1 {
		return noun
	}
	return noun + "s"
}

// Or joins choices for a message: "a, b or c".
func Or(choices []string) string { return join(choices, " or ") }

// And joins the parts of a list for a sentence: "a, b and c".
func And(parts []string) string { return join(parts, " and ") }

func join(parts []string, conjunction string) string {
	if len(parts) < 2 {
		return strings.Join(parts, "")
	}
	last := len(parts) - 1
	return strings.Join(parts[:last], ", ") + conjunction + parts[last]
}

// Ranges writes rising numbers as ranges, such as "1-3" and "7".
func Ranges(numbers []int) []string {
	var ranges []string
	for len(numbers) > 0 {
		length := 1
		for length < len(numbers) && numbers[length] == numbers[0]+length {
			length++
		}
		if length == 1 {
			ranges = append(ranges, strconv.Itoa(numbers[0]))
		} else {
			ranges = append(ranges, fmt.Sprintf("%d-%d", numbers[0], numbers[length-1]))
		}
		numbers = numbers[length:]
	}
	return ranges
}

// Shortened is AtMost a dozen, which suits a message or a table's cell.
func Shortened(parts []string) []string { return AtMost(12, parts) }

// AtMost keeps the first parts of a list that is too long, and counts the rest in a last part.
func AtMost(most int, parts []string) []string {
	if len(parts) <= most {
		return parts
	}
	return append(parts[:most-1:most-1], fmt.Sprintf("%d more", len(parts)-most+1))
}

// Abridged joins the first few parts of a list.
func Abridged(parts []string) string { return strings.Join(Shortened(parts), ", ") }
