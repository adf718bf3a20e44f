package results

import (
	"fmt"
	"slices"
)

// A Shard is part Index, from 0, of a study cut into Count parts. The zero Shard is the whole.
type Shard struct{ Index, Count int }

// share returns the runs that fall to the shard.
func (s Shard) share(keys []Key) (share []Key) {
	for i := s.Index; i < len(keys); i += max(s.Count, 1) {
		share = append(share, keys[i])
	}
	return share
}

func (s Shard) file() string {
	if s.Count == 0 {
		return recordsPrefix + recordsSuffix
	}
	return fmt.Sprintf("%s-%d-of-%d%s", recordsPrefix, s.Index, s.Count, recordsSuffix)
}

// Pending returns the missing runs that fall to a shard.
func (s *Study) Pending(shard Shard) []Key {
	done := s.done()
	return slices.DeleteFunc(shard.share(s.Keys()), func(key Key) bool { return done[key] })
}

// Unfinished returns the indices of those of some shards that have work left.
func (s *Study) Unfinished(shards int) (indices []int) {
	keys, done := s.Keys(), s.done()
	for i := range shards {
		runsLeft := slices.ContainsFunc(Shard{i, shards}.share(keys), func(key Key) bool { return !done[key] })
		if runsLeft || i == 0 && s.Walks > 0 && len(s.Landscapes) < len(s.Tasks) {
			indices = append(indices, i)
		}
	}
	return indices
}
