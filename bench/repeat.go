package bench

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/peakbench/peakbench/bench/internal/program"
	"github.com/peakbench/peakbench/internal/atomicfile"
	"github.com/peakbench/peakbench/internal/store"
	"github.com/peakbench/peakbench/internal/usage"
	"github.com/peakbench/peakbench/internal/words"
	"github.com/peakbench/peakbench/results/record"
)

// This file lets someone who has only a study's folder repeat it.

const (
	planFileName = "plan.toml"
	// planHeading tells our plan from one of the user's, which is never replaced.
	planHeading = "# This plan repeats the study beside it, and says whether the runs agree:\n" +
		"#   peakbench run FOLDER/plan.toml\n"
)

// copyOf returns the folder in a study for the copies of a Python file and its modules.
func copyOf(study, file string) string {
	return filepath.Join(study, "sources", checksum([]byte(file))[:8])
}

// keepPlan writes the plan of a study to its folder, with what it ran on.
func keepPlan(dir string, m *record.Manifest) error {
	path := filepath.Join(dir, planFileName)
	if text, err := os.ReadFile(path); err == nil && !bytes.HasPrefix(text, []byte(planHeading)) {
		return nil
	}
	plan := PlanOf(m)
	plan.repeats = "."
	keys, err := plan.TOML()
	if err != nil {
		return nil //nolint:nilerr // a plan that is too large to read is of no use, but the study is
	}
	notes := []string{"It was made by " + m.Program + "."}
	for _, id := range m.Identities() {
		if versions := versionsOf(id); versions != "" {
			notes = append(notes, fmt.Sprintf("%s ran with %s.", id.Command, versions))
		}
	}
	text := []byte(planHeading)
	for _, note := range slices.Compact(notes) {
		text = fmt.Appendf(text, "# %s\n", words.Printable(note))
	}
	return atomicfile.Write(path, slices.Concat(text, []byte("\n"), keys), 0o666)
}

func versionsOf(id *record.Identity) string {
	var versions []string
	if id.Code != nil {
		for _, name := range slices.Sorted(maps.Keys(id.Code.Versions)) {
			versions = append(versions, name+" "+strings.Join(id.Code.Versions[name], "/"))
		}
	}
	return words.And(versions)
}

// keepSources copies the plan's Python files, and the modules that they have imported from their folders.
// Data stays behind, since it may be large or secret. Unless replace is set, a copy that is there stays.
func (r *resolvedPlan) keepSources(replace bool) (err error) {
	// A file that is both a task and an algorithm has been imported twice, and each may have used other modules.
	files := map[*program.Script]string{}
	for _, task := range r.tasks {
		files[task.script] = task.Command
	}
	for _, a := range r.algorithms {
		files[a.script] = a.Command
	}
	delete(files, nil) // of all that are no Python files
	for script, file := range files {
		for _, use := range script.Uses() {
			if use.Role != program.Code || filepath.Ext(use.Name) != ".py" || !filepath.IsLocal(use.Name) {
				continue
			}
			to := filepath.Join(copyOf(r.dir, file), use.Name)
			if _, absent := os.Stat(to); replace || errors.Is(absent, fs.ErrNotExist) {
				source, unread := os.ReadFile(use.Path)
				if unread == nil {
					err = errors.Join(err, atomicfile.Write(to, source, 0o666))
				}
			}
		}
	}
	return err
}

// original returns the manifest of the study that the plan repeats, or else an empty one.
func (p Plan) original() (*record.Manifest, error) {
	if p.repeats == "" {
		return new(record.Manifest), nil
	}
	m, err := store.ReadManifest(p.repeats)
	if errors.Is(err, store.ErrNoStudy) {
		return nil, usage.Errorf("the plan repeats the study in %s, but there is none; mend its key repeats, or remove it",
			p.repeats)
	}
	return m, err
}

// takeSeeds gives a task or algorithm those that it had in the original study, which an earlier release
// may have drawn in another way. One that is in the study that is being resumed keeps its own.
func takeSeeds(id *record.Identity, kind string, original, stored *record.Manifest) {
	for its, theirs := range original.Identities() {
		if its == kind && theirs.Same(*id) && stored.Identity(kind, id.ID) == nil {
			id.SeedKey = theirs.SeedKey
		}
	}
}

// resumesOriginal reports whether the harness works in the very folder that its plan repeats.
func (h Harness) resumesOriginal(original string) bool {
	theirs, _ := os.Stat(original)
	ours, _ := os.Stat(h.Dir)
	return os.SameFile(theirs, ours)
}

// tellAgreement says whether a study's runs are those of the one in a folder.
func (h Harness) tellAgreement(study *record.Study, dir string) error {
	if h.resumesOriginal(dir) {
		return nil
	}
	original, err := store.Read(dir)
	if err != nil {
		return err
	}
	byLabels := func(s *record.Study, key record.Key) record.Key {
		return record.Key{Task: s.Task(key.Task).Label, Algorithm: s.Algorithm(key.Algorithm).Label, Number: key.Number}
	}
	theirs := map[record.Key]*record.Run{}
	for i, run := range original.Runs {
		theirs[byLabels(original, run.Key)] = &original.Runs[i]
	}
	compared := 0
	var where []string
	for i, run := range study.Runs {
		key := byLabels(study, run.Key)
		if theirs[key] == nil {
			continue
		}
		compared++
		if !sameResults(&study.Runs[i], theirs[key]) {
			where = append(where, key.Algorithm+" on "+key.Task)
		}
	}
	differing := len(where)
	if differing == 0 {
		h.notify("All %d repeated runs agree with those in %s, which has %d.", compared, dir, len(original.Runs))
		return nil
	}
	slices.Sort(where)
	h.notify("%d of the %d repeated runs differ from those in %s: %s.",
		differing, compared, dir, words.Abridged(slices.Compact(where)))
	joined, err := store.Join(&original.Manifest, &study.Manifest)
	if err != nil {
		h.notify("Between the two, %v.", err)
		return nil
	}
	for _, caveat := range joined.Caveats() {
		h.notify("%s", caveat)
	}
	return nil
}

func sameResults(a, b *record.Run) bool {
	sameTest := a.Test == nil && b.Test == nil || a.Test != nil && b.Test != nil && *a.Test == *b.Test
	samePath := slices.Equal(a.Trace, b.Trace) && slices.Equal(a.Approach, b.Approach)
	return sameTest && samePath && a.Evaluations == b.Evaluations && a.Crashed() == b.Crashed()
}
