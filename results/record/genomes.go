package record

import (
	"encoding/json"
	"slices"
)

// Answers returns the answer of each of some runs of the study: the genome that it named, or
// else its best, or else its closest. It reads them from the study's folders if they are not in memory.
//
// An answer is nil if it is not known. A record has only the last of a run's best genomes, so
// that is the case for a run that has been cut short before its last improvement.
func (s *Study) Answers(runs []*Run) ([]json.RawMessage, error) {
	answers := make([]json.RawMessage, len(runs))
	wanted := map[Key]int{}
	for i, run := range runs {
		answers[i] = run.AnswerText()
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
		inStudy := s.keysFrom(plan)
		isWanted := func(key Key) bool {
			_, has := wanted[inStudy(key)]
			return has
		}
		err = scan(dir, plan, isWanted, func(stored line) {
			if i := wanted[inStudy(stored.Key)]; runs[i].endsAs(stored.Run) {
				answers[i] = stored.AnswerText()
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
func (r *Run) AnswerText() json.RawMessage {
	switch {
	case r.Answer != nil:
		return r.Answer
	case r.Closest != nil:
		return r.Closest
	}
	return r.Genome
}

// endsAs reports whether a record of the same run has the same best genome and answer.
func (r *Run) endsAs(stored *Run) bool {
	sameTest := r.Test == nil || stored.Test != nil && *r.Test == *stored.Test
	return sameTest && r.Noisy == stored.Noisy && r.Violation == stored.Violation && slices.Equal(r.Trace, stored.Trace)
}
