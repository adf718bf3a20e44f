package challenge

import (
	"crypto/sha256"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/pelletier/go-toml/v2"

	"github.com/peakbench/peakbench/bench"
	"github.com/peakbench/peakbench/internal/textfile"
)

// BoardPath is where the project's board lies in a clone.
const BoardPath = "bench/challenge/board"

//go:embed board
var embedded embed.FS

// ReadBoard returns the entries in a board's folder, or with "" those of the project's
// board as it was when this program was built. An entry that breaks a rule is left out
// and named in the error.
func ReadBoard(dir string) (entries []*Entry, err error) {
	board := os.DirFS(dir)
	if dir == "" {
		if board, err = fs.Sub(embedded, "board"); err != nil {
			return nil, err
		}
	} else if _, err := os.ReadDir(dir); err != nil {
		return nil, fmt.Errorf(`%w; a board is a folder that "peakbench challenge submit" wrote`, err)
	}
	folders, err := fs.ReadDir(board, ".")
	for _, folder := range folders {
		if folder.Type().IsRegular() || strings.HasPrefix(folder.Name(), ".") {
			continue
		}
		entry, broken := readBoardEntry(board, dir, folder)
		if broken == nil && slices.ContainsFunc(entries, func(e *Entry) bool { return folderName(e.Name) == folderName(entry.Name) }) {
			broken = fmt.Errorf("%s has the name of another entry; rename it", filepath.Join(dir, folder.Name()))
		}
		if err = errors.Join(err, broken); broken == nil {
			entries = append(entries, entry)
		}
	}
	return entries, err
}

func readBoardEntry(board fs.FS, dir string, folder fs.DirEntry) (*Entry, error) {
	dir = filepath.Join(dir, folder.Name())
	if !folder.IsDir() {
		return nil, fmt.Errorf("%s is not a plain folder; remove it", dir)
	}
	inside, err := fs.Sub(board, folder.Name())
	if err != nil {
		return nil, err
	}
	files, err := fs.ReadDir(inside, ".")
	if err != nil {
		return nil, err
	}
	for _, file := range files {
		isList := slices.ContainsFunc(Tiers(), func(t Tier) bool { return t.file() == file.Name() })
		if !file.Type().IsRegular() || !isList && file.Name() != labelFile && file.Name() != ".DS_Store" {
			return nil, fmt.Errorf("%s holds %q, but an entry is only its %s and its lists, as plain files; remove it", dir, file.Name(), labelFile)
		}
	}
	entry, err := readEntry(inside, dir, nil)
	if err != nil {
		return nil, err
	}
	if err := entry.check(); err != nil {
		return nil, fmt.Errorf("%s: %w", dir, err)
	}
	return entry, nil
}

// check returns an error unless the entry may stand on a board.
func (e *Entry) check() error {
	for _, tier := range Ranked() {
		if _, ok := e.Lists[tier.Name]; !ok {
			return fmt.Errorf("an entry needs a list for every ranked tier; add %s", tier.file())
		}
	}
	return e.Validate()
}

// Validate returns an error unless the label may stand on a board.
func (l Label) Validate() error {
	const longestName, longestText = 60, 2000
	length := utf8.RuneCountInString
	switch {
	case strings.TrimSpace(l.Name) == "":
		return fmt.Errorf("the entry has no name; give one with --name, or in %s", labelFile)
	case length(l.Name) > longestName || length(l.Author) > longestName || length(l.Description) > longestText || length(l.Method) > longestText:
		return fmt.Errorf("name and author are limited to %d characters, description and method to %d; shorten them", longestName, longestText)
	case strings.ContainsAny(l.Name, `/\`) || strings.HasPrefix(l.Name, ".") || strings.ContainsFunc(l.Name, func(r rune) bool { return !unicode.IsPrint(r) }):
		return fmt.Errorf("the name %q starts with a dot, or has a slash or a control character; choose another", l.Name)
	case !utf8.ValidString(l.Name + l.Author + l.Description + l.Method):
		return errors.New("the entry's text is not UTF-8; save it as that")
	case slices.Contains(bench.BuiltinAlgorithms(), folderName(l.Name)):
		return fmt.Errorf("the name %q belongs to a built-in algorithm; choose another", l.Name)
	}
	return nil
}

// folderName turns a name into a folder's that is safe on every system.
func folderName(name string) string {
	plain := textfile.Slug(name)
	reserved := regexp.MustCompile(`^(|con|prn|aux|nul|com\d|lpt\d)$`)
	if reserved.MatchString(plain) || strings.ContainsFunc(name, func(r rune) bool { return r > unicode.MaxASCII }) {
		return strings.TrimPrefix(fmt.Sprintf("%s-%.4x", plain, sha256.Sum256([]byte(name))), "-")
	}
	return plain
}

// Vacancy returns the folder that an entry would get on a board, or why it cannot have it.
func Vacancy(board string, label Label) (string, error) {
	if err := label.Validate(); err != nil {
		return "", err
	}
	path := filepath.Join(board, folderName(label.Name))
	if _, err := os.Lstat(path); err == nil {
		return "", fmt.Errorf("the board already has %s; choose another name", path)
	}
	return path, nil
}

// Submit adds an entry's ranked lists to a board, and returns its folder. The entry
// appears whole or not at all, and never replaces another.
func Submit(board string, entry *Entry, now time.Time) (path string, err error) {
	if path, err = Vacancy(board, entry.Label); err != nil {
		return "", err
	}
	if err := errors.Join(entry.check(), os.MkdirAll(board, 0o777)); err != nil {
		return "", err
	}
	// A board ignores a folder whose name starts with a dot.
	scratch, err := os.MkdirTemp(board, ".submit-")
	if err != nil {
		return "", err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(scratch)) }()

	label, draft := entry.Label, filepath.Join(scratch, "entry")
	label.Submitted = now.UTC()
	text, err := toml.Marshal(label)
	err = errors.Join(err, os.Mkdir(draft, 0o777), os.WriteFile(filepath.Join(draft, labelFile), text, 0o666))
	for _, tier := range Ranked() {
		err = errors.Join(err, os.WriteFile(filepath.Join(draft, tier.file()), tier.formatList(entry.Lists[tier.Name]), 0o666))
	}
	if err != nil {
		return "", err
	}
	if _, err := readEntry(os.DirFS(draft), path, nil); err != nil {
		return "", err
	}
	return path, os.Rename(draft, path)
}
