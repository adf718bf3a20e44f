// Package param reads, checks and lists the parameters of tasks and algorithms.
//
// A parameter is an exported field with tags:
//
//	Population int `param:"population" in:"2..100000" help:"genomes in a generation"`
//
// The field is a number, a bool, a string, a time.Duration or a flag.Value. The optional
// "in" tag gives a closed range of numbers, either end of which may be left out, or words
// separated by "|". A range that starts with "auto|" also takes "auto", which is stored as
// zero. The "each" tag gives the values that a name stands for if it leaves the parameter out.
package param

import (
	"flag"
	"fmt"
	"math"
	"reflect"
	"strconv"
	"strings"
	"time"
)

const auto = "auto"

// A Param is one parameter of a struct.
type Param struct {
	Key, Help, Each string

	in    string
	field reflect.Value
}

// List returns the parameters of a struct. Given a pointer, they can be set.
func List(v any) []Param {
	value := reflect.Indirect(reflect.ValueOf(v))
	if value.Kind() != reflect.Struct {
		return nil
	}
	return list(value)
}

func list(structure reflect.Value) (params []Param) {
	for field, value := range structure.Fields() {
		tag := field.Tag
		switch {
		case tag.Get("param") != "" && field.IsExported():
			params = append(params, Param{tag.Get("param"), tag.Get("help"), tag.Get("each"), tag.Get("in"), value})
		case field.Anonymous && field.Type.Kind() == reflect.Struct:
			params = append(params, list(value)...)
		}
	}
	return params
}

// Check returns an error for the first parameter of a struct that is not valid.
func Check(v any) error {
	for _, p := range List(v) {
		if p.in == "" {
			continue
		}
		value, err := p.parse(p.Text())
		if err != nil {
			return err
		}
		// Set mends the case of a word, but a field that was assigned would match none of its choices.
		if word, isWord := value.(string); isWord && word != p.Text() {
			return fmt.Errorf("%s must be written %q, not %q", p.Key, word, p.Text())
		}
	}
	return nil
}

// Text returns the parameter's value as a user would type it.
func (p Param) Text() string {
	if p.takesAuto() && p.field.IsZero() {
		return auto
	}
	if custom, ok := p.custom(); ok {
		return custom.String()
	}
	// Unlike %v, the verbs for numbers pass over a type's String method.
	verb := "%v"
	switch {
	case p.field.CanFloat():
		verb = "%g"
	case p.Numeric():
		verb = "%d"
	}
	return fmt.Sprintf(verb, p.field.Interface())
}

// Value returns the parameter's value as a bool, as a float64 if that holds it, or else as text.
func (p Param) Value() any {
	if p.field.Kind() == reflect.Bool {
		return p.field.Bool()
	}
	text := p.Text()
	x, err := strconv.ParseFloat(text, 64)
	if p.Numeric() && err == nil && (math.Abs(x) < 1<<53 || p.field.CanFloat() && math.Abs(x) <= math.MaxFloat64) {
		return x
	}
	return text
}

// Numeric reports whether the parameter is a plain number.
func (p Param) Numeric() bool {
	_, custom := p.custom()
	return !custom && !p.isDuration() && (p.field.CanInt() || p.field.CanUint() || p.field.CanFloat())
}

func (p Param) isDuration() bool { return p.field.Type() == reflect.TypeFor[time.Duration]() }

func (p Param) custom() (flag.Value, bool) {
	if !p.field.CanAddr() {
		return nil, false
	}
	custom, ok := p.field.Addr().Interface().(flag.Value)
	return custom, ok
}

// Set gives the parameter a value as a user typed it.
func (p Param) Set(text string) error {
	if custom, ok := p.custom(); ok {
		return custom.Set(text)
	}
	value, err := p.parse(text)
	if err != nil {
		return err
	}
	p.field.Set(reflect.ValueOf(value).Convert(p.field.Type()))
	return nil
}

// Range returns the values that the parameter takes, in brief.
func (p Param) Range() string {
	if p.field.Kind() == reflect.Bool {
		return "true, false"
	}
	return strings.NewReplacer("|", ", ", "..", " to ").Replace(p.in)
}

func (p Param) takesAuto() bool { return strings.HasPrefix(p.in, auto+"|") && p.Numeric() }
