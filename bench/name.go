package bench

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/peakbench/peakbench/internal/param"
	"github.com/peakbench/peakbench/internal/words"
	"github.com/peakbench/peakbench/results"
)

// A named is a task or algorithm as a name asked for it.
type named[T any] struct {
	results.Identity
	value T
}

// catalogue returns the built-in entries and then a user's, by name.
func catalogue[T any](builtin []entry[T], own map[string]T) ([]entry[T], error) {
	for _, name := range slices.Sorted(maps.Keys(own)) {
		taken := slices.ContainsFunc(builtin, func(e entry[T]) bool { return strings.EqualFold(e.name, name) })
		if taken || name == "" || strings.EqualFold(name, "exec") || strings.Contains(name, ":") || name != strings.TrimSpace(name) {
			return nil, fmt.Errorf("%q cannot be a new name: it is taken, is empty, or has a colon or outer spaces", name)
		}
		if any(own[name]) == nil {
			return nil, fmt.Errorf("%q is nil", name)
		}
		e := entry[T]{name: name, revision: 1, defaults: own[name]}
		if revised, ok := any(e.defaults).(interface{ Revision() int }); ok {
			e.revision = revised.Revision()
		}
		builtin = append(builtin, e)
	}
	return builtin, nil
}

// parseName reads "name" or "name:key=value,key=value". The keys are the parameters
// of the named entry, and any that its kind has in common.
func parseName[T any](kind, label string, entries []entry[T], common ...param.Param) (named[T], error) {
	name, settings, _ := strings.Cut(label, ":")
	i := slices.IndexFunc(entries, func(e entry[T]) bool { return strings.EqualFold(e.name, strings.TrimSpace(name)) })
	if i < 0 {
		var names []string
		for _, e := range entries {
			names = append(names, e.name)
		}
		return named[T]{}, fmt.Errorf("there is no %s %q; choose %s", kind, name, words.Or(append(names, execPrefix+"COMMAND")))
	}

	e := entries[i]
	params, configured := parameters(e.defaults)
	err := set(slices.Concat(params, common), settings)
	value := configured()
	if checker, ok := any(value).(interface{ Validate() error }); ok && err == nil {
		err = checker.Validate()
	}
	if err != nil {
		return named[T]{}, fmt.Errorf("%s %s: %w", kind, label, err)
	}
	return named[T]{results.Identity{Label: label, ID: identify(e.name, params), Revision: e.revision}, value}, nil
}

// parameters returns the parameters of a copy of the defaults, and a way to get that copy.
func parameters[T any](defaults T) ([]param.Param, func() T) {
	original := reflect.Indirect(reflect.ValueOf(defaults))
	if original.Kind() != reflect.Struct || len(param.List(defaults)) == 0 {
		return nil, func() T { return defaults }
	}
	clone := reflect.New(original.Type())
	clone.Elem().Set(original)
	return param.List(clone.Interface()), func() T {
		if reflect.TypeOf(defaults).Kind() == reflect.Pointer {
			return clone.Interface().(T)
		}
		return clone.Elem().Interface().(T)
	}
}

func set(params []param.Param, settings string) error {
	var keys, seen []string
	for _, p := range params {
		keys = append(keys, p.Key)
	}
	for setting := range strings.SplitSeq(settings, ",") {
		key, value, paired := strings.Cut(setting, "=")
		key = strings.ToLower(strings.TrimSpace(key))
		i := slices.Index(keys, key)
		switch {
		case key == "" && !paired:
			continue
		case len(keys) == 0:
			return fmt.Errorf("it has no parameters, so remove %q", setting)
		case i < 0:
			return fmt.Errorf("there is no parameter %q; write key=value with the key %s", key, words.Or(keys))
		case slices.Contains(seen, key):
			return fmt.Errorf("%s is given twice; remove one", key)
		}
		if err := params[i].Set(strings.TrimSpace(value)); err != nil {
			return err
		}
		seen = append(seen, key)
	}
	return nil
}

// identify writes a name with all its parameters, in the order of the alphabet.
func identify(name string, params []param.Param) string {
	var settings []string
	for _, p := range params {
		settings = append(settings, p.Key+"="+p.Value())
	}
	slices.Sort(settings)
	return extend(name, settings...)
}

func extend(id string, settings ...string) string {
	for _, setting := range settings {
		if strings.Contains(id, ":") {
			id += "," + setting
		} else {
			id += ":" + setting
		}
	}
	return id
}
