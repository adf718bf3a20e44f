package page

import (
	"bytes"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/peakbench/peakbench/internal/atomicfile"
	"github.com/peakbench/peakbench/internal/lists"
	"github.com/peakbench/peakbench/internal/parallel"
	"github.com/peakbench/peakbench/internal/usage"
	"github.com/peakbench/peakbench/internal/words"
	"github.com/peakbench/peakbench/results/table"
)

// checksumFile lists the files that were written to a folder, as sha256sum does. So they can be
// told from the user's own, and from those that the user has edited.
const checksumFile = ".peakbench-figures"

// Saved says what SaveIllustrations did, by the names of files.
type Saved struct {
	Figures []string
	// Captions are the files that list the figures with their captions.
	Captions []string
	// Replaced were there with other content. Earlier are from an earlier report, and were left alone.
	Replaced, Earlier []string
}

// SaveIllustrations writes figures to a folder in a format, and a file of their captions. It replaces
// only what it wrote itself and is unchanged since. If another file is in the way, it writes nothing.
func SaveIllustrations(ctx context.Context, dir, format string, all []Illustration) (Saved, error) {
	var saved Saved
	files := map[string][]byte{}
	names := lists.Map(all, func(picture Illustration) string { return picture.Name })
	sets := lists.Map(all, func(picture Illustration) string { return picture.set })
	stems, drawn := fileStems(names), make([]bytes.Buffer, len(all))
	err := parallel.Do(ctx, 0, len(all), func(_ context.Context, i int) error {
		if err := all[i].Write(&drawn[i], format); err != nil {
			return fmt.Errorf("cannot draw %s: %w", stems[i], err)
		}
		return nil
	})
	if err != nil {
		return saved, err
	}
	for i, stem := range stems {
		name := stem + "." + format
		saved.Figures = append(saved.Figures, name)
		files[name] = drawn[i].Bytes()
	}
	for _, set := range slices.Compact(slices.Sorted(slices.Values(sets))) {
		var floats []table.LaTeXFigure
		for i, picture := range all {
			if picture.set == set {
				floats = append(floats, table.LaTeXFigure{File: saved.Figures[i], Caption: picture.Caption, Wide: picture.Wide()})
			}
		}
		extension, captions, err := captionFile(format, floats)
		if err != nil {
			return saved, err
		}
		name := fileStems([]string{"figures " + set})[0] + extension
		saved.Captions = append(saved.Captions, name)
		files[name] = captions
	}
	saved.Replaced, saved.Earlier, err = writeOwnFiles(dir, files)
	return saved, err
}

// fileStems returns names that are safe on every file system and in LaTeX: lower-case letters,
// digits and hyphens. Those that would be too long, or alike, end in a hash of the figure's name.
func fileStems(names []string) []string {
	const longest = 80
	accents, others := regexp.MustCompile(`\p{Mn}`), regexp.MustCompile(`[^a-z0-9]+`)
	stems := make([]string, len(names))
	counts := map[string]int{}
	for i, name := range names {
		plain := strings.ToLower(accents.ReplaceAllString(norm.NFD.String(name), ""))
		stems[i] = strings.Trim(others.ReplaceAllString(plain, "-"), "-")
		counts[stems[i]]++
	}
	seen := map[string]int{}
	for i, stem := range stems {
		if counts[stem] == 1 && len(stem) <= longest {
			continue
		}
		name := names[i]
		hash := sha256.Sum256([]byte(name + strings.Repeat("\n", seen[name])))
		seen[name]++
		stems[i] = fmt.Sprintf("%s--%x", stem[:min(len(stem), longest)], hash[:4]) // no other has two hyphens
	}
	return stems
}

// captionFile returns LaTeX that includes the figures, or Markdown for SVG, which LaTeX cannot include.
func captionFile(format string, floats []table.LaTeXFigure) (extension string, text []byte, err error) {
	var out bytes.Buffer
	if format == "svg" {
		t := table.Table{Title: "Figures", Columns: []table.Column{table.Words("file"), table.Words("caption")}}
		for _, f := range floats {
			t.Add(f.File, f.Caption)
		}
		err := table.Printer{Format: table.Markdown}.Print(&out, t)
		return ".md", out.Bytes(), err
	}
	err = table.WriteLaTeXFigures(&out, floats)
	return ".tex", out.Bytes(), err
}

func checksumLine(name string, content []byte) string {
	return fmt.Sprintf("%x  %s", sha256.Sum256(content), name)
}

// ownFiles returns the lines of a folder's checksums, by name, whose files are still as they were written.
func ownFiles(dir string) (map[string]string, error) {
	list, err := os.ReadFile(filepath.Join(dir, checksumFile))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("cannot use %s for figures: %w", dir, err)
	}
	own := map[string]string{}
	for line := range strings.Lines(string(list)) {
		line = strings.TrimSpace(line)
		_, name, _ := strings.Cut(line, "  ")
		content, found := regularFile(filepath.Join(dir, filepath.Base(name)))
		if found && checksumLine(name, content) == line {
			own[name] = line
		}
	}
	return own, nil
}

func regularFile(path string) (content []byte, found bool) {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return nil, false
	}
	content, err := os.ReadFile(path)
	return content, err == nil
}

func writeOwnFiles(dir string, files map[string][]byte) (replaced, earlier []string, err error) {
	own, err := ownFiles(dir)
	if err != nil {
		return nil, nil, err
	}
	checksums := slices.Collect(maps.Values(own))
	var changed, foreign []string
	for _, name := range slices.Sorted(maps.Keys(files)) {
		path := filepath.Join(dir, name)
		checksums = append(checksums, checksumLine(name, files[name]))
		if content, found := regularFile(path); found && bytes.Equal(content, files[name]) {
			continue
		}
		changed = append(changed, name)
		if own[name] != "" {
			replaced = append(replaced, name)
		} else if _, err := os.Lstat(path); err == nil {
			foreign = append(foreign, name)
		}
	}
	if foreign != nil {
		return nil, nil, usage.Errorf("nothing was written, since that would replace what you made or edited in %s: %s; "+
			"move it away, or choose another folder", dir, words.Abridged(foreign))
	}

	// The list is written first and keeps the old lines, so it is true wherever the writing stops.
	slices.Sort(checksums)
	list := strings.Join(slices.Compact(checksums), "\n") + "\n"
	if err := atomicfile.Write(filepath.Join(dir, checksumFile), []byte(list), 0o666); err != nil {
		return nil, nil, err
	}
	for _, name := range changed {
		if err := atomicfile.Write(filepath.Join(dir, name), files[name], 0o666); err != nil {
			return nil, nil, err
		}
	}
	maps.DeleteFunc(own, func(name, _ string) bool { return files[name] != nil })
	return replaced, slices.Sorted(maps.Keys(own)), nil
}
