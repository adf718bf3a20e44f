package results

import (
	"encoding/json"
	"slices"

	"github.com/peakbench/peakbench/internal/stats"
)

// A Study is a resolved plan and the records that it has so far.
type Study struct {
	Manifest
	Landscapes []Landscape
	Runs       []Run

	joined bool // from several folders
}

// A Manifest is the resolved plan of a study: every algorithm on every task.
type Manifest struct {
	Format  int    `json:"format"`
	Program string `json:"program"`
	Seed    uint64 `json:"seed"`
	// Walks is 0 in a study without landscapes.
	Walks      int         `json:"walks"`
	Steps      int         `json:"steps"`
	Epsilon    float64     `json:"epsilon"`
	Tasks      []Task      `json:"tasks"`
	Algorithms []Algorithm `json:"algorithms"`
}

// An Identity says exactly which task or algorithm is meant.
type Identity struct {
	// Label is what the user wrote, and what tables show.
	Label string `json:"label"`
	// ID is the name with every parameter. Records and seeds go by it.
	ID string `json:"id"`
	// Revision rises when a change of code changes the results.
	Revision int `json:"revision"`
	// Digest covers what else decides the results, such as bounds or a script.
	Digest string `json:"digest,omitempty"`
}

// A Task is a task's goal and its part in the plan.
type Task struct {
	Identity
	Bits     int      `json:"bits"`
	Reals    int      `json:"reals"`
	Minimize bool     `json:"minimize"`
	Target   *float64 `json:"target"`
	// Chance is the chance of a random hit on a hit-or-miss task, and else 0.
	Chance     float64     `json:"chance,omitempty"`
	Yardsticks []Yardstick `json:"yardsticks,omitempty"`
	Budget     int         `json:"budget"`
	Runs       int         `json:"runs"`
	// Unsuited has the reason for each algorithm, by ID, that cannot work on the task.
	Unsuited map[string]string `json:"unsuited,omitempty"`
}

// A Yardstick is the fitness of some trivial answer.
type Yardstick struct {
	Name    string  `json:"name"`
	Fitness float64 `json:"fitness"`
}

// An Algorithm is an algorithm's part in the plan.
type Algorithm struct {
	Identity
	Role Role `json:"role,omitempty"`
	// Caveat is shown with its results on hit-or-miss tasks.
	Caveat string `json:"caveat,omitempty"`
}

// A Role gives an algorithm a special place in the tables.
type Role string

// The roles.
const (
	Baseline Role = "baseline" // speed-ups and forecasts are relative to it
	Subject  Role = "subject"  // forecasts are about it
)

// A Landscape is the record of a task's walks, and the forecast made from them.
type Landscape struct {
	Task string `json:"task"`
	// Walks counts those that were measured, which had only finite values.
	Walks    int                       `json:"walks"`
	Measures map[string]stats.Estimate `json:"measures,omitempty"`
	Class    string                    `json:"class,omitempty"`
	Forecast string                    `json:"forecast,omitempty"`
	Error    string                    `json:"error,omitempty"`
}

// What a forecast can say, and a study observe, of the Subject against the Baseline.
const (
	Beats   = "beats"
	NoGain  = "no gain"
	Unclear = "unclear"
)

// A Key identifies a run: a task and an algorithm by ID, and a number from 1.
type Key struct {
	Task      string `json:"task"`
	Algorithm string `json:"algorithm"`
	Number    int    `json:"run"`
}

// A Run is the record of one finished search.
type Run struct {
	Key
	Evaluations int  `json:"evaluations"`
	Solved      bool `json:"solved"`
	// Trace has the evaluation and the fitness of each improvement.
	Trace [][2]float64 `json:"trace"`
	// Error is why the run crashed, if it did.
	Error string `json:"error,omitempty"`
	// Genome is the best one. It stays on disk when a study is stored: see BestGenome.
	Genome json.RawMessage `json:"genome,omitempty"`
}

// Sign turns fitness into "higher is better", and back.
func (t *Task) Sign() float64 {
	if t.Minimize {
		return -1
	}
	return 1
}

// Keys returns the runs that the plan calls for.
func (m *Manifest) Keys() (keys []Key) {
	for _, task := range m.Tasks {
		for _, algorithm := range m.Algorithms {
			if task.Unsuited[algorithm.ID] != "" {
				continue
			}
			for number := range task.Runs {
				keys = append(keys, Key{task.ID, algorithm.ID, number + 1})
			}
		}
	}
	return keys
}

// Missing returns the runs that the plan calls for and the records lack.
func (s *Study) Missing() []Key { return s.Pending(Shard{}) }

func (s *Study) done() map[Key]bool {
	done := make(map[Key]bool, len(s.Runs))
	for _, run := range s.Runs {
		done[run.Key] = true
	}
	return done
}

// Landscape returns the record of a task's walks, or nil.
func (s *Study) Landscape(taskID string) *Landscape {
	if i := slices.IndexFunc(s.Landscapes, func(l Landscape) bool { return l.Task == taskID }); i >= 0 {
		return &s.Landscapes[i]
	}
	return nil
}

// Failures returns the number of runs and landscapes that crashed.
func (s *Study) Failures() (n int) {
	for _, run := range s.Runs {
		if run.Error != "" {
			n++
		}
	}
	for _, task := range s.Tasks {
		if l := s.Landscape(task.ID); l != nil && l.Error != "" {
			n++
		}
	}
	return n
}
