package say

import (
	"fmt"
	"strings"

	"github.com/peakbench/peakbench/internal/lists"
	"github.com/peakbench/peakbench/results/analysis"
	"github.com/peakbench/peakbench/results/record"
)

// Properties returns the names of those that a task's probe found.
func Properties(c *analysis.Contest) []string {
	if c.Landscape == nil || c.Landscape.Probe == nil {
		return nil
	}
	found := lists.Filter(c.Landscape.Probe.Properties, func(p record.Property) bool { return p.Found })
	return lists.Map(found, func(p record.Property) string { return p.Name })
}

// Probes returns what a group's probes found, and the algorithms that they recommend. For several
// tasks it counts the commonest.
func (g Group) Probes() (found, advice string) {
	var properties, recommended []string
	for _, c := range g.Contests {
		advice, _ := c.Advice()
		properties, recommended = append(properties, Properties(c)...), append(recommended, advice.Algorithm)
	}
	return g.summed(properties), g.summed(recommended)
}

// summed lists the texts of one task, or counts the commonest of several tasks'.
func (g Group) summed(texts []string) string {
	const most = 2
	texts = NonEmpty(texts...)
	if g.Only() == nil {
		texts = lists.Map(commonest(texts, most), func(equal []string) string {
			return fmt.Sprintf("%s (%d)", equal[0], len(equal))
		})
	}
	return strings.Join(texts, ", ")
}

// Reason gives that for some advice, and says if the task is unlike those that the rule was tried on.
func Reason(advice analysis.Advice) string { return Joined("; but ", advice.Reason, advice.Untried) }

// Advice says what a task's probes found, what they advise, and whether the study bore that out.
func Advice(c *analysis.Contest) string {
	found := About(strings.Join(Properties(c), ", "), "The probes found: %s.")
	advice, probed := c.Advice()
	switch {
	case !probed:
		return found
	case advice.Algorithm == "":
		return Joined(" ", found, "No advice: "+Reason(advice)+".")
	}
	outcome := "It was not beaten here."
	if advice.Tested == nil {
		outcome = "It was not tested here."
	} else if advice.Better != nil {
		outcome = "It was beaten here by " + listed(Labels(advice.Better)) + "."
	}
	return Joined(" ", found, "Advice: "+advice.Algorithm+" ("+Reason(advice)+").", outcome)
}

// AdviceRecord says how often the advice held.
func AdviceRecord(contests []*analysis.Contest) string {
	var given, tested, held, untried int
	for _, c := range contests {
		advice, _ := c.Advice()
		if advice.Algorithm != "" {
			given++
		}
		if advice.Tested != nil {
			tested++
		}
		if advice.Tested != nil && advice.Better == nil {
			held++
		}
		if advice.Untried != "" {
			untried++
		}
	}
	var sentences []string
	if tested > 0 {
		sentences = append(sentences,
			"The advised algorithm went unbeaten in "+Whole(held)+" of "+Counted(tested, "test")+".")
	}
	if given > tested {
		sentences = append(sentences, "The advice was not tested on "+Counted(given-tested, "task")+".")
	}
	if untried > 0 {
		sentences = append(sentences, "On "+Counted(untried, "task")+" it goes beyond what its rule was tried on.")
	}
	return strings.Join(sentences, " ")
}
