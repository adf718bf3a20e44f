//go:build unix

package main

import (
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/kballard/go-shellquote"
	"github.com/spf13/cobra"
)

func pages(t *testing.T) map[string]string {
	t.Helper()
	paths, _ := filepath.Glob("../../docs/*.md")
	texts := map[string]string{}
	for _, path := range append(paths, "../../README.md", "../../CHANGELOG.md") {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		texts[path] = string(text)
	}
	return texts
}

// Each page's sh blocks run in order in an empty folder, with a copy of docs. Those
// marked "sh slow" run only if PEAKBENCH_TEST_SLOW is set. A console block never runs.
func TestDocumentedCommandsRun(t *testing.T) {
	if _, err := exec.LookPath("python3"); err != nil || testing.Short() {
		t.Skip("runs the manual, which needs Python")
	}
	blocks := regexp.MustCompile("(?ms)^```sh( slow)?\n(.*?)^```")
	for path, text := range pages(t) {
		t.Run(filepath.Base(path), func(t *testing.T) {
			t.Parallel()
			dir := t.TempDir()
			if err := os.CopyFS(filepath.Join(dir, "docs"), os.DirFS("../../docs")); err != nil {
				t.Fatal(err)
			}
			for _, block := range blocks.FindAllStringSubmatch(text, -1) {
				if block[1] != "" && os.Getenv("PEAKBENCH_TEST_SLOW") == "" {
					continue
				}
				cmd := exec.Command("sh", "-ec", block[2])
				cmd.Dir = dir
				if said, err := cmd.CombinedOutput(); err != nil {
					t.Fatalf("%s%v: %s", block[2], err, said[max(len(said)-1000, 0):])
				}
			}
		})
	}
}

func TestEveryExampleNamesRealCommandsAndFlags(t *testing.T) {
	var all strings.Builder
	for _, text := range pages(t) {
		all.WriteString(text)
	}
	var collect func(*cobra.Command)
	collect = func(cmd *cobra.Command) {
		all.WriteString(cmd.Example + "\n")
		if cmd.Example == "" {
			t.Errorf("%s has no example", cmd.CommandPath())
		}
		for _, sub := range cmd.Commands() {
			collect(sub)
		}
	}
	collect(newRoot())

	commands := regexp.MustCompile(`(?m)^(?:  |\$ )?peakbench ((?:[^ \n>#|]| [^ \n>#|])*)`)
	examples := commands.FindAllStringSubmatch(all.String(), -1)
	for _, example := range examples {
		words, err := shellquote.Split(example[1])
		if err != nil {
			t.Fatal(example[1], err)
		}
		root := newRoot()
		root.SetErr(io.Discard)
		root.InitDefaultCompletionCmd()
		root.InitDefaultVersionFlag()
		cmd, rest, err := root.Find(words)
		if err == nil {
			err = cmd.ParseFlags(rest)
		}
		if err != nil {
			t.Errorf("peakbench %s: %v", example[1], err)
		}
	}
	if len(examples) < 50 {
		t.Errorf("found only %d examples", len(examples))
	}
}

func TestLinksLeadSomewhere(t *testing.T) {
	for path, text := range pages(t) {
		for _, link := range regexp.MustCompile(`\]\(([^):#]+)(#[^)]*)?\)`).FindAllStringSubmatch(text, -1) {
			if _, err := os.Stat(filepath.Join(filepath.Dir(path), link[1])); err != nil {
				t.Errorf("%s: %v", path, err)
			}
		}
	}
}
