// Package functions defines what is searched: tasks, their spaces and genomes.
//
// A task owns its mutation step. Walks and searches share that step, which is
// what lets a landscape say anything about a search.
//
// The sub-packages hold the built-in tasks.
package functions
