package bench

import "runtime/debug"

const module = "github.com/peakbench/peakbench"

// Version returns the version of peakbench that the Go tool recorded in this program.
func Version() string {
	if info, ok := debug.ReadBuildInfo(); ok {
		for _, m := range append([]*debug.Module{&info.Main}, info.Deps...) {
			if m.Path == module && m.Version != "" {
				return m.Version
			}
		}
	}
	return "(devel)"
}
