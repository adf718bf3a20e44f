package challenge

import (
	"math"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"
)

func randomEntry(name string) *Entry {
	entry := newEntry()
	entry.Name = name
	for _, tier := range Ranked() {
		entry.lists[tier.Name] = randomList(tier, 1).Slice(0, 10)
	}
	return entry
}

// This is the check that a pull request with a new entry must pass.
func TestEveryEntryOnTheBoard(t *testing.T) {
	entries, embedded := must(ReadBoard("board")), must(ReadBoard(""))
	if len(entries) != len(embedded) || len(must(os.ReadDir("board"))) != len(entries)+1 {
		t.Error("the board must hold only its README and the entries' folders")
	}
	for _, entry := range entries {
		if _, err := os.Stat(filepath.Join("board", folderName(entry.Name))); err != nil {
			t.Errorf("%s is not in the folder that submit gives it", entry.Name)
		}
		if err := CheckNewEntry(t.TempDir(), entry.Metadata); err != nil {
			t.Error(err)
		}
		if entry.Author == "" || entry.Submitted.IsZero() {
			t.Errorf("%s lacks an author or a date", entry.Name)
		}
	}
}

// A stored entry keeps its score.
func TestOurEntriesKeepTheirScores(t *testing.T) {
	if testing.Short() {
		t.Skip("scores 6 million islands")
	}
	for folder, want := range map[string]float64{"nested-codes": 0.618928, "annealed-cosets": 0.636710} {
		entry := must(FromFolder(filepath.Join("board", folder), Ranked()))
		if mean := must(Judge{Seed: 1}.Score(t.Context(), entry)).Mean(); math.Abs(mean.Value-want) > 1e-6 {
			t.Errorf("%s scores %.6f, want %.6f", folder, mean.Value, want)
		}
	}
}

func TestASubmittedEntryComesBackWhole(t *testing.T) {
	board, entry := t.TempDir(), randomEntry(`=Añ "entry" | <b>`)
	entry.Description = "two\nlines"
	must(Submit(board, entry, time.Now()))
	back := must(ReadBoard(board))[0]
	if !back.equal(entry) || back.Description != entry.Description {
		t.Errorf("got %+v", back.Metadata)
	}
}

func TestSubmitNeverReplacesEscapesOrLeavesHalf(t *testing.T) {
	parent := t.TempDir()
	board := filepath.Join(parent, "board")
	var accepted atomic.Int32
	var submitters sync.WaitGroup
	for range 8 {
		submitters.Go(func() {
			if _, err := Submit(board, randomEntry("mine"), time.Now()); err == nil {
				accepted.Add(1)
			}
		})
	}
	submitters.Wait()

	partial := randomEntry("partial")
	delete(partial.lists, "wide")
	// This one fails only after its files are written.
	unreadable := randomEntry("unreadable")
	unreadable.lists["wide"].Reals()[0] = 7
	refused := []*Entry{partial, unreadable}
	tooLong := strings.Repeat("x", 61)
	for _, name := range []string{"MINE", "", "..", "../out", "/tmp/out", `a\b`, "a\nb", "Random", tooLong} {
		refused = append(refused, randomEntry(name))
	}
	for _, entry := range refused {
		if _, err := Submit(board, entry, time.Now()); err == nil {
			t.Errorf("%q was accepted", entry.Name)
		}
	}
	if accepted.Load() != 1 || len(must(os.ReadDir(board))) != 1 || len(must(os.ReadDir(parent))) != 1 {
		t.Errorf("%d were accepted, and the board holds %v", accepted.Load(), must(os.ReadDir(board)))
	}
}

func TestABoardHoldsDataOnly(t *testing.T) {
	board := t.TempDir()
	must(Submit(board, randomEntry("good"), time.Now()))
	path := must(Submit(board, randomEntry("bad"), time.Now()))
	if err := os.WriteFile(filepath.Join(path, "main.go"), nil, 0o600); err != nil {
		t.Fatal(err)
	}
	if entries, err := ReadBoard(board); len(entries) != 1 || err == nil || !strings.Contains(err.Error(), "main.go") {
		t.Errorf("got %d entries and %v", len(entries), err)
	}
}

func TestAnEntryStaysOnItsBoardWhenAnAlgorithmTakesItsName(t *testing.T) {
	board := t.TempDir()
	if err := randomEntry("random").write(filepath.Join(board, "random"), time.Now()); err != nil {
		t.Fatal(err)
	}
	if entries, err := ReadBoard(board); len(entries) != 1 || err != nil {
		t.Errorf("got %d entries and %v", len(entries), err)
	}
}
