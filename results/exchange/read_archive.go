package exchange

import (
	"archive/tar"
	"archive/zip"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"strings"
)

// The limits of one folder or archive.
const (
	maxFiles       = 200_000
	maxArchiveGiB  = 1
	maxUnpackedGiB = 4
	maxIndexMiB    = 16
	maxLineMiB     = 4
	maxRowsKept    = 20_000_000
)

// errUnknownFormat is the error for what is neither COCO's data nor IOHprofiler's.
var errUnknownFormat = errors.New("unknown format")

// A walk is one pass over the files of a folder or an archive, which is read in place.
type walk struct {
	ctx context.Context
	// wanted and read get names that are relative to the top, with forward slashes.
	wanted func(name string) bool
	read   func(name string, r io.Reader) error

	files    int
	unpacked int64
	seen     map[string]bool
}

func (w walk) run(top string) error {
	w.seen = map[string]bool{}
	info, err := os.Stat(top)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return errUnknownFormat
	case err != nil:
		return err
	case info.IsDir():
		return w.folder(top)
	case !info.Mode().IsRegular():
		return errUnknownFormat
	case info.Size() > maxArchiveGiB<<30:
		return fmt.Errorf("the archive is larger than the limit of %d GiB", maxArchiveGiB)
	case startsWith(top, "\x1f\x8b"): // gzip
		return w.tarball(top, true)
	case startsWith(top, "PK"): // zip
		return w.zipFile(top)
	case strings.HasSuffix(top, ".tar") || strings.HasSuffix(top, ".tgz") || strings.HasSuffix(top, ".tar.gz"):
		return w.tarball(top, false) // browsers unzip some downloads, and leave the name
	}
	return errUnknownFormat
}

// admit counts a file towards the limits.
func (w *walk) admit(size int64) error {
	w.files++
	switch {
	case w.files > maxFiles:
		return fmt.Errorf("it has more than the limit of %d files", maxFiles)
	case size < 0 || size > maxUnpackedGiB<<30-w.unpacked:
		return fmt.Errorf("its files are larger than the limit of %d GiB", maxUnpackedGiB)
	}
	w.unpacked += size
	return context.Cause(w.ctx)
}

// folder follows a link only to a file inside the folder.
func (w *walk) folder(top string) error {
	root, err := os.OpenRoot(top)
	if err != nil {
		return err
	}
	defer root.Close()
	return fs.WalkDir(root.FS(), ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case entry != nil && entry.IsDir() && isHidden(name):
			return fs.SkipDir
		case err != nil:
			return err
		case entry.IsDir() || isHidden(name) || !w.wanted(name):
			return w.admit(0)
		}
		info, err := root.Stat(name)
		if err != nil {
			return err
		}
		if err := w.admit(info.Size()); err != nil {
			return err
		}
		return w.member(name, info.Mode(), func() (io.ReadCloser, error) { return root.Open(name) })
	})
}

func (w *walk) zipFile(top string) error {
	archive, err := zip.OpenReader(top)
	if err != nil {
		return damagedArchive(err)
	}
	defer archive.Close()
	for _, file := range archive.File {
		// The reader fails on a file that is longer than it claims.
		if err := w.admit(int64(file.UncompressedSize64)); err != nil {
			return err
		}
	}
	for _, file := range archive.File {
		if err := w.member(file.Name, file.Mode(), file.Open); err != nil {
			return err
		}
	}
	return nil
}

func (w *walk) tarball(top string, zipped bool) error {
	file, err := os.Open(top)
	if err != nil {
		return err
	}
	defer file.Close()
	var stream io.Reader = file
	if zipped {
		if stream, err = gzip.NewReader(file); err != nil {
			return damagedArchive(err)
		}
	}
	// Headers and padding are in no file's size, so the stream has a limit too.
	limited := &io.LimitedReader{R: stream, N: maxUnpackedGiB << 30}
	archive := tar.NewReader(limited)
	for {
		header, err := archive.Next()
		if errors.Is(err, io.EOF) {
			_, err = io.Copy(io.Discard, limited) // the checksum is at the end
		}
		switch {
		case limited.N == 0:
			return fmt.Errorf("its files are larger than the limit of %d GiB", maxUnpackedGiB)
		case err != nil:
			return damagedArchive(err)
		case header == nil:
			return nil
		}
		if err := w.admit(header.Size); err != nil {
			return err
		}
		mode := header.FileInfo().Mode()
		if header.Typeflag == tar.TypeLink {
			mode = fs.ModeSymlink
		}
		open := func() (io.ReadCloser, error) { return io.NopCloser(archive), nil }
		if err := w.member(header.Name, mode, open); err != nil {
			return err
		}
	}
}

func damagedArchive(cause error) error {
	return fmt.Errorf("the archive is damaged or cut off: %w", cause)
}

// member reads a file if it is wanted.
func (w *walk) member(written string, mode fs.FileMode, open func() (io.ReadCloser, error)) error {
	name, err := resolve(".", written)
	switch {
	case err != nil:
		return err
	case mode.IsDir() || isHidden(name) || !w.wanted(name):
		return context.Cause(w.ctx)
	case !mode.IsRegular():
		return fmt.Errorf("%s is a link or a device, and no plain file", name)
	case w.seen[name]:
		return fmt.Errorf("the archive has %s twice", name)
	}
	w.seen[name] = true
	file, err := open()
	if err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	defer file.Close()
	watched := &watchedReader{ctx: w.ctx, r: file}
	err = w.read(name, watched)
	if watched.err != nil {
		// What the parser made of half a line is beside the point.
		return fmt.Errorf("%s is damaged or cut off: %w", name, watched.err)
	}
	return err
}

// A watchedReader remembers a failure, and ends with its context.
type watchedReader struct {
	ctx context.Context
	r   io.Reader
	err error
}

func (w *watchedReader) Read(p []byte) (int, error) {
	if err := context.Cause(w.ctx); err != nil {
		return 0, err
	}
	n, err := w.r.Read(p)
	if err != nil && !errors.Is(err, io.EOF) {
		w.err = err
	}
	return n, err
}

// resolve returns the name from the top for a path, perhaps of Windows, that starts in a folder.
func resolve(folder, written string) (string, error) {
	slashed := strings.ReplaceAll(written, `\`, "/")
	name := path.Join(folder, slashed)
	if path.IsAbs(slashed) || strings.Index(slashed, ":/") == 1 || name == ".." || strings.HasPrefix(name, "../") {
		return "", fmt.Errorf("the path %q leads outside the folder or archive", written)
	}
	return name, nil
}

// isHidden is true of the copies that macOS and editors leave, and of an unfinished export.
func isHidden(name string) bool {
	return name != "." && strings.Contains("/"+name, "/.")
}
