package challenge

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/peakbench/peakbench/functions"
	"github.com/peakbench/peakbench/internal/textfile"
	"github.com/peakbench/peakbench/internal/words"
)

const (
	labelFile    = "entry.toml"
	maxLabelSize = 1 << 20
)

// A Label is what an entry says of itself.
type Label struct {
	Name        string `toml:"name"`
	Author      string `toml:"author"`
	Description string `toml:"description"`
	// Method says how the lists were made.
	Method string `toml:"method"`
	// Submitted orders entries that cannot be told apart.
	Submitted time.Time `toml:"submitted"`
}

// An Entry is a list of points for each of some tiers, by name.
type Entry struct {
	Label
	Lists map[string]functions.Batch
	// Notes tell of lists that were too short or too long.
	Notes []string
}

// Tiers returns the tiers for which the entry has a list.
func (e *Entry) Tiers() []Tier {
	return slices.DeleteFunc(Tiers(), func(t Tier) bool { _, ok := e.Lists[t.Name]; return !ok })
}

// FromFolder reads an entry.toml, if there is one, and the lists of some tiers. With no
// tiers it reads all that the folder has.
func FromFolder(dir string, tiers []Tier) (*Entry, error) {
	if _, err := os.ReadDir(dir); err != nil {
		return nil, fmt.Errorf("%w; an entry is a folder with a file such as misfit.txt for each tier", err)
	}
	return readEntry(os.DirFS(dir), dir, tiers)
}

// readEntry calls the folder dir in its messages.
func readEntry(folder fs.FS, dir string, tiers []Tier) (*Entry, error) {
	entry := &Entry{Lists: map[string]functions.Batch{}}
	if err := entry.readLabel(folder, dir); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	files, err := fs.ReadDir(folder, ".")
	if err != nil {
		return nil, err
	}
	for _, tier := range Tiers() {
		wanted := slices.Contains(Names(tiers), tier.Name)
		i := slices.IndexFunc(files, func(f fs.DirEntry) bool { return strings.EqualFold(f.Name(), tier.file()) })
		switch {
		case i < 0 && wanted:
			return nil, fmt.Errorf("%s has no %s; add it, with one point a line", dir, tier.file())
		case i >= 0 && (wanted || len(tiers) == 0):
			if err := entry.readList(folder, dir, files[i].Name(), tier); err != nil {
				return nil, err
			}
		}
	}
	if len(entry.Lists) == 0 {
		return nil, fmt.Errorf(`%s has no list: name a file TIER.txt, where TIER is %s; for a program, give its command after "--"`,
			dir, words.Or(Names(Tiers())))
	}
	return entry, nil
}

func (e *Entry) readLabel(folder fs.FS, dir string) error {
	file, err := folder.Open(labelFile)
	if err != nil {
		return err
	}
	defer file.Close()
	name := filepath.Join(dir, labelFile)
	text, err := io.ReadAll(io.LimitReader(textfile.Decode(file), maxLabelSize+1))
	if err != nil {
		return err
	} else if len(text) > maxLabelSize {
		return fmt.Errorf("%s is larger than the limit of 1 MiB", name)
	}
	return textfile.TOML(text, name, &e.Label, "the keys are name, author, description and method, each a string in quotes")
}

func (e *Entry) readList(folder fs.FS, dir, base string, tier Tier) error {
	file, err := folder.Open(base)
	if err != nil {
		return err
	}
	defer file.Close()
	name := filepath.Join(dir, base)
	list, err := tier.readList(file, name)
	if err != nil {
		return err
	}
	return list.keep(e, name)
}
