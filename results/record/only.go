package record

import "github.com/peakbench/peakbench/internal/lists"

// Only returns the part of the study that is about some of its tasks and algorithms, by their IDs
// and in that order.
func (s *Study) Only(taskIDs, algorithmIDs []string) *Study {
	part := *s
	part.Tasks, part.Algorithms = nil, nil
	tasks, algorithms := map[string]bool{}, map[string]bool{}
	noisy := s.NoisyTasks() // an algorithm that is left out may be the one whose runs showed noise
	for _, id := range taskIDs {
		task := *s.Task(id)
		task.Fingerprint.Noisy = noisy[id]
		part.Tasks = append(part.Tasks, task)
		tasks[id] = true
	}
	for _, id := range algorithmIDs {
		part.Algorithms = append(part.Algorithms, *s.Algorithm(id))
		algorithms[id] = true
	}
	part.Runs = lists.Filter(s.Runs, func(run Run) bool { return tasks[run.Task] && algorithms[run.Algorithm] })
	part.Landscapes = lists.Filter(s.Landscapes, func(l Landscape) bool { return tasks[l.Task] })
	return &part
}
