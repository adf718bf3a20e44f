// Package algorithms has the search algorithms, and the objective that counts their
// evaluations.
//
// An [Algorithm] sees only an [Objective]. Budget, direction, bounds and the best
// so far are handled behind it, so that every algorithm is judged by the same rules
// and none has to get them right itself. [Run] makes one such search.
//
// The built-in algorithms are structs of parameters. Start from the New function,
// which gives the defaults. For a given seed they make the same queries on every
// processor.
package algorithms
