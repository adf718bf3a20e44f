// Package words prepares text for people: it writes lists, and makes a user's text safe to show.
package words

import (
	"fmt"
	"strconv"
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
