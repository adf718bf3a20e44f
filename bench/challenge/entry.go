package challenge

import (
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/peakbench/peakbench/functions"
	"github.com/peakbench/peakbench/internal/usage"
	"github.com/peakbench/peakbench/internal/words"
)

// An Entry is a list of points for each of some tiers.
type Entry struct {
	Metadata
	lists map[string]functions.Batch // by the tier's name
	notes []string                   // on lists that may not be what the entrant meant
}

func newEntry() *Entry { return &Entry{lists: map[string]functions.Batch{}} }

// FromFolder reads an entry.toml, if there is one, and the lists of some tiers. With no
// tiers it reads all that the folder has.
func FromFolder(dir string, tiers []Tier) (*Entry, error) {
	if _, err := os.ReadDir(dir); err != nil {
		return nil, usage.Errorf("%w; an entry is a folder with a file such as misfit.txt for each tier", err)
	}
	entry, err := readEntry(os.DirFS(dir), dir, tiers)
	return entry, usage.Wrap(err)
}

// readEntry calls the folder dir in its messages.
func readEntry(folder fs.FS, dir string, tiers []Tier) (*Entry, error) {
	entry := newEntry()
	if err := entry.readMetadata(folder, dir); err != nil {
		return nil, err
	}
	files, err := fs.ReadDir(folder, ".")
	if err != nil {
		return nil, err
	}
	required := len(tiers) > 0
	if !required {
		tiers = Tiers()
	}
	for _, tier := range tiers {
		i := slices.IndexFunc(files, func(f fs.DirEntry) bool { return strings.EqualFold(f.Name(), tier.fileName()) })
		if i < 0 && required {
			return nil, fmt.Errorf("%s has no %s; add it, with one point a line", dir, tier.fileName())
		}
		if i < 0 {
			continue
		}
		if err := entry.readListFile(folder, dir, files[i].Name(), tier); err != nil {
			return nil, err
		}
	}
	if len(entry.lists) == 0 {
		return nil, fmt.Errorf("%s has no list: name a file TIER.txt, where TIER is %s; "+
			`for a program, give its command after "--"`, dir, words.Or(TierNames(Tiers())))
	}
	return entry, nil
}

func (e *Entry) readListFile(folder fs.FS, dir, base string, tier Tier) error {
	file, err := folder.Open(base)
	if err != nil {
		return err
	}
	defer file.Close()
	list, err := tier.readList(file, filepath.Join(dir, base))
	if err != nil {
		return err
	}
	return e.addList(list)
}

// addList adds a list that has been read, with its notes.
func (e *Entry) addList(list *listReader) error {
	if err := list.checkNotEmpty(); err != nil {
		return err
	}
	e.lists[list.tier.Name] = list.points()
	e.notes = append(e.notes, list.notes()...)
	return nil
}

// checkComplete returns an error unless the entry may stand on a board.
func (e *Entry) checkComplete() error {
	for _, tier := range Ranked() {
		if _, ok := e.lists[tier.Name]; !ok {
			return fmt.Errorf("an entry needs a list for every ranked tier; add %s", tier.fileName())
		}
	}
	return e.checkMetadata()
}

// equal reports whether two entries have the same name and the same points.
func (e *Entry) equal(other *Entry) bool {
	return e.Name == other.Name && maps.EqualFunc(e.lists, other.lists, func(a, b functions.Batch) bool {
		return slices.Equal(a.Words(), b.Words()) && slices.Equal(a.Reals(), b.Reals())
	})
}
