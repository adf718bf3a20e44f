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
