package record

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/peakbench/peakbench/internal/words"
)

// This file decides what may leave a study's folder: what the user typed as a name or a
// parameter, and our own words.

// HiddenDefault stands for a default that may be a secret. No study stores the default itself.
const HiddenDefault = "DEFAULT"

// Shareable returns the identity as it may appear outside the study's folder. A command
// may hold a secret, so one that the user has labelled gives way to the word COMMAND,
// and the text of its parameters to the word TEXT, unless a sweep has put that in the label.
func (id Identity) Shareable() Identity {
	id.Code = nil
	if !id.Own {
		return id
	}
	labelled := id.Command != "" && id.Typed != ""
	stored := id.Parameters
	id.Parameters = slices.Clone(stored)
	for i, p := range id.Parameters {
		if p.isTarget() || p.Key == MoveKey && slices.Contains([]any{"swap", "insert", "reverse"}, p.Value) {
			continue
		}
		text, isText := p.Value.(string)
		shown := id.Label
		if !labelled {
			shown = id.AsTyped()
		}
		// Text that the shown name gives away, as in "mode=fast" or "mine-fast", is no secret.
		follows := func(mark string) bool { return strings.Contains(shown, mark+text) }
		if isText && !slices.ContainsFunc([]string{"=", "-", "_"}, follows) {
			id.Parameters[i].Value = "TEXT"
		}
		if _, isText := p.Default.(string); isText {
			id.Parameters[i].Default = HiddenDefault
		}
		if p.AtDefault() && id.Parameters[i].Value == "TEXT" {
			id.Parameters[i].Value = HiddenDefault
		} else if p.AtDefault() {
			id.Parameters[i].Default = p.Value
		}
	}
	switch {
	case labelled:
		id.Command = "COMMAND"
		id.Typed = id.Format(func(p Parameter) bool { return !p.AtDefault() })
		id.ID, id.SeedKey = id.AsTyped(), id.Label
	case !slices.Equal(stored, id.Parameters):
		id.ID = id.Format(func(Parameter) bool { return true })
	}
	return id
}

// Shareable returns the manifest with every identity as it may be shared.
func (m *Manifest) Shareable() *Manifest {
	shared := *m
	shared.Tasks, shared.Algorithms = slices.Clone(m.Tasks), slices.Clone(m.Algorithms)
	for i := range shared.Tasks {
		shared.Tasks[i].Identity, shared.Tasks[i].Space = m.Tasks[i].Shareable(), nil
	}
	for i := range shared.Algorithms {
		shared.Algorithms[i].Identity = m.Algorithms[i].Shareable()
	}
	return &shared
}

// A Failure says why a run or a landscape crashed. It is zero if that did not.
type Failure struct {
	// Error is the whole message, and Stderr the end of an outside program's standard error.
	// Both may hold a secret.
	Error  string `json:"error,omitempty"`
	Stderr string `json:"stderr,omitempty"`
	// Cause is the part of Error that is in our own words. Formats 1 and 2 lack it.
	Cause string `json:"cause,omitempty"`
}

// Crashed reports whether there was a failure.
func (f Failure) Crashed() bool { return f.Error != "" }

// Shareable returns the cause of a failure of some tasks and algorithms.
func (f Failure) Shareable(identities ...Identity) string {
	if f.Cause != "" || f.Error == "" {
		return f.Cause
	}
	// Those formats quote what a program printed, and may name its command.
	cause := regexp.MustCompile(`"(\\.|[^"\\])*"`).ReplaceAllString(f.Error, "…")
	for _, id := range identities {
		if id.Command != "" {
			cause = strings.ReplaceAll(cause, id.Command, id.Shareable().Command)
		}
	}
	return cause
}

// Private returns what Shareable leaves out: the whole message if that says more, and standard error.
func (f Failure) Private() string {
	if f.Shareable() == f.Error {
		return f.Stderr
	}
	return strings.TrimSpace(f.Error + "\n" + f.Stderr)
}

// Caveats returns a sentence for each task or algorithm whose runs may come from several versions,
// after any Selection. They may be shared.
func (m *Manifest) Caveats() (caveats []string) {
	if m.Selection != "" {
		caveats = append(caveats, m.Selection)
	}
	for kind, id := range m.Identities() {
		if id.Accepted > 0 {
			caveats = append(caveats, fmt.Sprintf(
				"The %s %s changed during this study, and --accept-change kept the runs of both versions.", kind, id.Label))
		}
		if id.Code == nil {
			continue
		}
		for _, name := range slices.Sorted(maps.Keys(id.Code.Versions)) {
			if versions := id.Code.Versions[name]; len(versions) > 1 {
				caveats = append(caveats, fmt.Sprintf("The %s %s ran with %s %s.", kind, id.Label, name, words.And(versions)))
			}
		}
	}
	return caveats
}
