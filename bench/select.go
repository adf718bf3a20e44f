package bench

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/peakbench/peakbench/internal/lists"
	"github.com/peakbench/peakbench/internal/usage"
	"github.com/peakbench/peakbench/internal/words"
	"github.com/peakbench/peakbench/results/record"
)

// Select returns the part of a study that some names of tasks and algorithms ask for, in their
// order. No names stand for all. Nothing is run.
//
// A name is a label, or the label that a sweep's variants share, or a name with some of its
// parameters, as in "bbob:n=5". NEW=NAME gives a new label.
func Select(study *record.Study, tasks, algorithms []string) (*record.Study, error) {
	if len(tasks)+len(algorithms) == 0 {
		return study, nil
	}
	all := map[string][]record.Identity{}
	for kind, id := range study.Identities() {
		all[kind] = append(all[kind], *id)
	}
	chosen, ids := map[string][]record.Identity{}, map[string][]string{}
	var fewer []string
	for _, asked := range []struct {
		kind  string
		names []string
	}{{record.TaskKind, tasks}, {record.AlgorithmKind, algorithms}} {
		var err error
		if chosen[asked.kind], err = choose(asked.kind, all[asked.kind], asked.names); err != nil {
			return nil, usage.Wrap(err)
		}
		for _, id := range chosen[asked.kind] {
			ids[asked.kind] = append(ids[asked.kind], id.ID)
		}
		if kept, of := len(chosen[asked.kind]), len(all[asked.kind]); kept < of {
			fewer = append(fewer, fmt.Sprintf("%d of the study's %d %ss", kept, of, asked.kind))
		}
	}
	part := study.Only(ids[record.TaskKind], ids[record.AlgorithmKind])
	for kind, id := range part.Identities() {
		*id = chosen[kind][slices.Index(ids[kind], id.ID)]
	}
	if fewer != nil {
		part.Selection = "This is a selection: " + words.And(fewer) + ". Its tests and ranks are of these alone."
	}
	return part, nil
}

// choose returns the identities that some names ask for, each once and with its new label.
func choose(kind string, all []record.Identity, names []string) (chosen []record.Identity, err error) {
	if len(names) == 0 {
		return all, nil
	}
	for _, text := range names {
		matches, err := matching(kind, all, strings.TrimSpace(text))
		if err != nil {
			return nil, err
		}
		for _, id := range matches {
			isIt := func(other record.Identity) bool { return other.ID == id.ID }
			if i := slices.IndexFunc(chosen, isIt); i < 0 {
				chosen = append(chosen, id)
			} else if id.Label != all[slices.IndexFunc(all, isIt)].Label {
				chosen[i] = id // it keeps its place, and takes its new label
			}
		}
	}
	for _, alike := range lists.GroupBy(chosen, func(id record.Identity) string { return id.Label }) {
		if len(alike) > 1 {
			return nil, fmt.Errorf("two %ss would have the label %s; rename one", kind, alike[0].Label)
		}
	}
	return chosen, nil
}

func matching(kind string, all []record.Identity, text string) ([]record.Identity, error) {
	those := func(fits func(record.Identity) bool) []record.Identity {
		return slices.DeleteFunc(slices.Clone(all), func(id record.Identity) bool { return !fits(id) })
	}
	if labelled := those(func(id record.Identity) bool { return id.Label == text }); len(labelled) > 0 {
		return labelled, nil
	}
	n, err := catalogue[any]{kind: kind}.parse(text)
	if err != nil {
		return nil, err
	}
	if n.label != "" {
		return renamed(kind, all, n)
	}
	numbers, err := spelledOut(n.settings, nil)
	if err != nil {
		return nil, err
	}
	for i, s := range numbers { // a range may be a value itself, as that of instances is
		n.settings[i].values = slices.Concat(n.settings[i].values, s.values)
	}
	matches := those(n.describes)
	if len(matches) == 0 {
		var labels []string
		for _, id := range all {
			labels = append(labels, id.Label)
		}
		return nil, fmt.Errorf("the study has no %s %s; choose from %s", kind, text, words.Or(words.Shortened(labels)))
	}
	return matches, nil
}

func renamed(kind string, all []record.Identity, n name) ([]record.Identity, error) {
	matches, err := matching(kind, all, n.text)
	if err != nil {
		return nil, err
	}
	if len(matches) > 1 {
		return nil, fmt.Errorf("%s stands for %d %ss, and only one can be called %s; name one, such as %s",
			n.text, len(matches), kind, n.label, matches[0].Label)
	}
	id := &matches[0]
	id.Label, id.Typed = n.label, cmp.Or(id.Typed, id.Label)
	return matches, nil
}

// describes reports whether an identity has the name's head, and one of the values of each of its settings.
func (n name) describes(id record.Identity) bool {
	if n.isCommand() {
		return n.text == id.Typed
	}
	head := strings.TrimSpace(n.head)
	byFile := n.isPython() && path.Base(n.file()) == path.Base(id.Command)
	byLabel := id.Typed != "" && (id.Label == head || strings.HasPrefix(id.Label, head+"-"))
	if !byFile && !byLabel && !strings.EqualFold(head, id.Name) {
		return false
	}
	for _, s := range n.settings {
		i := slices.IndexFunc(id.Parameters, func(p record.Parameter) bool { return strings.EqualFold(p.Key, s.key) })
		isItsValue := func(text string) bool {
			number, err := strconv.ParseFloat(text, 64)
			return err == nil && id.Parameters[i].Value == number || strings.EqualFold(text, id.Parameters[i].Text())
		}
		if i < 0 || !slices.ContainsFunc(s.values, isItsValue) {
			return false
		}
	}
	return true
}
