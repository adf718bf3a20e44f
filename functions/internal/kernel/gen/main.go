// Gen writes the AVX2 and AVX-512 kernels. It is a module of its own, so that the
// users of peakbench do not need avo.
//
// Each kernel is written once, on a machine whose methods emit vector instructions,
// and follows its twin line by line. Offsets and constants come from the twins'
// package, so the two cannot drift apart.
package main

import (
	"log"
	"os"

	"github.com/mmcloughlin/avo/build"
	"golang.org/x/tools/go/packages"
)

func main() {
	if err := os.Chdir(".."); err != nil {
		log.Fatal(err)
	}
	build.Package(".")
	loaded, err := packages.Load(&packages.Config{Mode: packages.LoadSyntax}, ".")
	if err != nil {
		log.Fatal(err)
	}
	twins := &source{scope: loaded[0].Types.Scope(), pool: map[uint64]broadcast{}}
	for _, m := range []*machine{{source: twins, suffix: "AVX2", width: 4}, {source: twins, suffix: "AVX512", width: 8}} {
		m.kernel("extrapolate", m.extrapolate)
		m.kernel("follow", m.follow)
		m.kernel("steer", m.steer)
		m.kernel("move", m.move)
		m.kernel("copiesWindow", m.copiesWindow)
		m.kernel("henonWindow", func() { m.spikersWindow("HenonInputs", "HenonTicks") })
		m.kernel("pendulumWindow", func() { m.spikersWindow("PendulumInputs", "PendulumTicks") })
		m.kernel("multiply", m.multiply)
		m.kernel("relax", m.relax)
	}
	twins.emitPool()
	build.Generate()
}
