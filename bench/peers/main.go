//go:build unix

// Peers times peakbench beside other programs that do the same work, and checks that
// they get the same fitness. "make peers" builds them and runs it from the module's root.
//
// A peer reads genomes, one a line, as numbers or a string of bits. It repeats its
// work for a second, and prints the nanoseconds of CPU time per evaluation of the
// quickest repeat and then each genome's fitness.
package main

import (
	"flag"
	"fmt"
	"log"
	"math"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"time"

	"github.com/peakbench/peakbench/functions"
	"github.com/peakbench/peakbench/internal/words"
	"github.com/peakbench/peakbench/results/table"
)

// A workload is one piece of work, as we do it and as peers do.
type workload struct {
	name    string
	ours    func() (evaluations int)
	space   *functions.Space
	genomes functions.Batch
	fitness []float64
	peers   []peer
}

// A peer is another program that does a workload.
type peer struct {
	name    string
	command []string
}

func main() {
	var tools tools
	flag.StringVar(&tools.python, "python", "python3", "a Python with jax, deap, pygmo and cma")
	flag.StringVar(&tools.built, "built", "dist/peers", "the folder with the compiled peers")
	rounds := flag.Int("rounds", 5, "turns for each side; the quickest counts")
	names := flag.String("peers", strings.Join(peerNames(), " "), "the peers to run")
	flag.Parse()
	log.SetFlags(0)

	chosen := must(choosePeers(*names))
	t := table.Table{
		Name: "peers", Title: "Nanoseconds of CPU time per evaluation", Keys: 2,
		Columns: []table.Column{
			table.Words("work"), table.Words("peer"), table.Real("theirs"), table.Real("ours"), table.Real("ratio"),
		},
		Notes: []string{"Every peer that evaluates got our fitness to a relative 1e-6."},
	}
	for _, w := range tools.workloads(chosen) {
		for _, p := range w.peers {
			if !slices.Contains(chosen, strings.ToLower(p.name)) {
				continue
			}
			theirs, ours, err := w.timeBoth(p, *rounds)
			if err != nil {
				log.Fatalf("%s, %s: %v; docs/performance.md says what the peers need", w.name, p.name, err)
			}
			t.Add(w.name, p.name, theirs, ours, theirs/ours)
		}
	}
	if err := (table.Printer{}).Print(os.Stdout, t); err != nil {
		log.Fatal(err)
	}
}

// must ends the program at an error.
func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

func peerNames() []string { return []string{"gcc", "jax", "deap", "pygmo", "pagmo", "pycma"} }

// choosePeers reads names that are separated by spaces or commas.
func choosePeers(list string) ([]string, error) {
	names := strings.Fields(strings.ToLower(strings.ReplaceAll(list, ",", " ")))
	for _, name := range names {
		if !slices.Contains(peerNames(), name) {
			return nil, fmt.Errorf("there is no peer %q; choose %s", name, words.Or(peerNames()))
		}
	}
	return names, nil
}

// timeBoth returns the least nanoseconds per evaluation of each side. They take turns,
// so that a busy spell of the machine falls on both sides.
func (w workload) timeBoth(p peer, rounds int) (theirs, ours float64, err error) {
	theirs, ours = math.Inf(1), math.Inf(1)
	for range rounds {
		taken, err := w.timePeer(p)
		if err != nil {
			return 0, 0, err
		}
		theirs = min(theirs, taken)
		for began := time.Now(); time.Since(began) < time.Second; {
			start := cpuTime()
			evaluations := w.ours()
			ours = min(ours, float64(cpuTime()-start)/float64(evaluations))
		}
	}
	return theirs, ours, nil
}

// cpuTime returns what this process has used. Unlike elapsed time, it leaves out the turns of other processes.
func cpuTime() time.Duration {
	var used syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &used) // it fails only on other arguments
	return time.Duration(used.Utime.Nano() + used.Stime.Nano())
}

// timePeer runs a peer once, and checks its fitness.
func (w workload) timePeer(p peer) (float64, error) {
	var input strings.Builder
	for i := range w.genomes.Len() {
		g := w.genomes.At(i)
		fmt.Fprintln(&input, strings.Trim(fmt.Sprint(g.Reals), "[]")+g.Bits.Format(w.space.Bits))
	}
	cmd := exec.Command(p.command[0], p.command[1:]...)
	cmd.Stdin = strings.NewReader(input.String())
	cmd.Stderr = os.Stderr
	output, err := cmd.Output()
	if err != nil {
		return 0, err
	}
	fields := strings.Fields(string(output))
	if len(fields) != 1+len(w.fitness) {
		return 0, fmt.Errorf("it printed %d numbers, not %d", len(fields), 1+len(w.fitness))
	}
	for i, want := range w.fitness {
		got, err := strconv.ParseFloat(fields[1+i], 64)
		agrees := math.Abs(got-want) <= 1e-6*math.Abs(want)
		if err != nil || !agrees {
			return 0, fmt.Errorf("it gives genome %d the fitness %s, but we give %v", i, fields[1+i], want)
		}
	}
	return strconv.ParseFloat(fields[0], 64)
}
