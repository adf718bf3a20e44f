package predict

import (
	"fmt"
	"strings"

	"github.com/peakbench/peakbench/internal/measures"
	"github.com/peakbench/peakbench/results/table"
)

// A claim is a prediction, and the experiment that tests it.
type claim struct {
	id     string
	source source
	// text is the claim in words, and effect what the test measures.
	text, effect string
	test         func(*studies) ([]evidence, error)
}

// A source starts with its kind. Only what is stated is an author's claim.
type source string

const (
	ventresca source = "stated by Ventresca and Ombuki"
	imada     source = "stated by Imada"
	hinton    source = "stated by Hinton and Nowlan"
	question  source = "asked by Imada"
	ours      source = "ours"
)

func (s source) kind() string { return strings.Fields(string(s))[0] }

func claims() []claim {
	const rho = "the rank correlation across the panel's tasks"
	const rival = "A12 against the closest other move"
	return []claim{{
		"ctrnn-smoother", ventresca, "The CTRNN has the smoother landscape",
		"its r(1) less the SNN's", ctrnnSmoother,
	}, {
		"adaptive-flatter", ventresca, "Adaptive Henon landscapes have under half the information content of fixed ones",
		"the ratio", adaptiveFlatter,
	}, {
		"ctrnn-better-henon", ventresca, "Search reaches a lower Henon error with the CTRNN",
		"A12 against the SNN", easier("henon",
			rivals{"", "henon", "henon:net=snn"},
			rivals{", mode=map", "henon:mode=map", "henon:net=snn,mode=map"},
			rivals{", code=timing", "henon:mode=map", "henon:net=snn,mode=map,code=timing"}),
	}, {
		"snn-easier-pendulum", ventresca, "The 60 s pendulum is easier with the SNN",
		"A12 against the CTRNN", easier("pendulum", rivals{"", "pendulum:net=snn,seconds=60", "pendulum:seconds=60"}),
	}, {
		"correlation-predicts", ventresca, "The GA's speed-up rises with the correlation length",
		rho, predicts(measures.CorrelationLength),
	}, {
		"basins-predict", ventresca, "The GA's speed-up rises with the density-basin information",
		rho, predicts(measures.DensityBasin),
	}, {
		"move-predicts", ours, "Local search does best with the move whose walks have the highest autocorrelation",
		rival, movePredicts("climb", "anneal"),
	}, {
		"move-predicts-ga", ours, "The GA does best with the move whose walks have the highest autocorrelation",
		rival, movePredicts("ga"),
	}, {
		"hebbian-island", imada, "The Hebbian peak of the full CA3 is a flat island in a lake",
		"the mean fitness", hebbianIsland,
	}, {
		"ga-blind-on-needle", ours, "The GA gains nothing on a hit-or-miss task",
		"A12 against random search", gaBlind,
	}, {
		"learning-guides-evolution", hinton, "Learning drives out wrong alleles",
		"their share at generation 50, with learning less without", learningGuides,
	}, {
		"learning-finds-sooner", ours, "Learning finds the needle in fewer queries than random search",
		"the speed-up", learningFindsSooner,
	}, {
		"immune-finds-needle", question, "An artificial immune system beats chance at finding a needle",
		"its score in the challenge", immuneFindsNeedle,
	}}
}

func newClaimTable() table.Table {
	return table.Table{
		Name: "claims", Title: "The claims", Keys: 2, Captions: map[string]string{},
		Columns: []table.Column{
			table.Words("id"), table.Words("case"), table.Interval("effect"), table.Words("claimed"), table.Real("p"),
			table.Words("verdict"), table.Words("source").AsDetail(true), table.Words("claim").AsDetail(true),
			table.Words("effect_is").AsDetail(true),
		},
		Notes: []string{"A case is supported or refuted if its 95% interval lies wholly on one side of the threshold, " +
			"and its p, with Holm's correction over the claim's cases, is at most 0.05."},
	}
}

// addTo adds a claim's caption, and a row with the verdict on each of its cases.
func (c claim) addTo(t *table.Table, cases []evidence) {
	t.Captions[c.id] = fmt.Sprintf("%s (%s). The effect is %s.", c.text, c.source, c.effect)
	verdicts := map[string]bool{}
	for _, e := range corrected(cases) {
		verdicts[e.verdict()] = true
		claimed := fmt.Sprint(e.side, " ", e.threshold)
		t.Add(c.id, e.name, e.effect, claimed, e.p, e.verdict(), c.source.kind(), c.text, c.effect)
	}
	if len(verdicts) > 1 {
		t.Captions[c.id] += " The verdict depends on the case."
	}
}
