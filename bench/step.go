package bench

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"

	"github.com/peakbench/peakbench/functions"
	"github.com/peakbench/peakbench/internal/draw"
	"github.com/peakbench/peakbench/internal/guard"
	"github.com/peakbench/peakbench/internal/lists"
)

// stepFile is the name under which the checksum of a Go task's Step stands among the files of its code. There a
// study that lacks it still resumes.
const stepFile = "Space.Step"

// stepChecksum returns what shows an edit of a space's own Step. It is "" if that panics or does not follow its
// seed, since one that draws from a global generator or iterates over a map would pass for edited.
func stepChecksum(space *functions.Space) string {
	if space.Step == nil {
		return "none"
	}
	const repeats = 10
	first, _ := walkChecksum(space)
	for range repeats {
		if again, err := walkChecksum(space); err != nil || again != first {
			return ""
		}
	}
	return first
}

// walkChecksum is in stored studies, and so never changes. It rounds the reals, whose last bits may depend
// on the processor.
func walkChecksum(space *functions.Space) (_ string, err error) {
	defer guard.Recover(&err)
	const steps = 32
	rng, sum := draw.New(draw.Seed(0, "fingerprint")), sha256.New()
	g := space.Random(rng)
	for range steps {
		space.Step(g, rng)
		rounded := lists.Map(g.Reals, func(x float64) float32 { return float32(x) })
		_ = binary.Write(sum, binary.LittleEndian, []uint64(g.Bits)) // a hash never fails
		_ = binary.Write(sum, binary.LittleEndian, rounded)
	}
	return fmt.Sprintf("%.8x", sum.Sum(nil)), nil
}
