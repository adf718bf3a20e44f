package exchange

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/peakbench/peakbench/internal/benchtest"
	"github.com/peakbench/peakbench/internal/stats"
	"github.com/peakbench/peakbench/internal/usage"
	"github.com/peakbench/peakbench/results/analysis"
	"github.com/peakbench/peakbench/results/record"
)

func check(err error) { must(0, err) }

// tgz has the extra headers first, and then the files in the order of their names.
func (f files) tgz(extra ...tar.Header) string {
	var packed bytes.Buffer
	zipped := gzip.NewWriter(&packed)
	archive := tar.NewWriter(zipped)
	for _, header := range extra {
		check(archive.WriteHeader(&header))
	}
	for _, name := range slices.Sorted(maps.Keys(f)) {
		check(archive.WriteHeader(&tar.Header{Name: name, Size: int64(len(f[name]))}))
		must(archive.Write([]byte(f[name])))
	}
	_ = archive.Close() // it fails if an extra header has a size
	check(zipped.Close())
	return packed.String()
}

func (f files) zip(extra ...zip.FileHeader) string {
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	for _, header := range extra {
		must(archive.CreateRaw(&header))
	}
	for _, name := range slices.Sorted(maps.Keys(f)) {
		must(must(archive.Create(name)).Write([]byte(f[name])))
	}
	check(archive.Close())
	return packed.String()
}

func saved(t testing.TB, content string) string {
	t.Helper()
	return filepath.Join(files{"archive": content}.folder(t), "archive")
}

func TestArchivesGiveWhatFoldersGive(t *testing.T) {
	for _, dir := range []string{"testdata/coco/old", "testdata/ioh"} {
		want := must(Import(t.Context(), nil, catalogue, nil, dir))
		packed := files{"__MACOSX/top/._bbobexp_f1.info": "\x00\x05", "top/notes.json": "{"}
		for name, text := range filesIn(t, dir) {
			packed["./top/"+name] = text
		}
		for _, content := range []string{packed.tgz(), packed.zip()} {
			if diff := cmp.Diff(want, must(Import(t.Context(), nil, catalogue, nil, saved(t, content)))); diff != "" {
				t.Error(diff)
			}
		}
	}
}

const (
	cocoHeading = "funcId = 1, DIM = 2, Precision = 1e-8, algId = 'a'\n% \xe9\n"
	cocoRun     = "%\n1 0 5 5 5\n4 0 1 1 1\n"
	iohText     = `{"function_id": 1, "maximization": false, "scenarios": [{"dimension": 2, "path": "a.dat",` + "\n" +
		`"runs": [{"instance": 1, "evals": 9, "best": {"evals": 4, "y": inf, "x": [-nan, NaN]}}]}]}`
)

func TestOddCOCOIndexes(t *testing.T) {
	dir := files{
		"a.info": cocoHeading + "a.dat, 1:4|1, x = 2, 9:0|0, b.dat, 2:4|1, 3\n\n" + cocoHeading + "a.dat, 4:6|1, 5",
		"a.dat":  cocoRun + "%\n" + cocoRun, "b.dat": cocoRun + cocoRun, "b.tdat": "%\n8 0 0.9 0 0\n" + cocoRun,
	}.folder(t)
	var got []string
	for _, run := range must(Import(t.Context(), nil, catalogue, nil, dir)).Runs {
		got = append(got, fmt.Sprint(run.Number, run.Instance, run.Evaluations, run.Trace))
	}
	want := []string{"1 1 4 [[1 5] [4 1]]", "2 4 6 [[1 5] [4 1]]", "3 2 8 [[1 5] [4 1] [8 0.9]]", "4 3 4 [[1 5] [4 1]]"}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestNamesCopiesAndLooseEnds(t *testing.T) {
	index := strings.Replace(cocoHeading, "'a'", "'ALG'", 1) + "a.dat, 1:4|1"
	dir := files{
		"x/a.info": index, "x/a.dat": "%\n1 0 5\n4 0 1", "x/copy/a.info": index, "x/copy/a.dat": cocoRun,
		"y/a.info": index, "y/a.dat": cocoRun, "y/b.info": "",
	}.folder(t)
	study := must(Import(t.Context(), nil, catalogue, nil, dir))
	if len(study.Runs) != 2 || study.Algorithms[0].Label != "x" || study.Algorithms[1].Label != "y" {
		t.Errorf("got %v", study.Runs)
	}
	if len(study.Omissions) != 1 || study.Omissions[0].Task != "y/b.info" {
		t.Errorf("it leaves out %v", study.Omissions)
	}
}

func TestBadDataAreRefusedByName(t *testing.T) {
	index := cocoHeading + "a.dat, 1:4|1\n"
	good := files{"a.info": index, "a.dat": cocoRun}
	withData := func(text string) string { return files{"a.info": index, "a.dat": text}.folder(t) }
	withIndex := func(text string) string { return files{"a.info": text, "a.dat": cocoRun}.folder(t) }
	withJSON := func(index, data string) string { return files{"IOHprofiler_f1.json": index, "a.dat": data}.folder(t) }
	packed := good.tgz()
	for _, test := range []struct{ path, want string }{
		{files{"notes.txt": ""}.folder(t), "holds no study: name a folder"},
		{saved(t, "text"), "holds no study"},
		{withData("%\n1 0 5 5 5\n4 0"), "a.dat:3: expected a number in column 3"},
		{withData("%\n1 0 5 5 5\n4 0 1.5e-0"), "a.dat is cut off"},
		{withData("%\n1 0 5,5 5 5\n"), "a.dat:2: expected a number"},
		{withData(cocoRun + "1 0 5 5 5\n"), "a.dat:4: evaluation 1 comes after 4"},
		{withData("1 0 5 5 5\n"), "a.dat:1: expected the header"},
		{withData(cocoRun + cocoRun), "a.info lists 1 runs, but a.dat has 2"},
		{withData("%" + strings.Repeat(" ", maxLineMiB<<20)), "a.dat:1: the line is longer"},
		{files{"a.info": index, "a.dat": "%\n1 0 5 5 5\n", "a.tdat": cocoRun}.folder(t), "a.dat is cut off"},
		{files{"a.info": "suite = 'PBO', funcId = 1, DIM = 9\n%\na.dat, 1:9|9", "a.dat": cocoRun}.folder(t), "is cut off"},
		{withIndex(cocoHeading), "a.info:2: the index is cut off"},
		{withIndex(cocoHeading + "a.dat, 1:4"), "a.info:3: expected a run"},
		{withIndex("hello"), "a.info: this index is in no form"},
		{withIndex(index + "hello"), "a.info:4: expected a heading"},
		{withIndex(cocoHeading + "b.dat, 1:4|1"), "b.dat, which is missing"},
		{withIndex(cocoHeading + `data\..\..\a.dat, 1:4|1`), "a.info:3: the path"},
		{withIndex(cocoHeading + "/a.dat, 1:4|1"), "leads outside"},
		{withIndex(cocoHeading + `C:\a.dat, 1:4|1`), "leads outside"},
		{withJSON(iohText[:len(iohText)-9], ""), "IOHprofiler_f1.json:2: the index is damaged"},
		{withJSON(iohText, "evaluations raw_y\n1 5\n"), "a.dat is cut off"},
		{withJSON(strings.Replace(iohText, "a.dat", "../a.dat", 1), ""), "leads outside"},
		{saved(t, packed[:len(packed)/2]), "damaged or cut off"},
		{saved(t, packed[:len(packed)-8]+"12345678"), "damaged or cut off"},
		{saved(t, good.zip()[:60]), "damaged or cut off"},
		{saved(t, files{"../a.info": index}.tgz()), "leads outside"},
		{saved(t, files{"../a.info": index}.zip()), "leads outside"},
		{saved(t, good.tgz(tar.Header{Name: "a.dat", Typeflag: tar.TypeSymlink, Linkname: "../b"})), "is a link"},
		{saved(t, good.tgz(tar.Header{Name: "a.info"})), "twice"},
		{saved(t, files{}.tgz(tar.Header{Name: "big", Size: 5 << 30})), "limit of 4 GiB"},
		{saved(t, good.zip(zip.FileHeader{Name: "big", UncompressedSize64: 5 << 30})), "limit of 4 GiB"},
	} {
		_, err := Import(t.Context(), nil, catalogue, nil, test.path)
		if _, isUsage := errors.AsType[usage.Error](err); !isUsage || !strings.Contains(err.Error(), test.want) {
			t.Errorf("got %v, want %q", err, test.want)
		}
	}
}

func TestFileCountIsLimited(t *testing.T) {
	w := walk{ctx: t.Context(), files: maxFiles - 1}
	if w.admit(0) != nil || w.admit(0) == nil {
		t.Errorf("the limit is not at %d files", maxFiles)
	}
}

func TestNoLinkLeadsOutside(t *testing.T) {
	outside := files{"a.dat": cocoRun}.folder(t)
	for link, target := range map[string]string{"data/a.dat": filepath.Join(outside, "a.dat"), "data": outside} {
		dir := files{"a.info": cocoHeading + "data/a.dat, 1:4|1\n"}.folder(t)
		check(os.MkdirAll(filepath.Dir(filepath.Join(dir, link)), 0o777))
		if err := os.Symlink(target, filepath.Join(dir, link)); err != nil {
			t.Skip(err)
		}
		if _, err := Import(t.Context(), nil, catalogue, nil, dir); err == nil {
			t.Errorf("the link %s was followed", link)
		}
	}
}

func TestImportEndsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Import(ctx, nil, catalogue, nil, "testdata/ioh"); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

// checkRuns tests what the analysis relies on.
func checkRuns(t *testing.T, study *record.Study) {
	t.Helper()
	for _, c := range analysis.New(study).Contests {
		for _, e := range c.Ran() {
			c.ERT(e)
			for _, run := range e.Runs {
				previous := [2]float64{}
				for i, point := range run.Trace {
					better := i == 0 || c.Task.Sign()*point[1] > c.Task.Sign()*previous[1]
					if !better || !stats.IsFinite(point[1]) || point[0] <= previous[0] || point[0] > float64(run.Evaluations) {
						t.Fatalf("a run of %d evaluations has the trace %v", run.Evaluations, run.Trace)
					}
					previous = point
				}
			}
		}
	}
}

func FuzzText(f *testing.F) {
	f.Add(cocoHeading+"a.dat, 1:4|1\n", cocoRun, cocoRun)
	f.Add(iohText, "evaluations raw_y\n1 5\n4 2\n", "")
	f.Add("suite = 'PBO', funcId = 19, DIM = 9\n%\na.dat, 1:9|18", oldIOH("", "10", "18")["data/f.dat"], "")
	f.Fuzz(func(t *testing.T, index, data, timed string) {
		name := "a.info"
		if strings.HasPrefix(index, "{") {
			name = "IOHprofiler_f1.json"
		}
		dir := files{name: index, "a.dat": data, "a.tdat": timed}.folder(t)
		if study, err := Import(t.Context(), nil, catalogue, nil, dir); err == nil {
			checkRuns(t, study)
		}
	})
}

func FuzzArchive(f *testing.F) {
	good := files{"a.info": cocoHeading + "a.dat, 1:4|1\n", "a.dat": cocoRun}
	f.Add(good.tgz())
	f.Add(good.zip())
	f.Fuzz(func(t *testing.T, content string) {
		if study, err := Import(t.Context(), nil, catalogue, nil, saved(t, content)); err == nil {
			checkRuns(t, study)
		}
	})
}

// BenchmarkImport reads an archive with rows like COCO's at n = 20.
func BenchmarkImport(b *testing.B) {
	benchtest.SkipUnlessFull(b)
	var data strings.Builder
	data.WriteString("%\n")
	for i := 1; i <= 20_000; i++ {
		fmt.Fprintf(&data, "%d 0 %+.9e %+.9[2]e %+.9[2]e", i, 1/float64(i))
		for k := range 20 {
			fmt.Fprintf(&data, " %+.4e", float64(i*(k+7)%9973)/997)
		}
		data.WriteString("\n")
	}
	path := saved(b, files{"a.info": cocoHeading + "a.dat, 1:20000|1\n", "a.dat": data.String()}.tgz())
	b.SetBytes(int64(data.Len()))
	for b.Loop() {
		must(Import(b.Context(), nil, catalogue, nil, path))
	}
}
