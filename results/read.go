package results

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"github.com/peakbench/peakbench/internal/textfile"
)

// Format is the version of the stored form, which docs/studies.md describes.
const Format = 1

// MaxRuns is the most runs that a study may plan, over all tasks and algorithms.
const MaxRuns = 2_000_000

const (
	manifestFile   = "study.json"
	recordsPrefix  = "records"
	recordsSuffix  = ".jsonl"
	maxManifestMiB = 64
	maxRecordMiB   = 256
)

// ErrNoStudy is the error for a folder that holds no study.
var ErrNoStudy = errors.New("holds no study")

// Read returns the study in some folders, joined. A run that several files hold
// counts once, and a last line that was never finished is left out.
func Read(dirs ...string) (*Study, error) {
	study := &Study{joined: len(dirs) > 1}
	places := map[Key]int{}
	for i, dir := range dirs {
		manifest, err := ReadManifest(dir)
		if err != nil {
			return nil, err
		}
		if i == 0 {
			study.Manifest = *manifest
		} else if study.Manifest, err = study.join(manifest); err != nil {
			return nil, conflict("%s cannot join %s: %w; report them one at a time", dir, strings.Join(dirs[:i], " and "), err)
		}
		if err := scan(dir, manifest, func(r record) { study.add(r, places) }); err != nil {
			return nil, err
		}
	}
	return study, nil
}

// add keeps the first record of each run and landscape, unless that one crashed.
func (s *Study) add(r record, places map[Key]int) {
	if r.Landscape != nil {
		if known := s.Landscape(r.Landscape.Task); known == nil {
			s.Landscapes = append(s.Landscapes, *r.Landscape)
		} else if known.Error != "" {
			*known = *r.Landscape
		}
	}
	if r.Run != nil {
		r.Genome, r.Trace = nil, slices.Clone(r.Trace)
		if i, known := places[r.Key]; !known {
			places[r.Key], s.Runs = len(s.Runs), append(s.Runs, *r.Run)
		} else if s.Runs[i].Error != "" {
			s.Runs[i] = *r.Run
		}
	}
}

// BestGenome returns the best genome of a stored run, as JSON.
func BestGenome(dir string, key Key) (genome json.RawMessage, err error) {
	manifest, err := ReadManifest(dir)
	if err != nil {
		return nil, err
	}
	final := false
	err = scan(dir, manifest, func(r record) {
		if r.Run != nil && r.Key == key && !final {
			genome, final = r.Genome, r.Error == ""
		}
	})
	if err == nil && genome == nil {
		err = fmt.Errorf("%s has no genome for run %d: it is missing, or found no finite fitness", dir, key.Number)
	}
	return genome, err
}

// ReadManifest returns the plan of the study in a folder.
func ReadManifest(dir string) (*Manifest, error) {
	path := filepath.Join(dir, manifestFile)
	text, err := textfile.Read(path, maxManifestMiB)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%s %w: it has no %s; name a folder that \"peakbench run\" wrote", dir, ErrNoStudy, manifestFile)
	} else if err != nil {
		return nil, err
	}
	manifest, err := parseManifest(text)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return manifest, nil
}

func parseManifest(text []byte) (*Manifest, error) {
	// A field that does not fit leaves the others read, so the version is judged first.
	m := new(Manifest)
	err := json.Unmarshal(text, m)
	switch {
	case m.Format > Format:
		return nil, fmt.Errorf("the study is in format %d, written by %s, but this peakbench reads up to format %d; upgrade it",
			m.Format, m.Program, Format)
	case err != nil:
		return nil, err
	case m.Format < 1:
		return nil, errors.New("it is not the manifest of a study, since it has no format version")
	}
	return m, m.Validate()
}

// Validate returns an error unless the plan's sizes are within the limits.
func (m *Manifest) Validate() error {
	planned := 0
	for _, task := range m.Tasks {
		if task.Budget < 1 || task.Runs < 1 {
			return fmt.Errorf("task %s needs a budget and runs of at least 1", task.Label)
		}
		if planned += min(task.Runs, MaxRuns+1) * len(m.Algorithms); planned > MaxRuns {
			return fmt.Errorf("a study is limited to %d runs over all tasks and algorithms; lower the runs or split it", MaxRuns)
		}
	}
	return nil
}
