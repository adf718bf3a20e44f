package figure

import (
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"

	"github.com/peakbench/peakbench/internal/words"
)

func sans(size vg.Length) font.Font {
	return font.Font{Typeface: "Liberation", Variant: "Sans", Size: size}
}

// shorten makes a user's text one printable line, and cuts out its middle until it fits a width.
func shorten(label string, style text.Style, width vg.Length) string {
	const longest = 200
	line := words.Printable(label)
	letters := []rune(line)
	for kept := min(len(letters), longest) / 2; kept > 0 && style.Width(line) > width; kept-- {
		line = string(letters[:kept]) + "…" + string(letters[len(letters)-kept+1:])
	}
	return line
}
