// Package words writes lists for messages.
package words

import (
	"fmt"
	"strings"
)

// Or joins choices for a message: "a, b or c".
func Or(choices []string) string {
	if len(choices) < 2 {
		return strings.Join(choices, "")
	}
	last := len(choices) - 1
	return strings.Join(choices[:last], ", ") + " or " + choices[last]
}

// Ranges writes rising numbers in runs such as "1-3" and "7".
func Ranges(numbers []int) (parts []string) {
	for start, end := 0, 0; start < len(numbers); start = end {
		for end < len(numbers) && numbers[end]-numbers[start] == end-start {
			end++
		}
		part := fmt.Sprint(numbers[start])
		if end-start > 1 {
			part += fmt.Sprint("-", numbers[end-1])
		}
		parts = append(parts, part)
	}
	return parts
}
