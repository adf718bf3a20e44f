package bench

import (
	"context"
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"hash"
	"math/bits"
	"time"

	"github.com/peakbench/peakbench/algorithms"
	"github.com/peakbench/peakbench/functions"
	"github.com/peakbench/peakbench/internal/draw"
	"github.com/peakbench/peakbench/results/record"
)

// longestReplay is the most evaluations of a search that a fingerprint covers.
const longestReplay = 1024

// A standIn is a cheap function without noise, with the space, hint and budget of one of a
// study's tasks. An algorithm is watched on it, so that no evaluation of the task is spent.
type standIn struct {
	space  *functions.Space
	hint   functions.Hint
	budget int
}

// standInFor returns that of the first task on which an algorithm works, or the one on which
// the stored study watched it. A built-in algorithm needs none, since its revision tells all.
func (r *resolvedPlan) standInFor(algorithmID string) (first standIn, found bool) {
	if r.algorithms[algorithmID].builtin {
		return first, false
	}
	stored := r.stored.Algorithm(algorithmID)
	for i := range r.Tasks {
		planned := &r.Tasks[i]
		if planned.Unsuited[algorithmID] != "" {
			continue
		}
		task := r.tasks[planned.ID]
		s := standIn{task.space, task.goal.Hint, planned.Budget}
		if stored == nil || stored.Fingerprint.Space == s.digest() {
			return s, true
		}
		if !found {
			first, found = s, true
		}
	}
	return first, found
}

func (s standIn) digest() string {
	definition := fmt.Appendln(nil, s.space.Bits, s.space.Bounds, s.space.Torus, s.hint, s.budget)
	digest := sha256.Sum256(appendVariables(definition, s.space))
	return fmt.Sprintf("%x", digest[:8])
}

// Space implements functions.Task.
func (s standIn) Space() *functions.Space { return s.space }

// Goal implements functions.Task. The target is met once enough has been seen.
func (s standIn) Goal() functions.Goal { return functions.Goal{Target: new(1.0), Hint: s.hint} }

// Instance implements functions.Task.
func (s standIn) Instance(uint64) (functions.Instance, error) { return s.watcher(longestReplay), nil }

func (s standIn) watcher(evaluations int) *watcher {
	return &watcher{standIn: s, centre: s.space.Random(draw.New(0)), limit: evaluations, hash: sha256.New()}
}

// fingerprint watches the start of one search. It is zero if the search crashes.
func (s standIn) fingerprint(ctx context.Context, a *ResolvedAlgorithm, evaluations int) record.AlgorithmFingerprint {
	w := s.watcher(evaluations)
	began := time.Now()
	if _, err := algorithms.RunInstance(ctx, a.Source, s, w, algorithms.Settings{Budget: s.budget}); err != nil {
		return record.AlgorithmFingerprint{}
	}
	if w.seen > 0 {
		a.pace.start.add(w.firstSeen.Sub(began))
		a.pace.evaluation.add(time.Since(w.firstSeen) / time.Duration(w.seen))
	}
	return record.AlgorithmFingerprint{Space: s.digest(), Checksums: w.checksums}
}

// repeatableFingerprint is what two searches have in common, which is nothing for an
// algorithm that ignores its seed.
func (s standIn) repeatableFingerprint(
	ctx context.Context, a *ResolvedAlgorithm, evaluations int,
) record.AlgorithmFingerprint {
	first := s.fingerprint(ctx, a, evaluations)
	if first.Space == "" {
		return first
	}
	return first.Agreed(s.fingerprint(ctx, a, evaluations))
}

// stillSearchesAs reports whether an algorithm still has a fingerprint. It watches about a
// quarter of a run, since the algorithm may be what takes the time.
func (s standIn) stillSearchesAs(ctx context.Context, a *ResolvedAlgorithm, before record.AlgorithmFingerprint) bool {
	evaluations := min(max(s.budget/4, 32), 1<<len(before.Checksums)/2)
	return evaluations == 0 || !before.Differs(s.fingerprint(ctx, a, evaluations)) ||
		!before.Differs(s.repeatableFingerprint(ctx, a, evaluations))
}

// A watcher is the instance of a standIn. It takes checksums of the genomes that it is given.
type watcher struct {
	standIn
	centre      functions.Genome
	seen, limit int
	hash        hash.Hash
	checksums   []string
	firstSeen   time.Time
}

func (w *watcher) Evaluate(genomes functions.Batch, fitness []float64) error {
	for i := range genomes.Len() {
		if w.seen < w.limit {
			w.see(genomes.At(i))
		}
		fitness[i] = w.fitness(genomes.At(i))
	}
	return nil
}

func (w *watcher) see(g functions.Genome) {
	if w.seen == 0 {
		w.firstSeen = time.Now()
	}
	_ = binary.Write(w.hash, binary.LittleEndian, []uint64(g.Bits)) // a hash never fails
	for _, x := range g.Reals {
		// Single precision, since an outside library's last bits depend on the processor.
		_ = binary.Write(w.hash, binary.LittleEndian, float32(x))
	}
	w.seen++
	if bits.OnesCount(uint(w.seen)) == 1 {
		w.checksums = append(w.checksums, fmt.Sprintf("%.4x", w.hash.Sum(nil)))
	}
}

// fitness is that of a bowl, or of a miss on a hit-or-miss task.
func (w *watcher) fitness(g functions.Genome) float64 {
	switch {
	case w.seen == w.limit:
		return *w.Goal().Target
	case w.hint.HitOrMiss():
		return 0
	}
	distance := float64(g.Bits.Distance(w.centre.Bits))
	for i, r := range w.space.Bounds {
		if r.Low < r.High {
			share := (g.Reals[i] - w.centre.Reals[i]) / (r.High - r.Low)
			distance += float64(share * share)
		}
	}
	return -distance
}
