package store

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"github.com/peakbench/peakbench/internal/textfile"
	"github.com/peakbench/peakbench/internal/usage"
	"github.com/peakbench/peakbench/results/record"
)

const (
	manifestFile   = "study.json"
	maxManifestMiB = 64
)

// ErrNoStudy is the error for a folder that holds no study.
var ErrNoStudy = errors.New("holds no study")

// Read returns the study in some folders, joined. A run that several files hold
// counts once, and a last line that was never finished is left out.
func Read(dirs ...string) (*record.Study, error) {
	r := reader{study: &record.Study{Joined: len(dirs) > 1}, places: map[record.Key]int{}}
	for i, dir := range dirs {
		manifest, err := ReadManifest(dir)
		if err != nil {
			return nil, err
		}
		if i == 0 {
			r.study.Manifest = *manifest
		}
		conflict, err := r.addFolder(dir, manifest)
		if err != nil {
			return nil, err
		}
		if conflict != nil && i > 0 {
			return nil, usage.Errorf("%s cannot join %s: %w; report them one at a time",
				dir, strings.Join(dirs[:i], " and "), conflict)
		}
	}
	DropRunsBlindToNoise(r.study)
	return r.study, nil
}

// A reader gathers the records of several files into one study.
type reader struct {
	study  *record.Study
	places map[record.Key]int // of the runs in the study
}

// addFolder returns a conflict if the folder does not fit what has been read: its plan differs, or
// two records of one run prove that their task or algorithm has changed.
func (r *reader) addFolder(dir string, plan *record.Manifest) (conflict, err error) {
	joined, conflict := Join(&r.study.Manifest, plan)
	if conflict != nil {
		return conflict, nil
	}
	path, err := filepath.Abs(dir) // the caller may move before it asks for a genome
	if err != nil {
		return nil, err
	}
	r.study.Manifest = *joined
	r.study.Folders = append(r.study.Folders, path)
	inStudy := keysFrom(&r.study.Manifest, plan)
	err = scan(dir, plan, nil, func(l line) {
		if l.Landscape != nil {
			l.Landscape.Task = inStudy(l.key()).Task
			r.addLandscape(*l.Landscape)
			return
		}
		l.Key = inStudy(l.Key)
		l.Genome, l.Answer, l.Closest = nil, nil, nil
		l.Trace = slices.Clone(l.Trace) // without its spare capacity
		if earlier := r.addRun(l.Run); earlier != nil {
			conflict = cmp.Or(r.contradiction(earlier, l.Run), conflict)
		}
	})
	return conflict, err
}

func (r *reader) addLandscape(landscape record.Landscape) {
	known := r.study.Landscape(landscape.Task)
	switch {
	case known == nil:
		r.study.Landscapes = append(r.study.Landscapes, landscape)
	case known.Crashed():
		*known = landscape
	}
}

// addRun returns the earlier record of the run, if that stays in its place.
func (r *reader) addRun(run *record.Run) (earlier *record.Run) {
	switch i, seen := r.places[run.Key]; {
	case !seen:
		r.places[run.Key] = len(r.study.Runs)
		r.study.Runs = append(r.study.Runs, *run)
	case replaces(run, &r.study.Runs[i]):
		r.study.Runs[i] = *run
	default:
		return &r.study.Runs[i]
	}
	return nil
}

// replaces reports whether a run counts in place of an earlier record of itself: one that crashed,
// that did not know of the noise, or that is less of the same optimization. An optimization may have stopped
// early or gone on from other evaluations, so it gives way to a study's run.
func replaces(r, earlier *record.Run) bool {
	switch {
	case earlier.Crashed() || r.Noisy && !earlier.Noisy:
		return true
	case r.Continues:
		return earlier.Continues && (r.Evaluations >= earlier.Evaluations || r.Solved)
	}
	return earlier.Continues && !r.Crashed()
}

// contradiction returns the Change, if any, that two records of one run prove.
func (r *reader) contradiction(a, b *record.Run) error {
	if a.Noisy || b.Noisy || b.Crashed() || b.Continues || a.Accepted > 0 || b.Accepted > 0 {
		return nil
	}
	task, algorithm := r.study.Task(a.Task), r.study.Algorithm(a.Algorithm)

	// The baseline asks for the same genomes every time, so any difference is the task's.
	bestA, _ := a.Best()
	bestB, _ := b.Best()
	sound := !hadFailures(a) && !hadFailures(b)
	switch {
	case algorithm.Role == record.Baseline && sound && task.Fingerprint.ShowsChange(bestA, bestB):
		return Change{record.TaskKind, task.Identity, ": the same run of random search has other results"}
	case !algorithm.Own && Diverge(task.Fingerprint, a, b, task.Budget):
		how := fmt.Sprintf(": run %d of %s goes another way", a.Number, algorithm.Label)
		return Change{record.TaskKind, task.Identity, how}
	case algorithm.Own && Diverge(task.Fingerprint, a, b, algorithm.Repeats):
		how := fmt.Sprintf(": its run %d on %s goes another way", a.Number, task.Label)
		return Change{record.AlgorithmKind, algorithm.Identity, how}
	}
	return nil
}

// ReadRuns returns the stored runs that are wanted, with their genomes, in the order
// in which they were first stored.
func ReadRuns(dir string, wanted func(record.Key) bool) ([]record.Run, error) {
	manifest, err := ReadManifest(dir)
	if err != nil {
		return nil, err
	}
	r := reader{study: new(record.Study), places: map[record.Key]int{}}
	err = scan(dir, manifest, wanted, func(l line) { r.addRun(l.Run) })
	return r.study.Runs, err
}

// ReadManifest returns the plan of the study in a folder, in today's format.
func ReadManifest(dir string) (*record.Manifest, error) {
	path := filepath.Join(dir, manifestFile)
	text, err := textfile.Read(path, maxManifestMiB)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, usage.Errorf(`%s %w: it has no %s; name a folder that "peakbench run" wrote`,
			dir, ErrNoStudy, manifestFile)
	}
	if err != nil {
		return nil, err
	}
	manifest, err := parseManifest(text)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return manifest, nil
}

func parseManifest(text []byte) (*record.Manifest, error) {
	// A field that does not fit leaves the others read, so the version is judged first.
	m := new(record.Manifest)
	err := json.Unmarshal(text, m)
	switch {
	case m.Format > record.Format:
		return nil, fmt.Errorf("the study is in format %d, written by %s, but this peakbench reads up to format %d; "+
			"upgrade it", m.Format, m.Program, record.Format)
	case err != nil:
		return nil, fmt.Errorf("the manifest is damaged: %w", err)
	case m.Format < 1:
		return nil, errors.New("it is not the manifest of a study, since it has no format version")
	case m.Format == 1:
		migrateFormat1(m)
	}
	if m.Format < record.Format {
		if err := migrateFormat2(m, text); err != nil {
			return nil, fmt.Errorf("the manifest is damaged: %w", err)
		}
	}
	return m, errors.Join(Validate(m), checkIdentities(m.Tasks), checkIdentities(m.Algorithms))
}

func checkIdentities[T identified](list []T) error {
	seen := map[string]bool{}
	for _, item := range list {
		id := identityOf(item)
		if id.Name == "" || seen["id "+id.ID] || seen["label "+id.Label] {
			return fmt.Errorf("the manifest is damaged: %q has no name, or is there twice", id.Label)
		}
		seen["id "+id.ID], seen["label "+id.Label] = true, true
		for _, p := range id.Parameters {
			switch p.Value.(type) {
			case float64, bool, string:
			default:
				return fmt.Errorf("the manifest is damaged: parameter %s of %s has no plain value", p.Key, id.Label)
			}
		}
	}
	return nil
}

// DropRunsBlindToNoise makes those runs missing that trusted their fitness on a task
// that has since shown noise. They may have stopped at a lucky draw.
func DropRunsBlindToNoise(s *record.Study) {
	noisy := s.NoisyTasks()
	s.Runs = slices.DeleteFunc(s.Runs, func(run record.Run) bool {
		return noisy[run.Task] && !run.Noisy && !run.Crashed()
	})
}
