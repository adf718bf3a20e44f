package param

import (
	"fmt"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/peakbench/peakbench/internal/words"
)

// parse returns a value that can be converted to the field's type.
func (p Param) parse(text string) (any, error) {
	var value any
	var ok bool
	var valid string
	switch {
	case p.Numeric():
		value, ok = p.parseNumber(text)
		valid = p.validNumbers()
	case p.isDuration():
		duration, err := time.ParseDuration(text)
		value, ok, valid = duration, err == nil, "a time such as 30s"
	case p.field.Kind() == reflect.Bool:
		truth, err := strconv.ParseBool(strings.ToLower(text))
		value, ok, valid = truth, err == nil, "true or false"
	case p.field.Kind() == reflect.String:
		value, ok = p.parseWord(text)
		valid = words.Or(strings.Split(p.in, "|"))
	default:
		return nil, fmt.Errorf("%s cannot be set, since its type %v is no number, bool, string or flag.Value",
			p.Key, p.field.Type())
	}
	if !ok {
		return nil, fmt.Errorf("%s must be %s, not %q", p.Key, valid, text)
	}
	return value, nil
}

func (p Param) parseWord(text string) (string, bool) {
	if p.in == "" {
		return text, true
	}
	choices := strings.Split(p.in, "|")
	i := slices.IndexFunc(choices, func(choice string) bool { return strings.EqualFold(choice, text) })
	if i < 0 {
		return "", false
	}
	return choices[i], true
}

func (p Param) parseNumber(text string) (any, bool) {
	if p.takesAuto() && strings.EqualFold(text, auto) {
		return 0, true
	}
	x, err := strconv.ParseFloat(text, 64)
	if err != nil || math.IsInf(x, 0) || !p.inRange(x) {
		return nil, false
	}
	if p.field.CanFloat() {
		return x + 0, !p.field.OverflowFloat(x) // -0 and 0 must name the same thing
	}
	if x != math.Trunc(x) {
		return nil, false
	}
	if math.Abs(x) < 1<<53 {
		text = strconv.FormatInt(int64(x), 10) // it may have been written as 1e3
	}
	if p.field.CanUint() {
		n, err := strconv.ParseUint(text, 10, p.field.Type().Bits())
		return n, err == nil
	}
	n, err := strconv.ParseInt(text, 10, p.field.Type().Bits())
	return n, err == nil
}

// inRange is false for NaN.
func (p Param) inRange(x float64) bool {
	allowed := strings.TrimPrefix(p.in, auto+"|")
	if allowed != "" && !strings.Contains(allowed, "..") {
		return slices.ContainsFunc(strings.Split(allowed, "|"), func(choice string) bool { return x == bound(choice, 0) })
	}
	low, high, _ := strings.Cut(allowed, "..")
	return bound(low, math.Inf(-1)) <= x && x <= bound(high, math.Inf(1))
}

// bound returns NaN, which admits no value, for text that is not a number.
func bound(text string, ifEmpty float64) float64 {
	if text == "" {
		return ifEmpty
	}
	x, err := strconv.ParseFloat(text, 64)
	if err != nil {
		return math.NaN()
	}
	return x
}

func (p Param) validNumbers() string {
	valid := "a whole number"
	if p.field.CanFloat() {
		valid = "a number"
	}
	allowed := strings.TrimPrefix(p.in, auto+"|")
	low, high, isRange := strings.Cut(allowed, "..")
	switch {
	case allowed == "":
		valid += " that fits its type " + p.field.Kind().String()
	case !isRange:
		valid = words.Or(strings.Split(allowed, "|"))
	case low == "":
		valid += " of at most " + high
	case high == "":
		valid += " of at least " + low
	default:
		valid += " from " + low + " to " + high
	}
	if p.takesAuto() {
		return auto + " or " + valid
	}
	return valid
}
