// Package predict puts predictions about search to the test: the claims of the sources, and the
// hope that a landscape's measures foretell how search will fare on it.
//
// Every verdict is computed from the runs. A refuted claim is a result.
package predict

import (
	"context"
	"slices"

	"github.com/peakbench/peakbench/bench"
	"github.com/peakbench/peakbench/internal/usage"
	"github.com/peakbench/peakbench/internal/words"
	"github.com/peakbench/peakbench/results/figure"
	"github.com/peakbench/peakbench/results/page"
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
func Run(ctx context.Context, h bench.Harness, plan bench.Plan, ids ...string) (page.Findings, error) {
	for _, id := range ids {
		if !slices.Contains(Claims(), id) {
			return page.Findings{}, usage.Errorf("there is no claim %q; choose %s", id, words.Or(Claims()))
		}
	}
	s, err := newStudies(ctx, h, plan)
	if err != nil {
		return page.Findings{}, err
	}
	verdicts := newClaimTable()
	for _, c := range claims() {
		if len(ids) > 0 && !slices.Contains(ids, c.id) {
			continue
		}
		cases, err := c.test(s)
		if err != nil {
			return page.Findings{}, err
		}
		c.addTo(&verdicts, cases)
	}

	findings := page.Findings{Figures: map[string]figure.Figure{}}
	if p := s.panel; p != nil {
		findings.Tables = append(findings.Tables, p.forecastTable(), p.accuracyTable(), p.correlationTable())
		findings.Figures["measures"] = p.scatter()
	}
	findings.Tables = append(findings.Tables, verdicts)
	return findings, nil
}
