package record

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

// Missing returns the runs that the plan calls for and the records lack.
func (s *Study) Missing() []Key { return s.Pending(Shard{}) }

// Pending returns the missing runs that fall to a shard.
func (s *Study) Pending(shard Shard) []Key {
	done := s.done()
	return slices.DeleteFunc(shard.share(s.Keys()), func(key Key) bool { return done[key] })
}

// Unfinished returns the indices of those of some shards that have work left.
func (s *Study) Unfinished(shards int) (indices []int) {
	keys, done := s.Keys(), s.done()
	walksLeft := s.Walks > 0 && len(s.Landscapes) < len(s.Tasks)
	for i := range shards {
		runsLeft := slices.ContainsFunc(Shard{i, shards}.share(keys), func(key Key) bool { return !done[key] })
		if runsLeft || i == 0 && walksLeft {
			indices = append(indices, i)
		}
	}
	return indices
}

func (s *Study) done() map[Key]bool {
	done := make(map[Key]bool, len(s.Runs))
	for i := range s.Runs {
		done[s.Runs[i].Key] = true
	}
	return done
}
