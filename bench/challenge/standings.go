package challenge

import (
	"cmp"
	"context"
	"math"
	"slices"
	"time"

	"github.com/peakbench/peakbench/bench"
	"github.com/peakbench/peakbench/results/figure"
	"github.com/peakbench/peakbench/results/table"
)

// A Standing is a card and its rank from 1, or 0 if it lacks a ranked tier.
type Standing struct {
	*Card
	Rank int
}

// Standings scores entries afresh beside the built-in algorithms, and ranks them all.
func (j Judge) Standings(ctx context.Context, entries []*Entry, progress func(stage string, done, total int)) ([]Standing, error) {
	names := bench.BuiltinAlgorithms()
	score := func(i int) (*Card, error) {
		if i >= len(names) {
			return j.Score(ctx, entries[i-len(names)])
		}
		algorithm, err := bench.Harness{}.Algorithm(names[i])
		if err != nil {
			return nil, err
		}
		return j.ScoreAlgorithm(ctx, names[i], algorithm.Source, Ranked())
	}
	cards := make([]*Card, len(names)+len(entries))
	for i := range cards {
		if progress != nil {
			progress("entries", i, len(cards))
		}
		var err error
		if cards[i], err = score(i); err != nil {
			return nil, err
		}
	}
	return rank(cards), nil
}

// rank goes down the cards. Those whose intervals reach that of the best one left
// share its rank, the earlier first.
func rank(cards []*Card) (standings []Standing) {
	cards = slices.Clone(cards)
	slices.SortStableFunc(cards, func(a, b *Card) int { return cmp.Compare(b.Mean().Value, a.Mean().Value) })
	for len(cards) > 0 {
		leader, place, end := cards[0].Mean(), len(standings)+1, 1
		for end < len(cards) && cards[end].Mean().High >= leader.Low {
			end++
		}
		if math.IsNaN(leader.Value) {
			place = 0
		}
		tied := cards[:end]
		slices.SortStableFunc(tied, func(a, b *Card) int { return a.since().Compare(b.since()) })
		for _, card := range tied {
			standings = append(standings, Standing{card, place})
		}
		cards = cards[end:]
	}
	return standings
}

// since puts the built-in algorithms first, and an entry without a date last.
func (c *Card) since() time.Time {
	if c.Submitted.IsZero() && !c.builtin {
		return time.Date(9999, 1, 1, 0, 0, 0, 0, time.UTC)
	}
	return c.Submitted
}

const scaleNote = "Random search scores 0, and the proved ceiling is 1. Brackets hold 95%% intervals. " +
	"The islands came from seed %d; --seed replays them."

// ScoreTable returns a row for each tier of each card, and one for its mean.
func (j Judge) ScoreTable(cards ...*Card) table.Table {
	t := table.Table{Name: "scores", Title: "Scores", Keys: 2, Columns: table.Columns("entry", "tier", "score±", "(seed)")}
	t.Columns[2].Low, t.Columns[2].High, t.Columns[2].Decimals = "low", "high", 3
	t.Note(scaleNote, j.Seed)
	for _, card := range cards {
		for _, tier := range Tiers() {
			if score, ok := card.Scores[tier.Name]; ok {
				t.Add(card.Name, tier.Name, score.Estimate, j.Seed)
			}
		}
		if mean := card.Mean(); !math.IsNaN(mean.Value) {
			t.Add(card.Name, "mean", mean, j.Seed)
			t.Note("The mean is over the four ranked tiers.")
		}
		t.Notes = append(t.Notes, card.Notes...)
	}
	return t
}

// BoardTables returns the ranking, and then its details.
func (j Judge) BoardTables(standings []Standing) []table.Table {
	board := table.Table{
		Name: "board", Title: "The needle challenge", Keys: 2,
		Columns: table.Columns(slices.Concat(
			[]string{"rank", "entry", "author", "score±"}, Names(Ranked()), []string{"(tied)", "(description)", "(method)", "(seed)"})...),
	}
	board.Columns[3].Low, board.Columns[3].High = "low", "high"
	for i := range board.Columns {
		board.Columns[i].Decimals = 3
	}
	board.Note(scaleNote, j.Seed)
	board.Note("The score is the mean of the four tiers. Entries whose intervals overlap share a rank, the earlier first. " +
		"An algorithm that cannot work on every tier has none.")

	var cards []*Card
	for _, s := range standings {
		row := []any{nil, s.Name, s.Author, s.Mean()}
		if s.Rank > 0 {
			row[0] = s.Rank
		}
		for _, tier := range Ranked() {
			var cell any
			if score, ok := s.Scores[tier.Name]; ok {
				cell = score.Value
			}
			row = append(row, cell)
		}
		tied := s.Rank > 0 && slices.ContainsFunc(standings, func(other Standing) bool { return other.Rank == s.Rank && other != s })
		board.Add(append(row, tied, s.Description, s.Method, j.Seed)...)
		cards = append(cards, s.Card)
	}
	scores := j.ScoreTable(cards...)
	scores.Detail = true
	return []table.Table{board, scores}
}

// Curves draws, for the leading entries that beat random search, the share of targets found against the queries.
func Curves(standings []Standing) figure.Figure {
	const shown = 5
	var queries, random, ceiling []float64
	for step := range curveSteps + 1 {
		x := 2 * float64(step) / curveSteps
		queries, random, ceiling = append(queries, x), append(random, -math.Expm1(-x)), append(ceiling, min(x, 1))
	}
	f := figure.Figure{Columns: 2}
	for _, tier := range Ranked() {
		panel := figure.Panel{Title: tier.Name, X: "queries × chance of a random hit", Y: "share of targets found", Series: []figure.Series{
			{Name: "the ceiling", Style: figure.Reference, X: queries, Y: ceiling},
			{Name: "random search", Style: figure.Reference, X: queries, Y: random},
		}}
		for _, s := range standings[:min(shown, len(standings))] {
			if score, ok := s.Scores[tier.Name]; ok && s.Mean().Low > 0.01 {
				panel.Series = append(panel.Series, figure.Series{Name: s.Name, X: queries, Y: score.Curve})
			}
		}
		f.Panels = append(f.Panels, panel)
	}
	return f
}
