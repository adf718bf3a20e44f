package main

import (
	"cmp"
	"fmt"
	"go/types"
	"maps"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
)

// A family is the kernels whose references share a source file. Its assembly is in files of that name.
type family struct {
	name    string
	kernels []kernel
}

// A kernel is a function in Set. The emitter's method of the same name writes its vector form,
// and its reference has that name with a small letter.
type kernel struct {
	field     string
	reference *types.Func
	write     func(*emitter)
}

// families returns the kernels of the package's Set, in the order of their references.
func (s *source) families() (all []family, err error) {
	byFile := map[string][]kernel{}
	for field := range s.lookup("Set").Type().Underlying().(*types.Struct).Fields() {
		name := field.Name()
		if name == "Name" {
			continue
		}
		method, found := reflect.TypeFor[*emitter]().MethodByName(name)
		if !found {
			return nil, fmt.Errorf("the emitter has no method for Set.%s", name)
		}
		reference := s.lookup(strings.ToLower(name[:1]) + name[1:]).(*types.Func)
		file := filepath.Base(s.files.File(reference.Pos()).Name())
		byFile[file] = append(byFile[file], kernel{name, reference, method.Func.Interface().(func(*emitter))})
	}
	for _, file := range slices.Sorted(maps.Keys(byFile)) {
		slices.SortFunc(byFile[file], func(a, b kernel) int { return cmp.Compare(a.reference.Pos(), b.reference.Pos()) })
		all = append(all, family{strings.TrimSuffix(file, ".go"), byFile[file]})
	}
	return all, nil
}
