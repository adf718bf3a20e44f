package measures

// The classes of landscapes, as records, CSV and JSON give them.
const (
	Flat       = "flat"
	Rugged     = "rugged"
	Correlated = "smooth"
)

// ClassWord returns the word by which readers know a class. Walks show only that neighbours have
// similar fitness. That also holds with plateaus, kinks and many optima, which nobody calls smooth.
func ClassWord(class string) string {
	if class == Correlated {
		return "correlated"
	}
	return class
}

// What a forecast can say, and a study observe, of the GA against random search.
const (
	Beats   = "beats"
	NoGain  = "no gain"
	Unclear = "unclear"
)

// GainMargin is the A12 below which a gain is too small to count: a medium effect, by
// Vargha and Delaney's scale.
const GainMargin = 0.64

// FewestWalksForMoves is how many walks of each move a forecast needs. The autocorrelations of two moves
// may be only 0.02 apart.
const FewestWalksForMoves = 100
