package landscapes

import (
	"encoding/csv"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/peakbench/peakbench/internal/penalty"
	"github.com/peakbench/peakbench/internal/portable"
	"github.com/peakbench/peakbench/internal/stats"
)

const (
	// leastRows is a little more than the 100 that pflacco's level-set features need, which make 10 folds of the
	// best tenth.
	leastRows = 120
	// mostRows keeps the files of a long genome to a few megabytes.
	mostRows = 1000
)

// FillSample draws uniform genomes, with at most some evaluations, until WriteSample has enough for pflacco. It
// changes no measure. It gives up where the space is small, or few genomes have a value.
func (p *Probe) FillSample(evaluations int) error {
	for left := min(evaluations, mostRows); left > 0 && p.err == nil; {
		missing := min(leastRows-len(p.design()), left)
		if missing <= 0 {
			break
		}
		p.drawUniform(missing)
		left -= missing
	}
	return p.err
}

// design returns the distinct uniform samples that have a value. It screens them once more, since
// FillSample may have met the first penalties.
func (p *Probe) design() (samples []Sample) {
	uniform := p.rankedUniform()
	screen := penalty.NewScreen(penalty.HigherIsBetter, slices.Collect(slices.Chunk(p.values(uniform), 1))...)
	columns := p.geneColumns()
	taken := map[string]bool{}
	for _, s := range p.Samples {
		if s.Test != uniformTest || !p.haveValues(s.Fitness) || !screen.HasValue(s.Fitness) || len(samples) == mostRows {
			continue
		}
		if key := strings.Join(csvRow(columns, s), ","); !taken[key] {
			taken[key] = true
			samples = append(samples, s)
		}
	}
	return samples
}

// WriteSample writes up to 1000 uniform genomes that have a value, as CSV: a column for each gene that
// is not fixed, and the fitness last. Every cell is a finite number and no genome repeats, as libraries
// of landscape features such as pflacco require. Each fitness is written as report returns it.
func (p *Probe) WriteSample(w io.Writer, report func(fitness float64) float64) error {
	return writeCSV(w, append(p.geneColumns(), fitnessColumn(report)), p.design())
}

// WriteSamples is WriteSample for all that the quick probe evaluated, with a further column that
// names the test. The fitness of a failed evaluation is empty.
func (p *Probe) WriteSamples(w io.Writer, report func(fitness float64) float64) error {
	test := csvColumn{"test", func(s Sample) string { return s.Test }}
	return writeCSV(w, append(p.geneColumns(), fitnessColumn(report), test), p.Samples[:p.quickSamples])
}

// A csvColumn has a cell for each sample.
type csvColumn struct {
	name string
	cell func(Sample) string
}

func writeCSV(w io.Writer, columns []csvColumn, samples []Sample) error {
	rows := make([][]string, 1) // the header
	for _, c := range columns {
		rows[0] = append(rows[0], c.name)
	}
	for _, s := range samples {
		rows = append(rows, csvRow(columns, s))
	}
	return csv.NewWriter(w).WriteAll(rows)
}

func csvRow(columns []csvColumn, s Sample) (cells []string) {
	for _, c := range columns {
		cells = append(cells, c.cell(s))
	}
	return cells
}

func fitnessColumn(report func(float64) float64) csvColumn {
	return csvColumn{"fitness", func(s Sample) string {
		if !stats.IsFinite(s.Fitness) {
			return ""
		}
		return numberCell(report(s.Fitness))
	}}
}

// geneColumns has the real genes on the scale that is searched, and then the bits. A choice has no order, so it
// has a column of 0 and 1 for each value. The prefixes keep a spreadsheet from running a name.
func (p *Probe) geneColumns() (columns []csvColumn) {
	add := func(name string, cell func(Sample) string) { columns = append(columns, csvColumn{name, cell}) }
	for _, gene := range p.free {
		v := p.space.Variable(gene)
		number := func(s Sample) float64 { return v.Number(s.Genome.Reals[gene]) }
		switch {
		case p.space.Variables == nil:
			add("x"+strconv.Itoa(gene), func(s Sample) string { return numberCell(s.Genome.Reals[gene]) })
		case v.Log:
			add("log_"+v.Name, func(s Sample) string { return numberCell(portable.Log(number(s))) })
		case v.Choices == nil:
			add("x_"+v.Name, func(s Sample) string { return numberCell(number(s)) })
		default:
			for i, choice := range v.Choices {
				add(fmt.Sprintf("is_%s_%v", v.Name, choice), func(s Sample) string { return flagCell(int(number(s)) == i) })
			}
		}
	}
	for bit := range p.space.Bits {
		add("b"+strconv.Itoa(bit), func(s Sample) string { return flagCell(s.Genome.Bits.Has(bit)) })
	}
	return columns
}

func numberCell(x float64) string { return strconv.FormatFloat(x, 'g', -1, 64) }

func flagCell(holds bool) string {
	if holds {
		return "1"
	}
	return "0"
}
