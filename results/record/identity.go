package record

import (
	"cmp"
	"fmt"
	"math"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/peakbench/peakbench/internal/fingerprint"
)

// The Names of the tasks and algorithms that are outside programs.
const (
	ProgramName = "exec"
	PythonName  = "py"
)

// TargetKey is the key of the parameter that every task has.
const TargetKey = "target"

// MoveKey is the key of the parameter that every task on permutations has.
const MoveKey = "move"

// The keys of the parameters that fix a suite's task to one instance, or to a range such as 101..115.
const (
	InstanceKey  = "instance"
	InstancesKey = "instances"
)

// An Identity says exactly which task or algorithm is meant: a name with typed
// parameters. Labels, families, CSV columns and the IDs of exports all come from it.
type Identity struct {
	// Label is what tables show: the user's own label, or else the name as it was typed.
	Label string `json:"label"`
	// Typed is the name as it was typed, if the user gave it a label of their own.
	Typed string `json:"typed,omitempty"`

	Name string `json:"name"`
	// Command is that of an outside program, or the path of a Python file.
	Command string `json:"command,omitempty"`
	// Parameters are all that the name has, in the order of their keys.
	Parameters []Parameter `json:"parameters,omitempty"`

	// ID is the key by which a study's records refer to the identity, and SeedKey
	// the text from which its seeds are derived. A study never changes either.
	ID      string `json:"id"`
	SeedKey string `json:"seed_key"`

	// Revision rises when a change of code changes the results.
	Revision int `json:"revision"`
	// Digest covers what else decides the results, such as bounds or the bytes of a script.
	Digest string `json:"digest,omitempty"`

	// Own marks the user's task or algorithm. Where two have Code, that counts in place of Digest.
	Own  bool              `json:"own,omitempty"`
	Code *fingerprint.Code `json:"code,omitempty"`
	// Accepted counts the changes that the user has called harmless.
	Accepted int `json:"accepted,omitempty"`
}

// A Parameter is one setting of a task or algorithm. Its value and its default are each
// a float64, a bool or a string. The default is nil where it is not known.
type Parameter struct {
	Key     string `json:"key"`
	Value   any    `json:"value"`
	Default any    `json:"default,omitempty"`
}

// Text returns the value in the one form that identifies it.
func (p Parameter) Text() string { return valueText(p.Value) }

// AtDefault reports whether the parameter has its default value.
func (p Parameter) AtDefault() bool { return p.Default != nil && p.Text() == valueText(p.Default) }

func valueText(value any) string {
	if x, ok := value.(float64); ok && x == math.Trunc(x) && math.Abs(x) < 1e15 {
		return strconv.FormatInt(int64(x), 10)
	}
	return fmt.Sprint(value)
}

// WithKeys returns the identity with its parameters in order, and with the ID and the
// SeedKey that it gets in a new study.
//
// The SeedKey leaves out the target, so that runs to different targets agree until the
// first one stops. It also leaves out what is at its default, so that a new parameter
// changes no run, and the folder of a Python file.
func (id Identity) WithKeys() Identity {
	id.Parameters = slices.SortedFunc(slices.Values(id.Parameters), func(a, b Parameter) int {
		return cmp.Compare(a.Key, b.Key)
	})
	id.ID = id.Format(func(Parameter) bool { return true })
	moved := id
	moved.Command = id.commandAnywhere()
	id.SeedKey = moved.Format(func(p Parameter) bool { return !p.AtDefault() && !p.isTarget() })
	return id
}

// WithoutMove returns the identity, with its keys, that the variants of a task on permutations share.
func (id Identity) WithoutMove() Identity {
	id.Parameters = slices.DeleteFunc(slices.Clone(id.Parameters), func(p Parameter) bool { return p.Key == MoveKey })
	return id.WithKeys()
}

// commandAnywhere returns the command, or the name of a Python file without its folder.
func (id Identity) commandAnywhere() string {
	if id.Name == PythonName {
		return path.Base(id.Command)
	}
	return id.Command
}

func (p Parameter) isTarget() bool { return p.Key == TargetKey }

// Format writes the name, any command, and the chosen parameters, with the target last.
func (id Identity) Format(chosen func(Parameter) bool) string {
	var parts, last []string
	if id.Command != "" {
		parts = append(parts, id.Command)
	}
	for _, p := range id.Parameters {
		switch {
		case !chosen(p):
		case p.isTarget():
			last = append(last, p.Key+"="+p.Text())
		default:
			parts = append(parts, p.Key+"="+p.Text())
		}
	}
	if len(parts)+len(last) == 0 {
		return id.Name
	}
	return id.Name + ":" + strings.Join(slices.Concat(parts, last), ",")
}

// Parameter returns the parameter with a key, if there is one.
func (id Identity) Parameter(key string) (Parameter, bool) {
	i := slices.IndexFunc(id.Parameters, func(p Parameter) bool { return p.Key == key })
	if i < 0 {
		return Parameter{}, false
	}
	return id.Parameters[i], true
}

// Same reports whether two identities name the same thing. A Python file that keeps its label may
// have moved to another folder.
func (id Identity) Same(other Identity) bool {
	moved := id.Label == other.Label && id.commandAnywhere() == other.commandAnywhere()
	return id.Name == other.Name && (id.Command == other.Command || moved) && id.Differences(other) == 0
}

// Differences counts the parameters in which two identities differ. One that only one of
// them has, because it was added later, differs unless it is at its default.
func (id Identity) Differences(other Identity) (n int) {
	for _, ours := range id.Parameters {
		theirs, has := other.Parameter(ours.Key)
		if !has && !ours.AtDefault() || has && !ours.same(theirs) {
			n++
		}
	}
	for _, theirs := range other.Parameters {
		if _, has := id.Parameter(theirs.Key); !has && !theirs.AtDefault() {
			n++
		}
	}
	return n
}

func (p Parameter) same(other Parameter) bool {
	hidden := p.Default == HiddenDefault || other.Default == HiddenDefault
	return p.Value == other.Value || p.Text() == other.Text() || hidden && p.AtDefault() && other.AtDefault()
}

// AsTyped returns the text that asks for the identity in a plan, with its label.
func (id Identity) AsTyped() string {
	if id.Typed == "" {
		return id.Label
	}
	return id.Label + "=" + id.Typed
}

// Family names the tasks that are not independent of this one: those with its name, or
// for an outside program those whose commands start with the same two words.
func (id Identity) Family() string {
	switch {
	case id.Command == "":
		return id.Name
	case id.Typed != "":
		return id.Label
	}
	words := strings.Fields(id.Command)
	return id.Name + ":" + strings.Join(words[:min(len(words), 2)], " ")
}
