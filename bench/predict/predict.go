// Package predict puts predictions about search to the test: the claims of the sources,
// and the hope that a landscape's measures foretell how search will fare on it.
//
// Every verdict is computed from the runs. A refuted claim is a result.
package predict

import (
	"context"
	"fmt"
	"slices"

	"github.com/peakbench/peakbench/bench"
	"github.com/peakbench/peakbench/internal/words"
	"github.com/peakbench/peakbench/results"
	"github.com/peakbench/peakbench/results/figure"
)

// Claims returns the IDs of the claims.
func Claims() (ids []string) {
	for _, c := range claims() {
		ids = append(ids, c.id)
	}
	return ids
}

// Run tests the claims with the given IDs, or with none all of them.
//
// The plan gives the seed of every experiment, and the panel of tasks across which the
// measures are judged. Without tasks that is our own panel. The studies are kept in
// folders under the harness's.
func Run(ctx context.Context, h bench.Harness, plan bench.Plan, ids ...string) (results.Findings, error) {
	for _, id := range ids {
		if !slices.Contains(Claims(), id) {
			return results.Findings{}, bench.Refuse(fmt.Errorf("there is no claim %q; choose %s", id, words.Or(Claims())))
		}
	}
	l, err := newLab(ctx, h, plan)
	if err != nil {
		return results.Findings{}, err
	}
	var tested []testedClaim
	for _, c := range claims() {
		if len(ids) > 0 && !slices.Contains(ids, c.id) {
			continue
		}
		cases, err := c.test(l)
		if err != nil {
			return results.Findings{}, err
		}
		tested = append(tested, testedClaim{c, cases})
	}

	findings := results.Findings{Figures: map[string]figure.Figure{}}
	if p := l.panel; p != nil {
		findings.Tables = append(findings.Tables, p.configurations(), p.accuracy(), p.correlations(), p.choices())
		findings.Figures["measures"] = p.scatter()
	}
	findings.Tables = append(findings.Tables, claimTable(tested))
	return findings, nil
}
