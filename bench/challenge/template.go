package challenge

import (
	"embed"
	"os"
	"path/filepath"

	"github.com/peakbench/peakbench/internal/atomicfile"
	"github.com/peakbench/peakbench/internal/usage"
)

//go:embed templates
var templates embed.FS

// WriteTemplate writes a working entry program in "go" or "python" into a folder, and
// returns the command that runs it. It replaces no file.
func WriteTemplate(dir, language string) (command []string, err error) {
	var base string
	switch language {
	case "go":
		base = "main.go"
		command = []string{"go", "run"}
	case "python":
		base = "main.py"
		command = []string{"python3"}
	default:
		return nil, usage.Errorf("the language must be go or python, not %q", language)
	}
	text, err := templates.ReadFile("templates/" + language + "/" + base)
	if err != nil {
		return nil, err
	}
	path := filepath.Join(dir, base)
	if _, err := os.Lstat(path); err == nil {
		return nil, usage.Errorf("%s exists already; choose another folder", path)
	}
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return nil, usage.Wrap(err)
	}
	return append(command, path), atomicfile.Write(path, text, 0o666)
}
