package program

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/peakbench/peakbench/functions"
	"github.com/peakbench/peakbench/internal/stats"
)

// defaultBatch is the most genomes that a task gets in a line, unless it asks for another
// number. Each of them may take the whole time-out, so it bounds the wait for a hung program.
const defaultBatch = 16

// A header is what the first line of a task says.
type header struct {
	space *functions.Space
	goal  functions.Goal
	// optimum is the best fitness of this instance if the goal has one, and else 0.
	optimum float64
	// batch is 0 unless the task gives one.
	batch       int
	written     writtenSpace
	unknownKeys []string
	// Only the adapter of a Python file can tell these.
	hasTest, ignoresSeed bool
	// uncounted says that it has functions for constraints, but leaves their numbers to countConstraints.
	uncounted bool
}

// parseHeader reads the first line of a task.
func parseHeader(line []byte) (header, error) {
	var fields map[string]json.RawMessage
	var written struct {
		Protocol, Batch, Target, Optimum json.RawMessage
		Direction                        any
		writtenSpace
	}
	text := spellNonFinite(line)
	err := errors.Join(json.Unmarshal(text, &fields), json.Unmarshal(text, &written))
	if err != nil || string(written.Protocol) != strconv.Itoa(protocol) {
		const example = `{"protocol":1,"bits":0,"bounds":[[-5,5]],"direction":"minimize"}`
		return header{}, fmt.Errorf("its first line must be like %s", example)
	}

	h := header{written: written.writtenSpace, unknownKeys: unknownKeys(fields)}
	var optimum *float64
	h.space, err = written.parse()
	err = cmp.Or(
		err,
		parseDirection(written.Direction, &h.goal.Direction),
		parseOptional("the target", written.Target, &h.goal.Target),
		parseOptional("the optimum", written.Optimum, &optimum),
		parseCount("batch", written.Batch, 1, &h.batch),
	)
	if err != nil {
		return header{}, err
	}
	if optimum != nil {
		h.optimum = *optimum
		h.goal.Optimum = new(0.0)
		h.goal.Unit = "distance to the optimum"
	}
	return h, nil
}

// A writtenSpace is the keys of a first line that describe the genomes and their constraints.
type writtenSpace struct {
	Bits      json.RawMessage `json:"bits,omitempty"`
	Bounds    json.RawMessage `json:"bounds,omitempty"`
	Variables json.RawMessage `json:"variables,omitempty"`
	Start     json.RawMessage `json:"start,omitempty"`

	Permutation json.RawMessage `json:"permutation,omitempty"`

	Constraints json.RawMessage `json:"constraints,omitempty"`
	Equalities  json.RawMessage `json:"equalities,omitempty"`
	Tolerance   json.RawMessage `json:"tolerance,omitempty"`
}

// ParseSpace reads what [Task.WrittenSpace] returns.
func ParseSpace(text []byte) (*functions.Space, error) {
	var w writtenSpace
	if err := json.Unmarshal(text, &w); err != nil {
		return nil, err
	}
	return w.parse()
}

func (w writtenSpace) parse() (*functions.Space, error) {
	space, err := w.parseGenes()
	if err != nil {
		return nil, err
	}
	err = cmp.Or(
		parseCount("constraints", w.Constraints, 0, &space.Constraints),
		parseCount("equalities", w.Equalities, 0, &space.Equalities),
	)
	if err == nil && space.Equalities > 0 {
		err = parseTolerance(w.Tolerance, &space.Tolerance)
	}
	return space, cmp.Or(err, space.Validate())
}

func parseTolerance(value json.RawMessage, tolerance *float64) error {
	if isAbsent(value) {
		return nil
	}
	err := parseFinite("the tolerance", value, tolerance)
	if err == nil && *tolerance <= 0 {
		return fmt.Errorf("the tolerance must be above 0, not %v", *tolerance)
	}
	return err
}

func (w writtenSpace) parseGenes() (*functions.Space, error) {
	space := new(functions.Space)
	err := cmp.Or(
		parseCount("bits", w.Bits, 0, &space.Bits),
		parseBounds(w.Bounds, &space.Bounds),
		parseCount("permutation", w.Permutation, 2, &space.Permutation),
	)
	if err != nil {
		return nil, err
	}
	switch {
	case isAbsent(w.Variables) && isAbsent(w.Bounds) && isAbsent(w.Bits) && isAbsent(w.Permutation):
		return nil, errors.New("the task has no variables, bounds, bits or permutation; give it one of them")
	case isAbsent(w.Variables):
		if err := space.Validate(); err != nil {
			return nil, err
		}
		return space, parseStart(w.Start, space)
	case space.Genes() > 0:
		return nil, errors.New("a task with variables has no bounds, bits or permutation besides; remove or rename them")
	}
	return parseVariables(w.Variables, w.Start)
}

// sameTask reports whether two headers describe instances of one task.
func (h header) sameTask(other header) bool {
	return reflect.DeepEqual(h.space, other.space) && reflect.DeepEqual(h.goal, other.goal) && h.batch == other.batch
}

func unknownKeys(fields map[string]json.RawMessage) []string {
	known := []string{
		"protocol", "bits", "bounds", "variables", "start", "direction", "target", "optimum", "batch",
		"constraints", "equalities", "tolerance", "permutation",
	}
	return slices.DeleteFunc(slices.Sorted(maps.Keys(fields)), func(key string) bool {
		return slices.Contains(known, strings.ToLower(key))
	})
}

// spellNonFinite puts quotes around the infinities and NaNs that many languages write
// although JSON has none, so that they can be refused for what they are.
func spellNonFinite(line []byte) []byte {
	if json.Valid(line) {
		return line
	}
	stringOrWord := regexp.MustCompile(`"(?:[^"\\]|\\.)*"|[-+]?\b(?i:infinity|inf|nan)\b`)
	return stringOrWord.ReplaceAllFunc(line, func(match []byte) []byte {
		if match[0] == '"' {
			return match
		}
		return fmt.Appendf(nil, "%q", match)
	})
}

func isAbsent(value json.RawMessage) bool { return value == nil || string(value) == "null" }

func parseCount(name string, value json.RawMessage, least int, count *int) error {
	if isAbsent(value) {
		return nil
	}
	if json.Unmarshal(value, count) != nil || *count < least {
		return fmt.Errorf("%s must be a whole number of at least %d, not %.40s", name, least, value)
	}
	return nil
}

func parseDirection(value any, direction *functions.Direction) error {
	switch strings.ToLower(fmt.Sprint(value)) {
	case "minimize", "minimise":
		*direction = functions.Minimize
	case "maximize", "maximise":
		*direction = functions.Maximize
	default:
		return errors.New("the direction must be minimize or maximize")
	}
	return nil
}

func parseBounds(value json.RawMessage, bounds *[]functions.Range) error {
	if isAbsent(value) {
		return nil
	}
	var pairs [][]json.RawMessage
	if json.Unmarshal(value, &pairs) != nil {
		return errors.New("the bounds must be an array with a pair [low, high] for each real gene")
	}
	for i, pair := range pairs {
		if len(pair) != 2 {
			return fmt.Errorf("the bounds of reals[%d] must be a pair [low, high]", i)
		}
		var r functions.Range
		name := fmt.Sprintf("bound of reals[%d]", i)
		err := cmp.Or(parseFinite("the lower "+name, pair[0], &r.Low), parseFinite("the upper "+name, pair[1], &r.High))
		if err != nil {
			return err
		}
		*bounds = append(*bounds, r)
	}
	return nil
}

func parseOptional(name string, value json.RawMessage, number **float64) error {
	if isAbsent(value) {
		return nil
	}
	*number = new(float64)
	return parseFinite(name, value, *number)
}

func parseFinite(name string, value json.RawMessage, number *float64) error {
	bare := bytes.Trim(value, `"`)
	x, err := strconv.ParseFloat(string(bare), 64)
	switch {
	case errors.Is(err, strconv.ErrRange):
		return fmt.Errorf("%s must be finite, but %.40s is too large for a 64-bit number", name, bare)
	case !stats.IsFinite(x):
		return fmt.Errorf("%s must be finite, not %s", name, bare)
	case len(bare) < len(value):
		return fmt.Errorf("%s must be a number, not the string %.40s", name, value)
	case err != nil:
		return fmt.Errorf("%s must be a finite number, not %.40s", name, value)
	}
	*number = x
	return nil
}
