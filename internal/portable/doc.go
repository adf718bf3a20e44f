// Package portable has the elementary functions that a run may use.
//
// Package math gives different last bits on different processors, and a long
// simulation magnifies them. These functions use only operations that IEEE 754
// defines exactly. Go may fuse a*b + c, so here and wherever a result depends on
// it, a product is either inside math.FMA or rounded by float64(a*b).
//
// Each function reduces its argument to a short interval, by the method of Cody
// and Waite (1980), and sums a series there. Unless its comment says otherwise,
// its relative error is below 1e-15.
package portable
