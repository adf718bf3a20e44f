package store

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/peakbench/peakbench/internal/fingerprint"
	"github.com/peakbench/peakbench/results/record"
)

func named(name string) record.Identity {
	return record.Identity{Label: name, Name: name, Revision: 1}.WithKeys()
}

// sample returns a study of two runs each of "ga" and "random" on one task.
func sample() *record.Study {
	s := &record.Study{Manifest: record.Manifest{
		Format: record.Format, Seed: 1,
		Tasks: []record.Task{{
			Identity: named("t"), Target: new(10.0), Budget: 100, Runs: 2,
			Fingerprint: fingerprint.Behaviour{Values: [][]float64{{1}, {2}, nil}},
		}},
		Algorithms: []record.Algorithm{
			{Identity: named("ga")},
			{Identity: named("random"), Role: record.Baseline},
		},
	}}
	add := func(algorithm string, number, evaluations int, best [2]float64) {
		s.Runs = append(s.Runs, record.Run{
			Key:      record.Key{Task: "t", Algorithm: algorithm, Number: number},
			Instance: number, Evaluations: evaluations, Solved: best[1] >= 10,
			Trace: [][2]float64{{1, 0}, best},
		})
	}
	add("ga", 1, 5, [2]float64{5, 10})
	add("ga", 2, 100, [2]float64{7, 3})
	add("random", 1, 100, [2]float64{9, 2})
	add("random", 2, 100, [2]float64{9, 4})
	s.Runs[0].Genome = []byte(`{"bits":"01"}`)
	return s
}

func keep(t *testing.T, dir string, s *record.Study, shard record.Shard, resume bool) {
	t.Helper()
	writer, stored, err := Open(dir, &s.Manifest, shard, resume)
	if err != nil {
		t.Fatal(err)
	}
	for _, run := range s.Runs {
		if slices.Contains(Pending(stored, shard), run.Key) {
			err = errors.Join(err, writer.AddRun(run))
		}
	}
	if err := errors.Join(err, writer.Close()); err != nil {
		t.Fatal(err)
	}
}

func read(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func write(t *testing.T, path, text string) {
	t.Helper()
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
}

func wantError(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got %v, want %q", err, want)
	}
}

func TestARecordTornAtAnyByteIsRunAgain(t *testing.T) {
	dir := t.TempDir()
	keep(t, dir, sample(), record.Shard{}, false)
	path := filepath.Join(dir, "records.jsonl")
	whole := read(t, path)
	for size := 0; size < len(whole); size += 7 {
		write(t, path, whole[:size])
		if s, err := Read(dir); err != nil || len(s.Runs) != strings.Count(whole[:size], "\n") {
			t.Fatalf("torn at %d: %v", size, err)
		}
		keep(t, dir, sample(), record.Shard{}, true)
		if read(t, path) != whole {
			t.Fatalf("torn at %d, it resumes to %s", size, read(t, path))
		}
	}
	runs, err := ReadRuns(dir, func(key record.Key) bool { return key == sample().Runs[0].Key })
	if diff := cmp.Diff(sample().Runs[:1], runs); err != nil || diff != "" {
		t.Error(err, diff)
	}
}

func TestDamageAndNewerFormatsAreNamed(t *testing.T) {
	for _, c := range [][4]string{
		{"records.jsonl", `"run":2`, `"run":`, "records.jsonl:2: the record is damaged"},
		{"records.jsonl", `"evaluations":5`, `"evaluations":500`, "records.jsonl:1:"},
		{"records.jsonl", `[7,3]`, `[7,-3]`, "not a series of improvements"},
		{"study.json", `"format": 3`, `"format": 4, "tasks": 7`, "is in format 4"},
		{"study.json", `"seed": 1`, `"seed": `, "the manifest is damaged"},
	} {
		dir := t.TempDir()
		keep(t, dir, sample(), record.Shard{}, false)
		path := filepath.Join(dir, c[0])
		write(t, path, strings.Replace(read(t, path), c[1], c[2], 1))
		_, err := Read(dir)
		wantError(t, err, c[3])
	}
}

func TestResumingRefusesAChangeAndSaysWhich(t *testing.T) {
	dir := t.TempDir()
	keep(t, dir, sample(), record.Shard{}, false)
	before := read(t, filepath.Join(dir, "study.json"))
	for want, change := range map[string]func(*record.Manifest){
		"the seed has changed from 1 to 2":       func(m *record.Manifest) { m.Seed = 2 },
		"task t has changed from 100 to 9":       func(m *record.Manifest) { m.Tasks[0].Budget = 9 },
		"task t has changed from t to t:k=3":     func(m *record.Manifest) { m.Tasks[0].Identity = withK(3) },
		"gives the same genomes another fitness": func(m *record.Manifest) { m.Tasks[0].Fingerprint.Values[1][0] += 1e-8 },
		"were drawn in two ways":                 func(m *record.Manifest) { m.Tasks[0].SeedKey = "t:target=10" },
		"task t has changed: its script":         func(m *record.Manifest) { m.Tasks[0].Digest = "other" },
		"ga has changed from revision 1 to 2":    func(m *record.Manifest) { m.Algorithms[0].Revision = 2 },
	} {
		changed := sample().Manifest
		change(&changed)
		_, _, err := Open(dir, &changed, record.Shard{}, true)
		wantError(t, err, want)
	}
	if read(t, filepath.Join(dir, "study.json")) != before {
		t.Error("a refusal changed the manifest")
	}
}

// Slurm's study is registered without a fingerprint, which its first shard adds.
func TestALateFingerprintIsStoredWithItsConstraints(t *testing.T) {
	dir, s := t.TempDir(), sample()
	s.Tasks[0].Fingerprint = fingerprint.Behaviour{}
	if err := Register(dir, &s.Manifest, false); err != nil {
		t.Fatal(err)
	}
	s.Tasks[0].Fingerprint = fingerprint.Behaviour{Values: [][]float64{{1}}, Constraints: [][][]float64{{{-1}}}}
	keep(t, dir, s, record.Shard{Index: 0, Count: 2}, true)

	s.Tasks[0].Fingerprint.Constraints[0][0][0] = 1
	_, _, err := Open(dir, &s.Manifest, record.Shard{Index: 1, Count: 2}, true)
	wantError(t, err, "task t has changed")
}

func TestAFileHasOneWriter(t *testing.T) {
	dir, plan := t.TempDir(), &sample().Manifest
	writer, _, err := Open(dir, plan, record.Shard{Index: 0, Count: 2}, false)
	if err != nil {
		t.Fatal(err)
	}
	defer writer.Close()
	_, _, err = Open(dir, plan, record.Shard{Index: 0, Count: 2}, true)
	wantError(t, err, "another process")

	keep(t, dir, sample(), record.Shard{Index: 1, Count: 2}, false)
	_, _, err = Open(dir, plan, record.Shard{Index: 1, Count: 2}, false)
	wantError(t, err, "add --resume")
}

func TestJoinedStudiesCountNoRunTwice(t *testing.T) {
	whole, half := t.TempDir(), t.TempDir()
	keep(t, whole, sample(), record.Shard{}, false)
	keep(t, half, sample(), record.Shard{Index: 1, Count: 2}, false)
	partial, err := Read(half)
	if err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff([]int{0, 2}, Unfinished(partial, 4)); diff != "" {
		t.Error(diff)
	}
	if s, err := Read(half, whole, half); err != nil || len(s.Runs) != 4 || len(Pending(s, record.Shard{})) != 0 {
		t.Errorf("got %+v, %v", s, err)
	}
}

// withK returns task t from a later release, which has given it a parameter k with the default 2.
func withK(k float64) record.Identity {
	id := named("t")
	id.Parameters = []record.Parameter{{Key: "k", Value: k, Default: 2.0}}
	return id.WithKeys()
}

func TestANewParameterAtItsDefaultIsNoChange(t *testing.T) {
	earlier, later := t.TempDir(), t.TempDir()
	keep(t, earlier, sample(), record.Shard{Index: 0, Count: 2}, false)
	s := sample()
	s.Tasks[0].Identity = withK(2)
	for i := range s.Runs {
		s.Runs[i].Task = "t:k=2"
	}
	keep(t, later, s, record.Shard{Index: 1, Count: 2}, false)
	joined, err := Read(earlier, later)
	if err != nil || len(joined.Runs) != 4 || len(Pending(joined, record.Shard{})) != 0 {
		t.Errorf("got %+v, %v", joined, err)
	}
}

func TestFoldersWhoseBaselinesDisagreeDoNotJoin(t *testing.T) {
	first, second := t.TempDir(), t.TempDir()
	keep(t, first, sample(), record.Shard{}, false)
	edited := sample()
	edited.Runs[3].Trace[1][1] = 5
	keep(t, second, edited, record.Shard{}, false)
	_, err := Read(first, second)
	wantError(t, err, "the same run of random search has other results")
}

func TestRecordsAsEditorsSaveThem(t *testing.T) {
	dir := t.TempDir()
	keep(t, dir, sample(), record.Shard{}, false)
	path := filepath.Join(dir, "records.jsonl")
	saved := "\ufeff" + strings.ReplaceAll(read(t, path), "\n", "\r\n\r\n")
	write(t, path, saved)
	keep(t, dir, sample(), record.Shard{}, true)
	if s, err := Read(dir); err != nil || len(s.Runs) != 4 || read(t, path) != saved {
		t.Errorf("got %+v, %v", s, err)
	}
}

func TestSupersedingWaitsForNoWriterAndLosesNothing(t *testing.T) {
	dir := t.TempDir()
	keep(t, dir, sample(), record.Shard{Index: 0, Count: 2}, false)
	writer, _, err := Open(dir, &sample().Manifest, record.Shard{Index: 1, Count: 2}, false)
	if err != nil {
		t.Fatal(err)
	}
	mended := sample().Manifest
	mended.Algorithms[0].Digest = "mended"
	changes := []Change{{Kind: record.AlgorithmKind, Stored: named("ga")}}
	_, err = Supersede(dir, changes, &mended)
	wantError(t, err, "another process")
	if err := writer.Close(); err != nil {
		t.Fatal(err)
	}

	kept, err := Supersede(dir, changes, &mended)
	if err != nil {
		t.Fatal(err)
	}
	if now, err := Read(dir); err != nil || len(now.Runs) != 1 || now.Algorithms[0].Digest != "mended" {
		t.Errorf("the study is %+v, %v", now, err)
	}
	if old, err := Read(kept); err != nil || len(old.Runs) != 2 || old.Algorithms[0].Digest != "" {
		t.Errorf("what is kept is %+v, %v", old, err)
	}
}
