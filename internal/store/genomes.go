package store

import (
	"encoding/json"
	"slices"

	"github.com/peakbench/peakbench/results/record"
)

// Answers returns the answer of each of some runs of the study: the genome that it named, or
// else its best, or else its closest. It reads them from the study's folders if they are not in memory.
//
// An answer is nil if it is not known. A record has only the last of a run's best genomes, so
// that is the case for a run that has been cut short before its last improvement.
func Answers(s *record.Study, runs []*record.Run) ([]json.RawMessage, error) {
	answers := make([]json.RawMessage, len(runs))
	wanted := map[record.Key]int{}
	for i, run := range runs {
		answers[i] = AnswerText(run)
		if answers[i] == nil && run.HasValues() {
			wanted[run.Key] = i
		}
	}
	for _, dir := range s.Folders {
		if len(wanted) == 0 {
			break
		}
		plan, err := ReadManifest(dir)
		if err != nil {
			return answers, err
		}
		inStudy := keysFrom(&s.Manifest, plan)
		isWanted := func(key record.Key) bool {
			_, has := wanted[inStudy(key)]
			return has
		}
		err = scan(dir, plan, isWanted, func(stored line) {
			if i := wanted[inStudy(stored.Key)]; endsAs(runs[i], stored.Run) {
				answers[i] = AnswerText(stored.Run)
				delete(wanted, runs[i].Key)
			}
		})
		if err != nil {
			return answers, err
		}
	}
	return answers, nil
}

// AnswerText returns the genome that the run named, or else its best, or else its closest, if it has
// them in memory.
func AnswerText(r *record.Run) json.RawMessage {
	switch {
	case r.Answer != nil:
		return r.Answer
	case r.Closest != nil:
		return r.Closest
	}
	return r.Genome
}

// endsAs reports whether a record of the same run has the same best genome and answer.
func endsAs(r, stored *record.Run) bool {
	sameTest := r.Test == nil || stored.Test != nil && *r.Test == *stored.Test
	return sameTest && r.Noisy == stored.Noisy && r.Violation == stored.Violation && slices.Equal(r.Trace, stored.Trace)
}
