package reproduce

import (
	"cmp"
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/peakbench/peakbench/algorithms"
	"github.com/peakbench/peakbench/bench/papers/internal/experiment"
	"github.com/peakbench/peakbench/functions"
	"github.com/peakbench/peakbench/functions/memory"
	"github.com/peakbench/peakbench/internal/draw"
	"github.com/peakbench/peakbench/internal/portable"
	"github.com/peakbench/peakbench/results/table"
)

// A peakSearch looks for weights of the small CA3 that recall every pattern from some cues for each.
type peakSearch struct {
	name, caption string
	cues          int
	find          func(ctx context.Context, task memory.Memory, seed uint64, rng *rand.Rand) (functions.Bits, error)
}

// peaks asks Imada's question: whether the memories that search finds lie on Hebb's island.
func (x *imadaExperiments) peaks(ctx context.Context) error {
	t := table.Table{
		Name: "peaks", Title: "Memories of the small CA3 beside Hebb's", Keys: 2, Captions: map[string]string{},
		Columns: []table.Column{
			table.Words("search"), table.Count("run"), table.Flag("perfect"), table.Real("test"),
			table.Count("hebb_links"), table.Count("kept"), table.Count("distance"), table.Flag("level_path"),
		},
		Notes: []string{"perfect is exact recall from every training cue. The answer has kept some of Hebb's links, " +
			"and differs from Hebb's weights in distance links. level_path says whether single flips were found " +
			"that lead there with perfect recall all the way. It has a dash unless both ends are perfect."},
	}
	for _, search := range []peakSearch{
		{"evolved", "the GA from random weights, with score=graded and 5 cues for each pattern.", 5, evolveMemory},
		{"repaired", "Metropolis from Hebb's weights, of which one link is forbidden, with 20 cues.", 20, repairMemory},
	} {
		t.Captions[search.name] = search.caption
		rows := make([][]any, x.fewRuns())
		err := x.Repeat(ctx, search.name+" memories", len(rows), func(ctx context.Context, run int) (err error) {
			rows[run], err = search.row(ctx, draw.Seed(x.Seed, "peaks", search.name, run), run+1)
			return err
		})
		if err != nil {
			return err
		}
		t.Rows = append(t.Rows, rows...)
	}
	x.Tables = append(x.Tables, t)
	return nil
}

// row searches the instance with a seed, and compares the answer with Hebb's weights.
func (s peakSearch) row(ctx context.Context, seed uint64, run int) ([]any, error) {
	task, rng := experiment.Memory("ca3", "small"), draw.New(draw.Seed(seed, "search"))
	task.Cues = s.cues
	answer, err := s.find(ctx, task, seed, rng)
	if err != nil {
		return nil, err
	}
	instance, hebbian, err := experiment.Hebbian(task, seed)
	if err != nil {
		return nil, err
	}
	test, err := instance.(functions.Tester).Test(functions.Genome{Bits: answer})
	if err != nil {
		return nil, err
	}

	hebb, genes := hebbian.At(0).Bits, task.Space().Genes()
	wanted, found := links(hebb, genes), links(answer, genes)
	missing := slices.DeleteFunc(slices.Clone(wanted), answer.Has)
	different := slices.Concat(missing, slices.DeleteFunc(found, hebb.Has))
	recall := scorer(task, instance, &err)
	perfect := func(weights functions.Bits) bool { return recall(weights) == 1 }
	var path any
	if perfect(answer) && perfect(hebb) {
		path = hasLevelPath(answer, different, perfect, rng)
	}
	return []any{s.name, run, perfect(answer), test, len(wanted), len(wanted) - len(missing), len(different), path}, err
}

// scorer returns an instance's fitness as a plain function, which keeps its first error.
func scorer(task memory.Memory, instance functions.Instance, err *error) func(functions.Bits) float64 {
	batch, fitness := task.Space().NewBatch(1), make([]float64, 1)
	return func(weights functions.Bits) float64 {
		if *err == nil {
			copy(batch.At(0).Bits, weights)
			*err = instance.Evaluate(batch, fitness)
		}
		return fitness[0]
	}
}

// links returns the genes that are set, but for a cell's link to itself, which has no effect.
func links(weights functions.Bits, genes int) (present []int) {
	cells := int(math.Sqrt(float64(genes)))
	for gene := range genes {
		if weights.Has(gene) && gene%(cells+1) != 0 {
			present = append(present, gene)
		}
	}
	return present
}

// hasLevelPath looks for an order in which to flip some genes so that every step is perfect. It is
// greedy, so to find none proves nothing.
func hasLevelPath(start functions.Bits, genes []int, perfect func(functions.Bits) bool, rng *rand.Rand) bool {
	const attempts = 20
	for range attempts {
		weights, left := slices.Clone(start), slices.Clone(genes)
		rng.Shuffle(len(left), func(i, j int) { left[i], left[j] = left[j], left[i] })
		flipIfLevel := func(gene int) bool {
			weights.Flip(gene)
			level := perfect(weights)
			if !level {
				weights.Flip(gene)
			}
			return level
		}
		for before := math.MaxInt; len(left) < before; {
			before = len(left)
			left = slices.DeleteFunc(left, flipIfLevel)
		}
		if len(left) == 0 {
			return true
		}
	}
	return false
}

func evolveMemory(ctx context.Context, task memory.Memory, seed uint64, rng *rand.Rand) (functions.Bits, error) {
	task.Score = "graded"
	settings := algorithms.Settings{Budget: 50_000, InstanceSeed: seed, SearchSeed: rng.Uint64()}
	outcome, err := algorithms.Run(ctx, algorithms.NewGA(), task, settings)
	return outcome.Best.Bits, err
}

// repairMemory forbids one of Hebb's links, which loses a pattern, and runs the Metropolis algorithm
// until recall is perfect again. Whatever it then has breaks Hebb's rule.
func repairMemory(ctx context.Context, task memory.Memory, seed uint64, rng *rand.Rand) (functions.Bits, error) {
	const budget, temperature = 100_000, 0.002
	instance, err := task.InstanceWith(seed, nearRecall)
	if err != nil {
		return nil, err
	}
	hebbian, err := task.Hebbian(seed)
	if err != nil {
		return nil, err
	}
	weights, genes := hebbian.At(0).Bits, task.Space().Genes()
	present := links(weights, genes)
	forbidden := present[rng.IntN(len(present))]
	weights.Flip(forbidden)

	score := scorer(task, instance, &err)
	fitness := score(weights)
	for evaluations := 1; evaluations < budget && fitness < 1 && ctx.Err() == nil; evaluations++ {
		next := rewired(weights, genes, rng)
		if next.Has(forbidden) {
			next.Flip(forbidden)
		}
		if f := score(next); rng.Float64() < portable.Exp((f-fitness)/temperature) {
			weights, fitness = next, f
		}
	}
	return weights, cmp.Or(err, context.Cause(ctx))
}

// rewired flips one to three genes, and sets up to three more. Links are rare, so half of the flips aim at one.
func rewired(weights functions.Bits, genes int, rng *rand.Rand) functions.Bits {
	next, present := slices.Clone(weights), links(weights, genes)
	for range 1 + rng.IntN(3) {
		if len(present) > 0 && rng.IntN(2) == 0 {
			next.Flip(present[rng.IntN(len(present))])
		} else {
			next.Flip(rng.IntN(genes))
		}
	}
	for range rng.IntN(4) {
		if gene := rng.IntN(genes); !next.Has(gene) {
			next.Flip(gene)
		}
	}
	return next
}

// nearRecall is 1 for exact recall, and otherwise says how near the final rates are to it. Unlike
// score=graded it lets cells outside the pattern be active below the threshold, where they can stand in for a link.
func nearRecall(pattern []bool, rates []float64) float64 {
	const threshold, nearly = 50, 0.9
	sum, active := 0.0, 0.0
	for i, inside := range pattern {
		level := rates[i] / threshold
		switch {
		case inside && level >= 1:
			sum++
		case inside:
			sum += float64(nearly * level)
		case level >= 1:
			sum -= level - nearly
		}
		if inside {
			active++
		}
	}
	return sum / active
}
