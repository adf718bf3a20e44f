package pbo

// modulus is that of Park and Miller's generator. Every draw is a whole number over it.
const modulus = 1<<31 - 1

// draws fills out with the first numbers, from 1 to modulus-1, of IOHexperimenter's
// stream for a seed. It looks like COCO's, but refills its shuffle table from the last
// draw and so soon repeats itself. It is fit only for making these problems.
func draws(out []int64, seed int) {
	next := func(state int64) int64 { return 16807 * state % modulus }
	last := int64(seed)
	for range 8 {
		last = next(last)
	}
	var table [32]int64
	for j := len(table) - 1; j >= 0; j-- {
		last = next(last)
		table[j] = last
	}
	for k := range out {
		j := last / 67108865 // 2²⁶ + 1, which leaves a place in the table
		last, table[j] = table[j], next(last)
		out[k] = last
	}
}

// share returns a draw as a number in (0,1).
func share(draw int64) float64 { return float64(draw) / modulus }

// uniform returns the first m draws for a seed, as numbers in (0,1).
func uniform(m, seed int) []float64 {
	whole := make([]int64, m)
	draws(whole, seed)
	v := make([]float64, m)
	for k, draw := range whole {
		v[k] = share(draw)
	}
	return v
}

// index returns the one of 0..n-1 that a number in (0,1) picks.
func index(v float64, n int) int { return int(v * float64(n)) }

// permutation returns IOHexperimenter's shuffle of 0..len(v)-1. Every exchange is
// with place 0, so most entries stay where they were.
func permutation(v []float64) []int {
	p := identity(len(v))
	for i := range v {
		j := index(v[i], len(v))
		p[0], p[j] = p[j], p[0]
	}
	return p
}

// pick returns the mask of the m bits out of n that count in a problem with dummy bits.
func pick(m, n int) bitString {
	p := identity(n)
	for i, v := range uniform(m, 10_000) {
		j := index(v, n)
		p[i], p[j] = p[j], p[i]
	}
	mask := newBitString(n)
	for _, i := range p[:m] {
		mask.flip(i)
	}
	return mask
}

// identity returns 0..n-1.
func identity(n int) []int {
	p := make([]int, n)
	for i := range p {
		p[i] = i
	}
	return p
}
