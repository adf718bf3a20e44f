package main

import (
	"encoding/csv"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func mustSucceed(t *testing.T, command string) string {
	t.Helper()
	var stdout, stderr strings.Builder
	if status := peakbench(t.Context(), strings.Fields(command), nil, &stdout, &stderr); status != 0 {
		t.Fatalf("%s gives status %d: %s", command, status, &stderr)
	}
	return stdout.String()
}

func csvRows(t *testing.T, text string, columns int) [][]string {
	t.Helper()
	rows, err := csv.NewReader(strings.NewReader(text)).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	for i := range rows {
		rows[i] = rows[i][:columns]
	}
	return rows
}

// The release that wrote format 1 made the study, the three runs that it should end with, and the fitness.
func TestAFormat1StudyResumesOnItsOwnInstancesAndSeeds(t *testing.T) {
	want, err := os.ReadFile("testdata/format-1-finished.csv")
	if err != nil {
		t.Fatal(err)
	}
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS("testdata/format-1-unfinished")); err != nil {
		t.Fatal(err)
	}
	t.Chdir(dir)
	const rescore = "eval memory:model=hopfield --study . -a climb --run 2"
	before := mustSucceed(t, rescore)
	mustSucceed(t, "run --out . --resume --runs 3")
	if diff := cmp.Diff(csvRows(t, string(want), 5), csvRows(t, mustSucceed(t, "export ."), 5)); diff != "" {
		t.Error(diff)
	}
	if after := mustSucceed(t, rescore); before != "0.16250000000000003\n" || after != before {
		t.Errorf("a stored genome scores %s, and after resuming %s", before, after)
	}
	added := mustSucceed(t, "run --out . --resume -t onemax --table tasks --format csv")
	if !strings.Contains(added, "maximize,100,150,3,") {
		t.Errorf("an added task lacks the study's size:\n%s", added)
	}
}
