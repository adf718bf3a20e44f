package program

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/peakbench/peakbench/internal/stats"
)

// None is the text of Python's None.
const None = "none"

// Arguments are the values of some parameters, by key.
type Arguments map[string]any

// Defaults returns the file's parameters: the arguments of its functions whose default is a float64,
// a bool, a string or nil.
func (s *Script) Defaults() Arguments { return s.about.Parameters }

// IsPrivate reports whether a parameter's default may be a secret, such as a key from the environment.
func (s *Script) IsPrivate(key string) bool { return slices.Contains(s.about.Private, key) }

// ParseArgument reads a value of the type of a parameter's default. A default of None admits every type.
func (s *Script) ParseArgument(key, text string) (any, error) {
	number, err := strconv.ParseFloat(text, 64)
	isNumber := err == nil && stats.IsFinite(number)
	truth, err := strconv.ParseBool(strings.ToLower(text))
	isBool := err == nil

	switch s.about.Parameters[key].(type) {
	case string:
		return text, nil
	case bool:
		if !isBool {
			return nil, fmt.Errorf("%s must be true or false, not %q", key, text)
		}
		return truth, nil
	case float64:
		if !isNumber {
			return nil, fmt.Errorf("%s must be a number, not %q", key, text)
		}
	}
	switch {
	case isNumber:
		return number + 0, nil // -0 and 0 must name the same thing
	case isBool && len(text) > 1:
		return truth, nil
	case strings.EqualFold(text, None):
		return nil, nil
	}
	return text, nil
}
