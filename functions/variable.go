package functions

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"reflect"
	"strconv"

	"github.com/peakbench/peakbench/internal/portable"
	"github.com/peakbench/peakbench/internal/words"
)

const (
	// logDigits is the significant digits of a log-scaled value. Not every float64 is the
	// exponential of another, but every value with this many digits has a gene.
	logDigits = 12
	// maxInteger is the size up to which every whole number has a gene, also on a log scale.
	maxInteger = 1e12
)

// A Variable gives a real gene a name and a kind. It is one of its Choices if it has any,
// and else a number from Low to High. Equal bounds or a single choice fix it.
//
// The gene is what algorithms move, and Value turns it into what the task is given. On a log
// scale the gene is the logarithm. An integer, or the index of a choice, is the gene rounded,
// and the gene reaches half a unit past each end so that all values have the same share.
type Variable struct {
	Name      string
	Low, High float64
	// Log searches the range by ratios. Its values have 12 significant digits.
	Log bool
	// Integer admits only whole numbers.
	Integer bool
	// Choices are values in no order. They must have distinct encodings in JSON.
	Choices []any
	// Start, if not nil, is the value from which searches begin.
	Start any
}

// Discrete reports whether the variable is an integer or a choice.
func (v Variable) Discrete() bool { return v.Integer || v.Choices != nil }

// limits returns the least and the greatest number. That of a choice is its index.
func (v Variable) limits() Range {
	if v.Choices != nil {
		return Range{0, float64(len(v.Choices) - 1)}
	}
	return Range{v.Low, v.High}
}

// Range returns the bounds of the variable's gene.
func (v Variable) Range() Range {
	r := v.limits()
	if v.Discrete() && !r.Fixed() {
		r = Range{r.Low - 0.5, r.High + 0.5}
	}
	return Range{v.scaled(r.Low), v.scaled(r.High)}
}

// scaled puts a number on the scale of the gene.
func (v Variable) scaled(number float64) float64 {
	if v.Log {
		return portable.Log(number)
	}
	return number
}

// Number returns the value for which a gene stands, or for a choice its index.
func (v Variable) Number(gene float64) float64 {
	x := gene
	if v.Log {
		x = v.exponential(gene)
	}
	if v.Discrete() {
		x = math.Floor(x + 0.5)
	}
	return v.limits().Clamp(x)
}

// exponential undoes scaled. The ends of the gene's range give the bounds exactly.
func (v Variable) exponential(gene float64) float64 {
	switch {
	case gene <= v.scaled(v.Low):
		return v.Low
	case gene >= v.scaled(v.High):
		return v.High
	case v.Integer:
		return portable.Exp(gene)
	}
	var text [32]byte
	digits := strconv.AppendFloat(text[:0], portable.Exp(gene), 'e', logDigits-1, 64)
	x, _ := strconv.ParseFloat(string(digits), 64) // an overflow is clamped by the caller
	return x
}

// Value returns what a gene stands for: a float64, an int, or one of the Choices.
func (v Variable) Value(gene float64) any {
	switch x := v.Number(gene); {
	case v.Choices != nil:
		return v.Choices[int(x)]
	case v.Integer:
		return int(x)
	default:
		return x
	}
}

// geneOf returns the gene that stands for a value, or an error if the variable cannot take it.
// Values are compared as JSON, so 3 and 3.0 are the same.
func (v Variable) geneOf(value any) (float64, error) {
	plain, text, err := asJSON(value)
	if err != nil {
		return 0, fmt.Errorf("%s cannot be %v: %w", v.Name, value, err)
	}
	if v.Choices != nil {
		return v.indexOf(plain, text)
	}
	x, isNumber := plain.(float64)
	kind := "a number"
	if v.Integer {
		kind = "a whole number"
	}
	if !isNumber || x < v.Low || x > v.High || v.Integer && x != math.Trunc(x) {
		return 0, fmt.Errorf("%s is %.40s, but must be %s from %v to %v", v.Name, text, kind, v.Low, v.High)
	}
	return v.Range().Clamp(v.scaled(x)), nil
}

func (v Variable) indexOf(plain any, text string) (float64, error) {
	var texts []string
	for i, choice := range v.Choices {
		plainChoice, choiceText, _ := asJSON(choice) // Validate has checked them
		if reflect.DeepEqual(plain, plainChoice) {
			return float64(i), nil
		}
		texts = append(texts, choiceText)
	}
	return 0, fmt.Errorf("%s is %.40s, but must be %s", v.Name, text, words.Or(words.Shortened(texts)))
}

// asJSON returns a value as it is read back from JSON, and that JSON.
func asJSON(value any) (plain any, text string, err error) {
	encoded, err := json.Marshal(value)
	if err == nil {
		err = json.Unmarshal(encoded, &plain)
	}
	return plain, string(encoded), err
}

// Shift returns the gene of the value that lies some steps above that of a gene, or below it
// for negative steps. An integer stops at its bounds, and choices follow each other in a ring.
// The variable must be Discrete.
func (v Variable) Shift(gene float64, steps int) float64 {
	if n := len(v.Choices); n > 0 {
		return float64((int(v.Number(gene)) + steps%n + n) % n)
	}
	return v.scaled(v.limits().Clamp(v.Number(gene) + float64(steps)))
}

// validate returns an error that completes a sentence about the variable.
func (v Variable) validate() error {
	if v.Choices != nil {
		return v.validateChoices()
	}
	if err := v.limits().validate(); err != nil {
		return fmt.Errorf("has the bounds [%v, %v], which %w", v.Low, v.High, err)
	}
	switch {
	case v.Log && v.Low <= 0:
		return fmt.Errorf("is on a log scale, so its bounds must be above 0, not [%v, %v]", v.Low, v.High)
	case v.Integer && (v.Low != math.Trunc(v.Low) || v.High != math.Trunc(v.High)):
		return fmt.Errorf("is an integer, so its bounds must be whole numbers, not [%v, %v]", v.Low, v.High)
	case v.Integer && max(-v.Low, v.High) > maxInteger:
		return fmt.Errorf("is an integer, so its bounds are limited to ±%v", maxInteger)
	}
	return nil
}

func (v Variable) validateChoices() error {
	if len(v.Choices) == 0 {
		return errors.New("has no choices; give at least one")
	}
	if v.Low != 0 || v.High != 0 || v.Log || v.Integer {
		return errors.New("is a choice, so it cannot also have bounds or a scale")
	}
	seen := map[string]bool{}
	for _, choice := range v.Choices {
		plain, text, err := asJSON(choice)
		if err != nil {
			return fmt.Errorf("has a choice that JSON cannot hold: %w", err)
		}
		_, canonical, _ := asJSON(plain)
		if seen[canonical] {
			return fmt.Errorf("has the choice %.40s twice", text)
		}
		seen[canonical] = true
	}
	return nil
}
