package bench

import (
	"context"
	"fmt"
	"slices"

	"github.com/peakbench/peakbench/internal/store"
	"github.com/peakbench/peakbench/internal/usage"
	"github.com/peakbench/peakbench/results/record"
)

func (h Harness) resolveTasks(ctx context.Context, asked []string, stored *record.Manifest) ([]*ResolvedTask, error) {
	c, err := h.taskCatalogue()
	if err != nil {
		return nil, err
	}
	if len(asked)+len(stored.Tasks) == 0 {
		asked = defaultTasks()
	}
	return resolveAll(ctx, c, h.resolveTask, stored, asked)
}

func (h Harness) resolveAlgorithms(
	ctx context.Context, plan Plan, stored *record.Manifest,
) ([]*ResolvedAlgorithm, error) {
	c, err := h.algorithmCatalogue()
	if err != nil {
		return nil, err
	}
	asked := plan.Algorithms
	if len(asked)+len(stored.Algorithms) == 0 {
		asked = defaultAlgorithms()
	}
	if plan.optimization != nil {
		return resolveAll(ctx, c, h.resolveAlgorithm, stored, asked)
	}
	all, err := resolveAll(ctx, c, h.resolveAlgorithm, stored, asked, baseline)
	if err == nil && !slices.ContainsFunc(all, func(a *ResolvedAlgorithm) bool { return a.Name == baseline }) {
		return nil, usage.Errorf("the label %s belongs to random search, which is in every study; choose another", baseline)
	}
	return all, err
}

// A resolver makes a *ResolvedTask or a *ResolvedAlgorithm of a name with single values.
type resolver[T, R any] func(context.Context, catalogue[T], name) (R, error)

// resolveOne resolves a text that must stand for one name.
func resolveOne[T, R any](ctx context.Context, c catalogue[T], resolve resolver[T, R], text string) (none R, _ error) {
	names, err := c.expand(text)
	if err != nil {
		return none, usage.Wrap(err)
	}
	if len(names) > 1 {
		return none, usage.Errorf("%s stands for %d %ss; name one, such as %s", text, len(names), c.kind, names[0].text)
	}
	return resolve(ctx, c, names[0])
}

// resolveAll resolves the names that a plan asks for, then those of the stored study, and then any others that
// it implies. Each comes once, with the keys that it has in the stored study.
func resolveAll[T any, R interface{ identity() *record.Identity }](
	ctx context.Context, c catalogue[T], resolve resolver[T, R],
	study *record.Manifest, asked []string, implied ...string,
) (all []R, err error) {
	var stored, taken []record.Identity
	var storedNames []string
	for kind, id := range study.Identities() {
		if kind == c.kind {
			stored = append(stored, *id)
			storedNames = append(storedNames, id.AsTyped())
		}
	}
	names, err := c.expandAll(asked, slices.Concat(storedNames, implied))
	if err != nil {
		return nil, usage.Wrap(err)
	}
	for _, n := range names {
		label, _ := n.labels()
		// A stored name is not set up again if it has been asked for, perhaps with a file that has moved.
		i := slices.Index(storedNames, n.from)
		isAskedFor := func(id record.Identity) bool { return id.Label == label || i >= 0 && id.Same(stored[i]) }
		if n.implied && slices.ContainsFunc(taken, isAskedFor) {
			continue
		}
		resolved, err := resolve(ctx, c, n)
		if err != nil {
			return nil, err
		}
		id := resolved.identity()
		switch i := store.Find(taken, *id); {
		case i >= 0 && n.implied:
			continue
		case i >= 0 && taken[i].Same(*id):
			return nil, usage.Errorf("%ss %s and %s are the same; remove one", c.kind, taken[i].Label, id.Label)
		case i >= 0:
			return nil, usage.Errorf("two %ss have the label %s; change one", c.kind, id.Label)
		}
		if i := slices.IndexFunc(stored, id.Same); i >= 0 {
			id.ID, id.SeedKey, id.Accepted = stored[i].ID, stored[i].SeedKey, stored[i].Accepted
		}
		taken = append(taken, *id)
		all = append(all, resolved)
	}
	return all, nil
}

func (t *ResolvedTask) identity() *record.Identity      { return &t.Identity }
func (a *ResolvedAlgorithm) identity() *record.Identity { return &a.Identity }

// expandAll returns what a plan asks for, and then what it implies. A folder may come from
// anyone, so a program that is only implied is never run.
func (c catalogue[T]) expandAll(asked, implied []string) (all []name, err error) {
	for i, text := range slices.Concat(asked, implied) {
		names, err := c.expand(text)
		if err != nil {
			return nil, err
		}
		for _, n := range names {
			n.from, n.implied = text, i >= len(asked)
			if !n.implied || !n.isProgram() {
				all = append(all, n)
			}
		}
		if i < len(asked) && len(all) > mostCombinations+1 {
			return nil, fmt.Errorf("a study is limited to %d %ss; split it", mostCombinations, c.kind)
		}
	}
	return all, nil
}
