package store

import (
	"fmt"
	"slices"

	"github.com/peakbench/peakbench/results/record"
)

// share returns the runs of a plan that fall to a shard.
func share(plan *record.Manifest, shard record.Shard) (keys []record.Key) {
	all := plan.Keys()
	for i := shard.Index; i < len(all); i += max(shard.Count, 1) {
		keys = append(keys, all[i])
	}
	return keys
}

func fileOf(shard record.Shard) string {
	if shard.Count == 0 {
		return recordsPrefix + recordsSuffix
	}
	return fmt.Sprintf("%s-%d-of-%d%s", recordsPrefix, shard.Index, shard.Count, recordsSuffix)
}

// Pending returns the missing runs that fall to a shard.
func Pending(study *record.Study, shard record.Shard) []record.Key {
	done := finished(study)
	return slices.DeleteFunc(share(&study.Manifest, shard), func(key record.Key) bool { return done[key] })
}

// Unfinished returns the indices of those of some shards that have work left.
func Unfinished(study *record.Study, shards int) (indices []int) {
	done := finished(study)
	for i, key := range study.Keys() {
		if !done[key] {
			indices = append(indices, i%shards)
		}
	}
	if study.Walks > 0 && len(study.Landscapes) < len(study.Tasks) {
		indices = append(indices, 0)
	}
	slices.Sort(indices)
	return slices.Compact(indices)
}

func finished(study *record.Study) map[record.Key]bool {
	done := make(map[record.Key]bool, len(study.Runs))
	for i := range study.Runs {
		done[study.Runs[i].Key] = true
	}
	return done
}
