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
	"slices"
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
	if _, ok := p.custom(); ok {
		return p.setCustom(text)
	}
	value, err := p.parse(text)
	if err != nil {
		return err
	}
	p.field.Set(reflect.ValueOf(value).Convert(p.field.Type()))
	return nil
}

// setCustom sets a flag.Value, whose struct is a shallow copy of some defaults that must stay as they are.
func (p Param) setCustom(text string) error {
	shallow := reflect.New(p.field.Type())
	shallow.Elem().Set(p.field)
	defaults := shallow.Interface().(flag.Value)
	before, stillShared := defaults.String(), unshare(p.field)
	custom, _ := p.custom()
	err := custom.Set(text)
	if stillShared && defaults.String() != before {
		_ = defaults.Set(before) // which undoes it, if Set reads what String writes
		return fmt.Errorf("setting %s changes its default too; let its method Set replace what it points to", p.Key)
	}
	return err
}

// unshare gives an addressable value slices and maps of its own, and reports whether it may still share
// anything. It follows no pointer, since a copy of a file, a lock or another's variable would not work.
func unshare(v reflect.Value) (shared bool) {
	v = reflect.NewAt(v.Type(), v.Addr().UnsafePointer()).Elem() // so that an unexported field can be set
	switch kind := v.Kind(); {
	case v.IsZero():
	case kind == reflect.Struct:
		for _, field := range v.Fields() {
			shared = unshare(field) || shared
		}
	case kind == reflect.Slice:
		v.Set(reflect.AppendSlice(reflect.MakeSlice(v.Type(), 0, v.Len()), v))
		for i := range v.Len() {
			shared = unshare(v.Index(i)) || shared
		}
	case kind == reflect.Map:
		clone := reflect.MakeMap(v.Type())
		for key, value := range v.Seq2() {
			element := reflect.New(value.Type()).Elem()
			element.Set(value)
			shared = unshare(element) || shared
			clone.SetMapIndex(key, element)
		}
		v.Set(clone)
	default:
		return slices.Contains([]reflect.Kind{reflect.Pointer, reflect.Interface, reflect.Func, reflect.Array}, kind)
	}
	return shared
}

// Range returns the values that the parameter takes, in brief.
func (p Param) Range() string {
	if p.field.Kind() == reflect.Bool {
		return "true, false"
	}
	return strings.NewReplacer("|", ", ", "..", " to ").Replace(p.in)
}

func (p Param) takesAuto() bool { return strings.HasPrefix(p.in, auto+"|") && p.Numeric() }
