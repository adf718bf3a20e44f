package pbo

// A counter is ones or leadingOnes. Each of f4 to f17 is a counter behind one layer
// of the W-model: dummy bits, neutrality, epistasis or ruggedness.
type counter func(y, mask bitString) int

// length is the optimum of a problem that counts up to n.
func length(n int) float64 { return float64(n) }

// plain is f1 and f2: the count over all the bits.
func plain(count counter) problem { return dummy(count, 10) }

// dummy is f4, f5, f11 and f12: the count over so many tenths of the bits.
func dummy(count counter, tenths int) problem {
	counted := func(n int) int { return n * tenths / 10 }
	build := func(n int) formula {
		picked := pick(counted(n), n)
		return func(y bitString) float64 { return float64(count(y, picked)) }
	}
	return problem{build: build, optimum: func(n int) float64 { return float64(counted(n)) }}
}

// neutrality is f6 and f13: the count over the majorities of the whole blocks of 3.
func neutrality(count counter) problem {
	build := func(n int) formula {
		blockStarts := every(3, n)
		majorities := newBitString(n)
		return func(y bitString) float64 {
			for w := range y.words() {
				first, second, third := y[w], y.window(64*w+1), y.window(64*w+2)
				majorities[w] = first&second | first&third | second&third
			}
			return float64(count(majorities, blockStarts))
		}
	}
	return problem{build: build, optimum: func(n int) float64 { return float64(n / 3) }}
}

// epistasis is f7 and f14: the count after mixing each block of 4. A bit becomes the
// block's parity xor the next bit of the block, and the last becomes the parity.
func epistasis(count counter) problem {
	const (
		firstOfBlock   = 0x1111111111111111
		notLastOfBlock = 0x7777777777777777
	)
	build := func(n int) formula {
		all := every(1, n)
		mixed := newBitString(n)
		return func(y bitString) float64 {
			for w, word := range y[:y.words()] {
				parity := (word ^ word>>1 ^ word>>2 ^ word>>3) & firstOfBlock
				next := word >> 1 & notLastOfBlock
				mixed[w] = parity*0b1111 ^ next
			}
			return float64(count(mixed, all))
		}
	}
	return problem{build: build, optimum: length}
}

// ruggedness is f8 to f10 and f15 to f17: a map of the count k, which is highest at k = n only.
func ruggedness(count counter, level func(k, n int) int) problem {
	build := func(n int) formula {
		all := every(1, n)
		values := make([]float64, n+1)
		for k := range values {
			values[k] = float64(level(k, n))
		}
		return func(y bitString) float64 { return values[count(y, all)] }
	}
	return problem{build: build, optimum: func(n int) float64 { return float64(level(n, n)) }}
}

// pairLevels gives each two counts below n one value.
func pairLevels(k, n int) int { return 1 + (k+n%2)/2 }

// swapLevels exchanges the values of each two counts below n.
func swapLevels(k, n int) int {
	switch {
	case k == n:
		return n
	case (n-k)%2 == 0:
		return k + 1
	default:
		return max(k-1, 0)
	}
}

// reverseLevels reverses the values of each five counts below n, and of those left over at the bottom.
func reverseLevels(k, n int) int {
	switch leftOver := n % 5; {
	case k == n:
		return n
	case k < leftOver:
		return leftOver - 1 - k
	default:
		return k + 4 - 2*((k-leftOver)%5)
	}
}
