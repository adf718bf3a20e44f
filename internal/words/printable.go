package words

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// IsControl reports whether a character could command a terminal or reorder the text around it.
func IsControl(r rune) bool {
	return unicode.IsControl(r) || r >= utf8.RuneSelf && unicode.Is(unicode.Bidi_Control, r)
}

// Printable makes a user's text one line that is safe to show. White space becomes
// spaces, and other controls are spelled out, as in `\x1b`.
func Printable(text string) string {
	return PrintableLines(strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) {
			return ' '
		}
		return r
	}, text))
}

// PrintableLines is Printable for text that may keep its newlines and tabs.
func PrintableLines(text string) string {
	text = strings.ToValidUTF8(text, string(utf8.RuneError))
	if !strings.ContainsFunc(text, IsControl) {
		return text
	}
	var safe strings.Builder
	for _, r := range text {
		if IsControl(r) && r != '\n' && r != '\t' {
			safe.WriteString(strings.Trim(strconv.QuoteRuneToASCII(r), "'"))
		} else {
			safe.WriteRune(r)
		}
	}
	return safe.String()
}
