package bench

import (
	"strings"

	"github.com/peakbench/peakbench/functions"
	"github.com/peakbench/peakbench/results/record"
)

// A Description is a task or algorithm that a harness knows by name.
type Description struct {
	Name, Summary string
	Parameters    []ParameterDescription
}

// A ParameterDescription says in words what a parameter takes and means.
type ParameterDescription struct{ Key, Default, Values, Help string }

// Describe returns the tasks and the algorithms that the harness knows.
func (h Harness) Describe() (tasks, algorithms []Description, err error) {
	taskCatalogue, err := h.taskCatalogue()
	if err != nil {
		return nil, nil, err
	}
	algorithmCatalogue, err := h.algorithmCatalogue()
	return taskCatalogue.describe(), algorithmCatalogue.describe(), err
}

func (c catalogue[T]) describe() (all []Description) {
	for _, e := range c.entries {
		d := Description{Name: e.name, Summary: e.summary}
		params, _ := copyWithParameters(e.defaults)
		for _, p := range params {
			usual := p.Text()
			if p.Each != "" {
				usual = p.Each
			}
			d.Parameters = append(d.Parameters, ParameterDescription{p.Key, usual, p.Range(), p.Help})
		}
		all = append(all, d)
	}
	return all
}

// Lookup returns the task that a name refers to, with its default parameters, and sets nothing up.
// It returns nil for an unknown name and for an outside program, which a stored study must never
// be able to start.
func (h Harness) Lookup(text string) functions.Task {
	c, err := h.taskCatalogue()
	if err != nil {
		return nil
	}
	n, err := c.parse(text)
	if err != nil || n.isProgram() || c.index(n.head) < 0 {
		return nil
	}
	return c.entries[c.index(n.head)].defaults
}

// BuiltinAlgorithms returns the names of the built-in algorithms.
func BuiltinAlgorithms() (names []string) {
	for _, e := range builtinAlgorithms() {
		names = append(names, e.name)
	}
	return names
}

// Summarize gives each built-in task of a study its Summary and Scoring, which a stored study does not hold.
func Summarize(m *record.Manifest) {
	summaries := map[string]string{}
	for _, e := range builtinTasks() {
		summaries[e.name] = e.summary
	}
	scoring := map[string]string{
		"henon":    "Fitness is the sum of the forecast's squared errors.",
		"pendulum": "Fitness is up to 1 for each second that the pole stands, and less as it leans or the cart strays.",
		"memory":   "Fitness says how well the cues bring back their patterns, and is 1 for perfect recall.",
	}
	for i := range m.Tasks {
		task := &m.Tasks[i]
		if summary, named := summaries[task.Name]; named && !task.Own && task.Summary == "" { // an imported task has its own
			task.Summary, task.Scoring = ofVariant(summary, task.Identity), scoring[task.Name]
		}
	}
}

// ofVariant rewords the summary of a task whose parameters choose another kind of network.
func ofVariant(summary string, id record.Identity) string {
	if net, _ := id.Parameter("net"); net.Value == "snn" {
		return strings.Replace(summary, "a network", "a spiking net", 1)
	}
	if model, _ := id.Parameter("model"); model.Value == "hopfield" {
		return "a Hopfield net recalls patterns from cues"
	}
	return summary
}
