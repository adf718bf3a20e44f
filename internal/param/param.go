// Package param reads, checks and lists the parameters of tasks and algorithms.
//
// A parameter is an int, float64 or string field with tags:
//
//	Population int `param:"population" in:"2..100000" help:"genomes in a generation"`
//
// The "in" tag gives a closed range of numbers or words separated by "|". A range
// that starts with "auto|" also takes "auto", which is stored as zero. A field
// without that tag is a flag.Value, and reads and writes itself.
package param

import (
	"flag"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/peakbench/peakbench/internal/words"
)

const auto = "auto"

// A Param is one parameter of a struct.
type Param struct {
	Key, Help string

	in    string
	field reflect.Value
}

// List returns the parameters of a struct. Given a pointer, they can be set.
func List(v any) []Param {
	var params []Param
	for field, value := range reflect.Indirect(reflect.ValueOf(v)).Fields() {
		if !field.IsExported() {
			continue
		}
		if key := field.Tag.Get("param"); key != "" {
			params = append(params, Param{key, field.Tag.Get("help"), field.Tag.Get("in"), value})
		} else if field.Anonymous && field.Type.Kind() == reflect.Struct {
			if value.CanAddr() {
				value = value.Addr()
			}
			params = append(params, List(value.Interface())...)
		}
	}
	return params
}

// Check returns an error for the first parameter of a struct that is not valid.
func Check(v any) error {
	for _, p := range List(v) {
		if _, err := p.parse(p.Value()); err != nil {
			return err
		}
	}
	return nil
}

// Value returns the parameter's value in the one form that identifies it.
func (p Param) Value() string {
	if p.takesAuto() && p.field.IsZero() {
		return auto
	}
	return fmt.Sprint(p.field.Interface())
}

// Set gives the parameter a value as a user typed it.
func (p Param) Set(text string) error {
	if custom, ok := p.field.Addr().Interface().(flag.Value); ok {
		return custom.Set(text)
	}
	value, err := p.parse(text)
	if err == nil {
		p.field.Set(reflect.ValueOf(value).Convert(p.field.Type()))
	}
	return err
}

// Range returns the values that the parameter takes, in brief.
func (p Param) Range() string {
	return strings.NewReplacer("|", ", ", "..", " to ").Replace(p.in)
}

func (p Param) valid() string {
	if p.field.Kind() == reflect.String {
		return words.Or(strings.Split(p.in, "|"))
	}
	low, high := p.bounds()
	valid := fmt.Sprintf("a number from %s to %s", low, high)
	if p.field.CanInt() {
		valid = fmt.Sprintf("a whole number from %s to %s", low, high)
	}
	if p.takesAuto() {
		return auto + " or " + valid
	}
	return valid
}

func (p Param) takesAuto() bool { return strings.HasPrefix(p.in, auto+"|") }

func (p Param) bounds() (low, high string) {
	low, high, _ = strings.Cut(strings.TrimPrefix(p.in, auto+"|"), "..")
	return low, high
}

func (p Param) parse(text string) (any, error) {
	word := strings.ToLower(text)
	switch {
	case p.in == "":
		return text, nil
	case p.field.Kind() == reflect.String:
		if slices.Contains(strings.Split(p.in, "|"), word) {
			return word, nil
		}
	case word == auto && p.takesAuto():
		return 0, nil
	default:
		low, high := p.bounds()
		x := number(text)
		if number(low) <= x && x <= number(high) && (p.field.CanFloat() || x == math.Trunc(x)) {
			return x + 0, nil // -0 and 0 must name the same thing
		}
	}
	return nil, fmt.Errorf("%s must be %s, not %q", p.Key, p.valid(), text)
}

// number returns NaN, which is in no range, for text that is not a number.
func number(text string) float64 {
	x, err := strconv.ParseFloat(text, 64)
	if err != nil {
		return math.NaN()
	}
	return x
}
