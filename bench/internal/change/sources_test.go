package change

import (
	"errors"
	"os"
	"testing"
	"time"

	"github.com/peakbench/peakbench/bench/internal/program"
	"github.com/peakbench/peakbench/internal/fingerprint"
)

func TestCommentsAndBlankLinesAreNoCode(t *testing.T) {
	const source = "def f(x):\n    return '#1' + \"\"\"a\n\n# 2\"\"\"\n"
	for other, same := range map[string]bool{
		"\ufeff# it's new\r\ndef f(x):  # \"why\r\n\r\n  # so\n    return '#1' + \"\"\"a\n\n# 2\"\"\" ": true,
		"def f(x):\n    return '#2' + \"\"\"a\n\n# 2\"\"\"\n":                                           false,
		"def f(x):\n    return '#1' + \"\"\"a\n\n# 3\"\"\"\n":                                           false,
		"def f(x):\n    return '#1' + \"\"\"a\n# 2\"\"\"\n":                                             false,
		"\"\"\"A\n\"file\".\"\"\"\ndef f(x):\n    \"\"\"Why.\"\"\"\n" + source[10:]:                     true,
		"def f(x):\nreturn '#1' + \"\"\"a\n\n# 2\"\"\"\n":                                               false,
	} {
		if got := string(withoutComments([]byte(other))); (got == string(withoutComments([]byte(source)))) != same {
			t.Errorf("%q becomes %q", other, got)
		}
	}
}

func TestWhichEditsOfAFileAreChanges(t *testing.T) {
	t.Chdir(t.TempDir())
	began := time.Now()
	write := func(text string, modified time.Time) {
		if err := errors.Join(os.WriteFile("file", []byte(text), 0o600), os.Chtimes("file", modified, modified)); err != nil {
			t.Fatal(err)
		}
	}
	before, during := began.Add(-time.Hour), began.Add(time.Hour)
	for _, c := range []struct {
		roles   []program.Role
		written time.Time
		changed bool
	}{
		{[]program.Role{program.Code}, during, true},
		{[]program.Role{program.Data}, before, true},
		{[]program.Role{program.Data}, during, false},
		{[]program.Role{program.Data, program.Output}, before, false},
		{[]program.Role{program.Named}, before, false},
	} {
		var uses []program.Use
		for _, role := range c.roles {
			uses = append(uses, program.Use{Role: role, Name: "file", Path: "file"})
		}
		sources := NewSources(func() []program.Use { return uses }, began)
		write("1", c.written)
		known := sources.Code("")
		write("2", during.Add(time.Second))
		if how := Edit(known, sources.Code("")); (how != "") != c.changed {
			t.Errorf("%+v gives %q", c, how)
		}
	}
}

func TestALibraryMayNotChangeButPythonMay(t *testing.T) {
	code := func(name, version string) *fingerprint.Code {
		return &fingerprint.Code{Versions: map[string][]string{name: {version}}}
	}
	if how := Edit(code("numpy", "1.26"), code("numpy", "2.0")); how != ": it imports numpy 2.0 in place of 1.26" {
		t.Errorf("got %q", how)
	}
	if how := Edit(code("Python", "3.11"), code("Python", "3.14")); how != "" {
		t.Errorf("got %q", how)
	}
}
