package fingerprint

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
)

// Code says what a user's task or algorithm is made of, as far as that has been seen.
type Code struct {
	// Definition is a checksum of its space, its goal and the defaults that are not stored.
	Definition string `json:"definition"`
	// Files has a checksum for each source and data file, by name. It is empty for a file that
	// the program writes.
	Files map[string]string `json:"files,omitempty"`
	// Versions has those of Python and of each imported package. There are several if runs were
	// made with each.
	Versions map[string][]string `json:"versions,omitempty"`
}

// ChangeTo returns how other code differs, after the words "has changed", or "" if it does not. A file that only
// one of them has seen is no evidence.
func (c *Code) ChangeTo(other *Code) string {
	for _, name := range slices.Sorted(maps.Keys(c.Files)) {
		if ours, theirs := c.Files[name], other.Files[name]; ours != "" && theirs != "" && ours != theirs {
			return fmt.Sprintf(": %s was edited", name)
		}
	}
	if c.Definition != other.Definition {
		return ": its bounds, its goal or a default differ"
	}
	return ""
}

// Join returns what both have seen. Either may be nil.
func (c *Code) Join(other *Code) *Code {
	if c == nil || other == nil {
		return cmp.Or(c, other)
	}
	joined := &Code{Definition: c.Definition, Files: map[string]string{}, Versions: map[string][]string{}}
	for _, code := range []*Code{c, other} {
		for name, checksum := range code.Files {
			if _, seen := joined.Files[name]; !seen || checksum == "" {
				joined.Files[name] = checksum
			}
		}
		for name, versions := range code.Versions {
			all := slices.Concat(joined.Versions[name], versions)
			slices.Sort(all)
			joined.Versions[name] = slices.Compact(all)
		}
	}
	return joined
}
