package bench

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/peakbench/peakbench/internal/param"
	"github.com/peakbench/peakbench/internal/usage"
	"github.com/peakbench/peakbench/internal/words"
	"github.com/peakbench/peakbench/results/record"
)

// An entry gives a name to a task or algorithm with its default parameters. Raise
// its revision with any change that changes its results.
type entry[T any] struct {
	name     string
	revision int
	defaults T
	summary  string
}

// A catalogue is the tasks or the algorithms that a harness knows by name.
type catalogue[T any] struct {
	kind string
	// entries are the built-in ones, as many as builtin says, and then the user's. A name of the user's takes the
	// place of a built-in one, so that no release breaks a program by adding a name.
	entries []entry[T]
	builtin int
	scripts scripts
}

func newCatalogue[T any](kind string, builtin []entry[T], own map[string]T) (catalogue[T], error) {
	c := catalogue[T]{kind, builtin, len(builtin), scripts{}}
	for _, name := range slices.Sorted(maps.Keys(own)) {
		reserved := strings.EqualFold(name, record.ProgramName) || strings.EqualFold(name, record.PythonName) ||
			kind == record.AlgorithmKind && strings.EqualFold(name, baseline)
		i := c.index(name)
		taken := reserved || i >= c.builtin
		if taken || name == "" || strings.Contains(name, ":") || name != strings.TrimSpace(name) {
			return c, usage.Errorf("%q cannot be a new name: it is taken, is empty, or has a colon or outer spaces", name)
		}
		if any(own[name]) == nil {
			return c, usage.Errorf("%q is nil", name)
		}
		e := entry[T]{name: name, revision: 1, defaults: own[name]}
		if revised, ok := any(e.defaults).(interface{ Revision() int }); ok {
			e.revision = revised.Revision()
		}
		if i >= 0 {
			c.entries = slices.Delete(c.entries, i, i+1)
			c.builtin--
		}
		c.entries = append(c.entries, e)
	}
	return c, nil
}

func (c catalogue[T]) index(name string) int {
	return slices.IndexFunc(c.entries, func(e entry[T]) bool { return strings.EqualFold(e.name, strings.TrimSpace(name)) })
}

func (c catalogue[T]) find(name string) (entry[T], error) {
	if i := c.index(name); i >= 0 {
		return c.entries[i], nil
	}
	var names []string
	for _, e := range c.entries {
		names = append(names, e.name)
	}
	names = append(names, pythonPrefix+"FILE", programPrefix+"COMMAND")
	return entry[T]{}, fmt.Errorf("there is no %s %q; choose %s", c.kind, name, words.Or(names))
}

// A configured is an entry with the settings of one name.
type configured[T any] struct {
	record.Identity
	value T
	origin
}

// configure returns what a name with single values asks for. Its keys are the entry's
// parameters, and any that its kind has in common.
func (c catalogue[T]) configure(n name, common ...param.Param) (configured[T], error) {
	e, err := c.find(n.head)
	if err != nil {
		return configured[T]{}, usage.Wrap(err)
	}
	params, result := copyWithParameters(e.defaults)
	identity := record.Identity{Name: e.name, Revision: e.revision}
	identity.Label, identity.Typed = n.labels()
	for _, p := range params {
		identity.Parameters = append(identity.Parameters, record.Parameter{Key: p.Key, Default: p.Value()})
	}

	err = apply(n.settings, slices.Concat(params, common))
	value := result()
	if checker, ok := any(value).(interface{ Validate() error }); ok && err == nil {
		err = checker.Validate()
	}
	if err != nil {
		return configured[T]{}, usage.Errorf("%s %s: %w", c.kind, n.text, err)
	}
	for i, p := range params {
		identity.Parameters[i].Value = p.Value()
	}
	var o origin
	if c.index(e.name) >= c.builtin {
		o = markOwn(&identity, n, nil, func(p record.Parameter) bool {
			_, isText := p.Default.(string)
			return isText
		})
	}
	return configured[T]{identity, value, o}, nil
}

// copyWithParameters returns the parameters of a copy of the defaults, and a way to get
// that copy once they are set.
func copyWithParameters[T any](defaults T) ([]param.Param, func() T) {
	if len(param.List(defaults)) == 0 {
		return nil, func() T { return defaults }
	}
	original := reflect.Indirect(reflect.ValueOf(defaults))
	clone := reflect.New(original.Type())
	clone.Elem().Set(original)
	return param.List(clone.Interface()), func() T {
		if reflect.TypeOf(defaults).Kind() == reflect.Pointer {
			return clone.Interface().(T)
		}
		return clone.Elem().Interface().(T)
	}
}

func apply(settings []setting, params []param.Param) error {
	set := map[int]bool{}
	for _, s := range settings {
		i := indexOfKey(params, s.key)
		switch {
		case len(params) == 0:
			return fmt.Errorf("it has no parameters, so remove %q", s.String())
		case i < 0:
			var keys []string
			for _, p := range params {
				keys = append(keys, p.Key)
			}
			return fmt.Errorf("there is no parameter %q; write key=value with the key %s", s.key, words.Or(keys))
		case set[i]:
			return fmt.Errorf("%s is given twice; remove one", params[i].Key)
		}
		if err := params[i].Set(s.values[0]); err != nil {
			return err
		}
		set[i] = true
	}
	return nil
}

// indexOfKey ignores the case of letters, unless that is all that tells two keys apart.
func indexOfKey(params []param.Param, key string) int {
	if i := slices.IndexFunc(params, func(p param.Param) bool { return p.Key == key }); i >= 0 {
		return i
	}
	return slices.IndexFunc(params, func(p param.Param) bool { return strings.EqualFold(p.Key, key) })
}
