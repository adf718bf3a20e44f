package bench

// An entry gives a name to a task or algorithm with its default parameters. Raise
// its revision with any change that changes its results.
type entry[T any] struct {
	name     string
	revision int
	defaults T
	summary  string
}
