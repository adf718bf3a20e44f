package results

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/peakbench/peakbench/results/table"
)

func sample() *Study {
	s := duel([]Run{reaching(10, 5), reaching(3, 7)}, []Run{reaching(2, 9), reaching(4, 9)})
	s.Runs[0].Genome = []byte(`{"bits":"01"}`)
	return s
}

func keep(t *testing.T, dir string, s *Study, shard Shard, resume bool) {
	t.Helper()
	store, stored, err := Open(dir, &s.Manifest, shard, resume)
	if err != nil {
		t.Fatal(err)
	}
	for _, run := range s.Runs {
		if slices.Contains(stored.Pending(shard), run.Key) {
			err = errors.Join(err, store.AddRun(run))
		}
	}
	if err := errors.Join(err, store.Close()); err != nil {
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
	keep(t, dir, sample(), Shard{}, false)
	path := filepath.Join(dir, "records.jsonl")
	whole := read(t, path)
	for size := 0; size < len(whole); size += 7 {
		write(t, path, whole[:size])
		if s, err := Read(dir); err != nil || len(s.Runs) != strings.Count(whole[:size], "\n") {
			t.Fatalf("torn at %d: %v", size, err)
		}
		if keep(t, dir, sample(), Shard{}, true); read(t, path) != whole {
			t.Fatalf("torn at %d, it resumes to %s", size, read(t, path))
		}
	}
	if genome, err := BestGenome(dir, sample().Runs[0].Key); err != nil || string(genome) != `{"bits":"01"}` {
		t.Errorf("got %s, %v", genome, err)
	}
}

func TestDamageAndNewerFormatsAreNamed(t *testing.T) {
	for _, c := range [][4]string{
		{"records.jsonl", `"run":2`, `"run":`, "records.jsonl:2: the record is damaged"},
		{"records.jsonl", `"evaluations":5`, `"evaluations":500`, "records.jsonl:1:"},
		{"records.jsonl", `[7,3]`, `[7,-3]`, "not a series of improvements"},
		{"study.json", `"format": 1`, `"format": 2, "tasks": 7`, "is in format 2"},
	} {
		dir := t.TempDir()
		keep(t, dir, sample(), Shard{}, false)
		path := filepath.Join(dir, c[0])
		write(t, path, strings.Replace(read(t, path), c[1], c[2], 1))
		_, err := Read(dir)
		wantError(t, err, c[3])
	}
}

func TestResumingRefusesAChangeAndSaysWhich(t *testing.T) {
	dir := t.TempDir()
	keep(t, dir, sample(), Shard{}, false)
	before := read(t, filepath.Join(dir, "study.json"))
	for want, change := range map[string]func(*Manifest){
		"the seed has changed from 1 to 2":               func(m *Manifest) { m.Seed = 2 },
		"the budget of task t has changed from 100 to 9": func(m *Manifest) { m.Tasks[0].Budget = 9 },
		"task t has changed from t to t:patterns=other":  func(m *Manifest) { m.Tasks[0].ID = "t:patterns=other" },
		"task t has changed: its script":                 func(m *Manifest) { m.Tasks[0].Digest = "other" },
		"algorithm ga has changed from revision 1 to 2":  func(m *Manifest) { m.Algorithms[0].Revision = 2 },
	} {
		changed := sample().Manifest
		change(&changed)
		_, _, err := Open(dir, &changed, Shard{}, true)
		wantError(t, err, want)
	}
	if read(t, filepath.Join(dir, "study.json")) != before {
		t.Error("a refusal changed the manifest")
	}
}

func TestAFileHasOneWriter(t *testing.T) {
	dir, plan := t.TempDir(), &sample().Manifest
	store, _, err := Open(dir, plan, Shard{0, 2}, false)
	if err != nil {
		t.Fatal(err)
	}
	defer store.Close()
	_, _, err = Open(dir, plan, Shard{0, 2}, true)
	wantError(t, err, "another process")

	keep(t, dir, sample(), Shard{1, 2}, false)
	_, _, err = Open(dir, plan, Shard{1, 2}, false)
	wantError(t, err, "add --resume")
}

func TestJoinedStudiesCountNoRunTwice(t *testing.T) {
	whole, half := t.TempDir(), t.TempDir()
	keep(t, whole, sample(), Shard{}, false)
	keep(t, half, sample(), Shard{1, 2}, false)
	partial, err := Read(half)
	if err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff([]int{0, 2}, partial.Unfinished(4)); diff != "" {
		t.Error(diff)
	}
	if s, err := Read(half, whole, half); err != nil || len(s.Runs) != 4 || len(s.Missing()) != 0 {
		t.Errorf("got %+v, %v", s, err)
	}
}

func FuzzRecords(f *testing.F) {
	f.Add([]byte(`{"task":"t","algorithm":"ga","run":1,"evaluations":9,"solved":true,"trace":[[1,0],[9,10]]}`))
	f.Add([]byte(`{"landscape":{"task":"t","class":"flat","measures":{"mean":[1,"NaN","+Inf"]}}}`))
	f.Add([]byte(`{"format":1,"tasks":[{"id":"t","budget":1,"runs":1}],"algorithms":[{"id":"a","role":"baseline"}]}`))
	f.Fuzz(func(t *testing.T, text []byte) {
		s := duel(nil, []Run{reaching(3, 7)})
		if m, err := parseManifest(text); err == nil && len(m.Keys()) < 100 {
			s.Manifest = *m
		}
		r, err := recordParser(&s.Manifest)(text)
		if err == nil && r.Run != nil {
			s.Runs = append(s.Runs, *r.Run)
		} else if err == nil && r.Landscape != nil {
			s.Landscapes = append(s.Landscapes, *r.Landscape)
		}
		if err := (table.Printer{Format: table.JSON}).Print(io.Discard, s.Tables()...); err != nil {
			t.Error(err)
		}
	})
}
