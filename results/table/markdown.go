package table

import (
	"bytes"
	"fmt"
	"regexp"
	"strings"

	"github.com/olekukonko/tablewriter"
	"github.com/olekukonko/tablewriter/renderer"

	"github.com/peakbench/peakbench/internal/words"
)

// writeMarkdown writes a table in GitHub's dialect.
func writeMarkdown(out *bytes.Buffer, t *Table) error {
	escape := markdownEscaper().Replace
	columns := t.typewritten(Column.published)
	r := columns.readable(func(c int, cell textCell) string {
		if !columns[c].numeric {
			cell.text = escape(cell.text)
		}
		if cell.best {
			return "**" + strings.TrimSpace(cell.text) + "**"
		}
		return cell.text
	})
	snakeCase := regexp.MustCompile(`^[a-z0-9]+(_[a-z0-9]+)*$`) // an underscore inside a word is no mark
	for c, name := range r.Header {
		if !snakeCase.MatchString(name) {
			r.Header[c] = escape(name)
		}
	}

	fmt.Fprintf(out, "## %s\n\n", escape(words.Printable(t.Title)))
	if err := draw(out, r, tablewriter.WithRenderer(renderer.NewMarkdown())); err != nil {
		return err
	}
	notes := t.captionsAndNotes()
	if len(notes) > 0 {
		out.WriteByte('\n')
	}
	for _, note := range notes {
		fmt.Fprintf(out, "- %s\n", escape(note))
	}
	return nil
}

// markdownEscaper escapes the marks of Markdown, and what would make a link of bare text.
func markdownEscaper() *strings.Replacer {
	pairs := []string{"://", `:/\/`, "www.", `www\.`, "WWW.", `WWW\.`, "Www.", `Www\.`}
	for _, mark := range "\\`*_[]<>|$~&#@" {
		pairs = append(pairs, string(mark), `\`+string(mark))
	}
	return strings.NewReplacer(pairs...)
}
