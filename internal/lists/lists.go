// Package lists has the operations on slices that package slices lacks. None changes its argument.
package lists

import "slices"

// Filter returns the items that have a property.
func Filter[T any](items []T, has func(T) bool) (kept []T) {
	for _, item := range items {
		if has(item) {
			kept = append(kept, item)
		}
	}
	return kept
}

// Map returns a function's value for each item.
func Map[T, V any](items []T, value func(T) V) (values []V) {
	values = slices.Grow(values, len(items))
	for _, item := range items {
		values = append(values, value(item))
	}
	return values
}

// SharedStart counts the first items that two lists have in common.
func SharedStart[T comparable](a, b []T) (n int) {
	for n < min(len(a), len(b)) && a[n] == b[n] {
		n++
	}
	return n
}

// GroupBy groups the items that have the same key, in the order in which the keys first appear.
func GroupBy[T any, K comparable](items []T, key func(T) K) (groups [][]T) {
	places := map[K]int{}
	for _, item := range items {
		k := key(item)
		if _, seen := places[k]; !seen {
			places[k] = len(groups)
			groups = append(groups, nil)
		}
		groups[places[k]] = append(groups[places[k]], item)
	}
	return groups
}
