package table

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"io"
	"math"
	"strings"

	"github.com/peakbench/peakbench/internal/stats"
)

// flat returns the table as programs see it, with a column for each bound.
func (t *Table) flat() (header []string, rows [][]any) {
	for _, column := range t.Columns {
		if header = append(header, column.Name); column.Low != "" {
			header = append(header, column.Low, column.High)
		}
	}
	for _, row := range t.Rows {
		cells := make([]any, 0, len(header))
		for c, cell := range row {
			if e, ok := cell.(stats.Estimate); ok && t.Columns[c].Low != "" {
				cells = append(cells, e.Value, e.Low, e.High)
			} else if cells = append(cells, cell); t.Columns[c].Low != "" {
				cells = append(cells, nil, nil)
			}
		}
		rows = append(rows, cells)
	}
	return header, rows
}

func writeCSV(out *bytes.Buffer, t Table) error {
	header, rows := t.flat()
	records := [][]string{header}
	for _, row := range rows {
		record := make([]string, len(row))
		for c, cell := range row {
			record[c] = csvField(cell)
		}
		records = append(records, record)
	}
	return csv.NewWriter(out).WriteAll(records)
}

func csvField(cell any) string {
	switch cell := cell.(type) {
	case nil:
		return ""
	case float64:
		if math.IsNaN(cell) {
			return ""
		}
		return strings.TrimPrefix(fmt.Sprint(cell), "+") // pandas and R both read Inf
	case string:
		// A spreadsheet would run this as a formula.
		if trimmed := strings.TrimSpace(cell); trimmed != "" && strings.ContainsAny(trimmed[:1], "=+-@") {
			return "'" + cell
		}
	}
	return fmt.Sprint(cell)
}

// An object is a JSON object that keeps the order of its keys.
type object struct {
	keys   []string
	values []any
}

func (o object) MarshalJSON() ([]byte, error) {
	text := []byte{'{'}
	for i, value := range o.values {
		if x, ok := value.(float64); ok && (math.IsNaN(x) || math.IsInf(x, 0)) {
			value = nil
		}
		member, err := json.Marshal(map[string]any{o.keys[i]: value})
		if err != nil {
			return nil, err
		}
		if i > 0 {
			text = append(text, ',')
		}
		text = append(text, member[1:len(member)-1]...)
	}
	return append(text, '}'), nil
}

func writeJSON(w io.Writer, tables []Table) error {
	var all object
	for _, t := range tables {
		header, rows := t.flat()
		objects := make([]object, len(rows))
		for i, row := range rows {
			objects[i] = object{header, row}
		}
		all.keys, all.values = append(all.keys, t.Name), append(all.values, objects)
	}
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	return encoder.Encode(all)
}
