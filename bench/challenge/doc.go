// Package challenge is the needle challenge: find a hidden target on which no miss
// tells anything.
//
// Before its first hit every algorithm follows one fixed list of points, so an entry
// is such a list for each tier, and the targets are drawn after the lists are in.
// There is nothing to peek at, and a judge runs no entrant's code. Scores are scaled
// so that random search has 0 and the proved ceiling is 1. docs/challenge.md has the rules.
package challenge
