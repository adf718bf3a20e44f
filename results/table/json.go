package table

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"math"
	"unicode/utf8"

	"github.com/peakbench/peakbench/internal/words"
)

// writeJSON writes one object, which has an array of rows under each table's name.
func writeJSON(w io.Writer, tables []Table) error {
	var all object
	for _, t := range tables {
		header := t.flatHeader()
		rows := make([]object, len(t.Rows))
		for i, row := range t.Rows {
			rows[i] = object{header, t.flatRow(row)}
		}
		all.keys = append(all.keys, t.Name)
		all.values = append(all.values, rows)
	}
	text, err := json.MarshalIndent(all, "", "  ")
	if err != nil {
		return err
	}
	_, err = w.Write(append(escapeControls(text), '\n'))
	return err
}

// escapeControls escapes the controls that JSON allows in a string, but a terminal would obey.
func escapeControls(text []byte) []byte {
	var safe []byte
	for {
		i := bytes.IndexFunc(text, func(r rune) bool { return r > '~' && words.IsControl(r) })
		if i < 0 {
			return append(safe, text...)
		}
		control, size := utf8.DecodeRune(text[i:])
		safe = fmt.Appendf(safe, `%s\u%04x`, text[:i], control)
		text = text[i+size:]
	}
}

// An object is a JSON object that keeps the order of its keys.
type object struct {
	keys   []string
	values []any
}

// MarshalJSON writes null for the numbers that JSON lacks.
func (o object) MarshalJSON() ([]byte, error) {
	text := bytes.NewBufferString("{")
	encoder := json.NewEncoder(text)
	for i, value := range o.values {
		if x, ok := value.(float64); ok && (math.IsNaN(x) || math.IsInf(x, 0)) {
			value = nil
		}
		if i > 0 {
			text.WriteByte(',')
		}
		if err := encoder.Encode(o.keys[i]); err != nil {
			return nil, err
		}
		text.WriteByte(':')
		if err := encoder.Encode(value); err != nil {
			return nil, err
		}
	}
	text.WriteByte('}')
	return text.Bytes(), nil
}
