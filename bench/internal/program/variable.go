package program

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/peakbench/peakbench/functions"
	"github.com/peakbench/peakbench/internal/words"
)

// A variable is a functions.Variable with the protocol's keys, as an algorithm is told it.
type variable struct {
	Name    string   `json:"name"`
	Low     *float64 `json:"low,omitempty"`
	High    *float64 `json:"high,omitempty"`
	Log     bool     `json:"log,omitzero"`
	Integer bool     `json:"integer,omitzero"`
	Choices []any    `json:"choices,omitempty"`
}

func describe(v functions.Variable) variable {
	if v.Choices != nil {
		return variable{Name: v.Name, Choices: v.Choices}
	}
	return variable{Name: v.Name, Low: &v.Low, High: &v.High, Log: v.Log, Integer: v.Integer}
}

// parseVariables returns the space of a first line's variables. Their starts may also be given
// together, by name.
func parseVariables(list, start json.RawMessage) (*functions.Space, error) {
	var written []map[string]json.RawMessage
	if json.Unmarshal(list, &written) != nil {
		return nil, errors.New(`the variables must be a list of entries like {"name":"gain","low":0,"high":1}`)
	}
	var starts map[string]json.RawMessage
	if !isAbsent(start) && json.Unmarshal(start, &starts) != nil {
		return nil, errors.New(`the start must give values by name, as in {"gain":0.5}`)
	}
	variables := make([]functions.Variable, len(written))
	for i, fields := range written {
		v := &variables[i]
		if json.Unmarshal(fields["name"], &v.Name) != nil {
			return nil, fmt.Errorf("variable %d has no name", i+1)
		}
		if value, given := starts[v.Name]; given {
			fields["start"] = value
			delete(starts, v.Name)
		}
		if err := parseVariable(fields, v); err != nil {
			return nil, fmt.Errorf("variable %q: %w", v.Name, err)
		}
	}
	if unknown := slices.Sorted(maps.Keys(starts)); len(unknown) > 0 {
		return nil, fmt.Errorf("the start names %.40q, which is no variable", unknown[0])
	}
	return functions.NewSpace(variables...), nil
}

// parseVariable refuses an unknown key, since a misspelt "integer" would change the task.
func parseVariable(fields map[string]json.RawMessage, v *functions.Variable) error {
	known := []string{"name", "low", "high", "log", "integer", "choices", "value", "start"}
	for _, key := range slices.Sorted(maps.Keys(fields)) {
		if !slices.Contains(known, key) {
			return fmt.Errorf("the key %.40q is unknown; use %s", key, words.Or(known))
		}
	}
	if start, given := fields["start"]; given {
		v.Start = start
	}
	err := cmp.Or(parseFlag("log", fields["log"], &v.Log), parseFlag("integer", fields["integer"], &v.Integer))
	if err != nil {
		return err
	}

	low, high, choices, value := fields["low"], fields["high"], fields["choices"], fields["value"]
	switch {
	case low != nil && high != nil && choices == nil && value == nil:
		return cmp.Or(parseFinite("low", low, &v.Low), parseFinite("high", high, &v.High))
	case low != nil || high != nil || (choices == nil) == (value == nil):
		return errors.New("it needs either low and high, or choices, or one fixed value")
	case value != nil:
		v.Choices = []any{value}
		return nil
	}
	// A choice keeps its text, so that a program gets back 1.0 where it wrote that.
	var texts []json.RawMessage
	if json.Unmarshal(choices, &texts) != nil {
		return fmt.Errorf("its choices must be a list, not %.40s", choices)
	}
	v.Choices = make([]any, len(texts))
	for i, text := range texts {
		v.Choices[i] = text
	}
	return nil
}

func parseFlag(name string, value json.RawMessage, flag *bool) error {
	if !isAbsent(value) && json.Unmarshal(value, flag) != nil {
		return fmt.Errorf("%s must be true or false, not %.40s", name, value)
	}
	return nil
}

// parseStart reads that of a valid space without variables: a genome, or its reals or its order alone.
func parseStart(value json.RawMessage, space *functions.Space) error {
	if isAbsent(value) {
		return nil
	}
	if value[0] != '{' && space.Permutation > 0 {
		value = fmt.Appendf(nil, `{"order":%s}`, value)
	} else if value[0] != '{' {
		value = fmt.Appendf(nil, `{"reals":%s}`, value)
	}
	genome, err := space.Decode(value)
	if err != nil {
		return fmt.Errorf("the start: %w", err)
	}
	space.Start = new(genome.At(0))
	return nil
}
