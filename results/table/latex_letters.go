package table

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/peakbench/peakbench/internal/words"
)

// latexLetters spells and measures text in Computer Modern, with the commands of LaTeX's kernel alone.
type latexLetters struct {
	commands map[rune]string
	accents  map[rune]string
	widths   [utf8.RuneSelf]int
}

// The widths of a W and of a minus sign, in hundredths of an em.
const (
	widestLetter = 104
	signWidth    = 79
)

func newLaTeXLetters() *latexLetters {
	l := &latexLetters{
		commands: map[rune]string{
			'\\': `\textbackslash{}`, '{': `\{`, '}': `\}`, '_': `\_`, '$': `\$`, '%': `\%`, '&': `\&`, '#': `\#`,
			'~': `\textasciitilde{}`, '^': `\textasciicircum{}`, '<': `\textless{}`, '>': `\textgreater{}`,
			'|': `\textbar{}`, '`': "{`}", '–': `\textendash{}`, '—': `\textemdash{}`, '‘': "{`}", '’': "'",
			'“': "{``}", '”': "''", '−': `$-$`, '†': `\dag{}`, '°': `$^\circ$`, '\ufffd': "?",
		},
		accents: map[rune]string{
			'\u0300': "`", '\u0301': "'", '\u0302': "^", '\u0303': "~", '\u0304': "=", '\u0306': "u",
			'\u0307': ".", '\u0308': `"`, '\u030a': "r", '\u030b': "H", '\u030c': "v", '\u0327': "c",
		},
	}
	add := func(format, letters, names string) {
		commands := strings.Fields(names)
		for i, letter := range []rune(letters) {
			l.commands[letter] = fmt.Sprintf(format, commands[i])
		}
	}
	add(`\%s{}`, "ßæÆœŒøØłŁı", "ss ae AE oe OE o O l L i")
	add(`$\%s$`, "αβγδεζηθικλμµν", "alpha beta gamma delta varepsilon zeta eta theta iota kappa lambda mu mu nu")
	add(`$\%s$`, "ξπρςστυφχψω", "xi pi rho varsigma sigma tau upsilon varphi chi psi omega")
	add(`$\%s$`, "ΓΔΘΛΞΠΣΥΦΨΩ", "Gamma Delta Theta Lambda Xi Pi Sigma Upsilon Phi Psi Omega")
	add(`$\%s$`, "×±·≤≥≈∞→", "times pm cdot leq geq approx infty rightarrow")

	// Each class of characters is given the width of its widest, with kerning.
	for r := range l.widths {
		l.widths[r] = 80
	}
	for width, class := range map[int]string{
		29: "il.,:;!'`[]|", 35: " -", 41: "fjrst()I", 46: "cez", 51: `0123456789ag"$*/?\^{}~`,
		54: "kovxy", 57: "dhnquJS", 59: "bp", 85: "m#%", widestLetter: "MW",
	} {
		for _, r := range class {
			l.widths[r] = width
		}
	}
	return l
}

// spell returns the source for a character, and its width. One that the fonts lack,
// and that would stop pdflatex, is shown by its code point.
func (l *latexLetters) spell(r rune) (source string, width int) {
	r, _ = words.Lowered(r) // escape raises it again
	command, isCommand := l.commands[r]
	switch {
	case r < utf8.RuneSelf && isCommand:
		return command, l.widths[r]
	case r < utf8.RuneSelf:
		return string(r), l.widths[r]
	case r == '–':
		return command, l.widths['0']
	case r == '−' || r == '×':
		return command, signWidth
	case isCommand:
		return command, widestLetter
	}
	parts := []rune(norm.NFD.String(string(r)))
	if len(parts) == 2 && parts[0] < utf8.RuneSelf && l.accents[parts[1]] != "" {
		base := strings.Replace(string(parts[0]), "i", `\i`, 1)
		return fmt.Sprintf(`\%s{%s}`, l.accents[parts[1]], base), max(l.widths[parts[0]], l.widths['o'])
	}
	code := fmt.Sprintf("(%U)", r)
	return code, l.width(code)
}

// width returns an upper bound on the width of text, in hundredths of an em.
func (l *latexLetters) width(text string) int {
	total := 0
	for _, r := range text {
		if r < utf8.RuneSelf {
			total += l.widths[r]
			continue
		}
		_, width := l.spell(r)
		total += width
	}
	return total
}

func (l *latexLetters) widest(lines []string) (width int) {
	for _, line := range lines {
		width = max(width, l.width(line))
	}
	return width
}

// escape returns the source that prints some text.
func (l *latexLetters) escape(text string) string {
	var source strings.Builder
	previous, wasRaised := ' ', false
	for _, r := range norm.NFC.String(text) {
		if r == '-' && previous == '-' {
			source.WriteString("{}") // two hyphens would make a dash
		}
		_, raised := words.Lowered(r)
		if raised && !wasRaised {
			source.WriteString(`\textsuperscript{`)
		} else if !raised && wasRaised {
			source.WriteByte('}')
		}
		spelled, _ := l.spell(r)
		source.WriteString(spelled)
		previous, wasRaised = r, raised
	}
	if wasRaised {
		source.WriteByte('}')
	}
	return source.String()
}

// boldWidth is width for bold letters, which are up to a sixth wider.
func (l *latexLetters) boldWidth(text string) int { return (l.width(text)*7 + 5) / 6 }

// paragraph returns the source of text whose lines TeX breaks. It lets TeX break a long word too.
func (l *latexLetters) paragraph(text string) string {
	const longestPiece = 1000
	var source []string
	for word := range strings.FieldsSeq(norm.NFC.String(text)) {
		pieces := page{measure: l.width}.wrap(word, longestPiece)
		for i, piece := range pieces {
			pieces[i] = l.escape(piece)
		}
		source = append(source, strings.Join(pieces, `\hspace{0pt}`))
	}
	return strings.Join(source, " ")
}
