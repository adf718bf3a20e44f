package exchange

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"strconv"
	"strings"

	"github.com/peakbench/peakbench/internal/textfile"
	"github.com/peakbench/peakbench/results/analysis"
	"github.com/peakbench/peakbench/results/record"
)

const (
	// cocoPrecision is the last of COCO's targets.
	cocoPrecision = 1e-8
	// cocoNoFitness stands for the precision of a run that has none. On an infinite one,
	// cocopp would never end.
	cocoNoFitness = 1e100
	// cocoHeader begins a run. IOHanalyzer knows the format by its first words.
	cocoHeader = "% f evaluations | g evaluations | best noise-free fitness - Fopt | precision | best precision\n"
)

// SaveCOCO writes the runs on bbob as cocopp reads them, with a folder for each algorithm,
// into a folder that is new or empty. It returns what it left out.
func SaveCOCO(dir string, study *record.Study) ([]record.Omission, error) {
	functions, omissions, err := functionsOf(study, unfitForCOCO)
	if err != nil {
		return nil, err
	}
	return omissions, saveFolder(dir, func(d draft) error {
		folders := names{}
		for a, algorithm := range study.Algorithms {
			// cocopp names an algorithm after its folder.
			folder := folders.claim("%s-%d", cmp.Or(textfile.Slug(algorithm.Label), "algorithm"))
			for _, f := range functions {
				if err := f.writeCOCO(d, folder, a, algorithm.Shareable()); err != nil {
					return err
				}
			}
		}
		return nil
	})
}

func unfitForCOCO(c *analysis.Contest) string {
	stoppedEarly := func(run *record.Run) bool {
		best, _ := run.Best()
		return run.Solved && best > cocoPrecision
	}
	switch {
	case c.Task.Function == nil || c.Task.Name != bbob || c.Task.Own:
		return "COCO's format is for the suite bbob"
	case anyRun(c, stoppedEarly):
		return fmt.Sprintf("runs stopped at the target %v, and cocopp would count them as failures on every target "+
			"from there to %v", *c.Task.Target, cocoPrecision)
	}
	return ""
}

func (f *function) writeCOCO(d draft, folder string, algorithm int, id record.Identity) error {
	var index []byte
	for _, s := range f.scenarios {
		histories := s.histories(algorithm)
		if len(histories) == 0 {
			continue
		}
		stem := fmt.Sprintf("data_f%d/bbobexp_f%d_DIM%d", f.number, f.number, s.dimension())
		index = fmt.Appendf(index, "suite = 'bbob', funcId = %d, DIM = %d, Precision = %.3e, algId = %s, "+
			"logger = 'bbob', data_format = 'bbob-new2'\n%% peakbench %s\n%s.dat",
			f.number, s.dimension(), cocoPrecision, pythonLiteral(id.Label), pythonLiteral(id.ID), stem)
		var data []byte
		for _, h := range histories {
			data = append(data, cocoHeader...)
			precision := 0.0
			for _, row := range h.rows(cocoNoFitness) {
				precision = min(row[1], cocoNoFitness)
				// Every digit is kept, or rounding could carry a run past a target.
				data = fmt.Appendf(data, "%d 0 %[2]s %[2]s %[2]s\n", int(row[0]), strconv.FormatFloat(precision, 'e', -1, 64))
			}
			index = fmt.Appendf(index, ", %d:%d|%.1e", h.instance, h.evaluations, precision)
		}
		index = append(index, '\n')
		// Every improvement serves both as a target reached and as the best at an evaluation.
		stem = path.Join(folder, stem)
		if err := errors.Join(d.write(stem+".dat", data), d.write(stem+".tdat", data)); err != nil {
			return err
		}
	}
	if index == nil {
		return nil
	}
	return d.write(path.Join(folder, fmt.Sprintf("bbobexp_f%d.info", f.number)), index)
}

// pythonLiteral quotes a text in ASCII. No quote stands inside, even after a backslash,
// because readers find the end with a pattern. Nor does the word by which cocopp knows the
// files of its suite with two objectives.
func pythonLiteral(text string) string {
	quoted := strconv.QuoteToASCII(text)
	escape := strings.NewReplacer(`\\`, `\\`, `\"`, `\x22`, `'`, `\x27`, "indicator", `\x69ndicator`)
	return "'" + escape.Replace(quoted[1:len(quoted)-1]) + "'"
}

// names holds those that are in use.
type names map[string]bool

// claim takes the first of some names that is free, or else numbers the last with a format.
func (taken names) claim(numbered string, choices ...string) string {
	name := choices[0]
	for i := 1; taken[name]; i++ {
		if i < len(choices) {
			name = choices[i]
		} else {
			name = fmt.Sprintf(numbered, choices[len(choices)-1], i-len(choices)+2)
		}
	}
	taken[name] = true
	return name
}
