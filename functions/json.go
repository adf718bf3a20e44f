package functions

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"
)

// Format writes the first n bits as a string of 0 and 1.
func (b Bits) Format(n int) string {
	text := make([]byte, n)
	for i := range text {
		text[i] = '0' + byte(b[i>>6]>>(i&63)&1)
	}
	return string(text)
}

// ParseBits reads a string of 0 and 1.
func ParseBits(text string) (Bits, error) {
	b := make(Bits, (len(text)+63)>>6)
	for i, c := range text {
		if c == '1' {
			b.Flip(i)
		} else if c != '0' {
			return nil, fmt.Errorf("bit %d is %q, but must be 0 or 1", i+1, c)
		}
	}
	return b, nil
}

// Encode writes a genome as JSON: {"reals":[…],"bits":"0110…"}, leaving out
// the part that the space lacks.
func (s *Space) Encode(g Genome) ([]byte, error) {
	return json.Marshal(struct {
		Reals []float64 `json:"reals,omitempty"`
		Bits  string    `json:"bits,omitempty"`
	}{g.Reals, g.Bits.Format(s.Bits)})
}

// Decode reads what Encode writes, ignoring other keys, into a batch of one. It
// refuses a genome outside the space.
func (s *Space) Decode(text []byte) (Batch, error) {
	var written struct {
		Reals []*float64 // pointers, since null would pass for 0
		Bits  string
	}
	if err := json.Unmarshal(text, &written); err != nil {
		if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
			return Batch{}, fmt.Errorf("a JSON %s is out of place; %s", wrong.Value, s.form())
		}
		return Batch{}, fmt.Errorf("%w; %s", err, s.form())
	}
	bits, err := ParseBits(written.Bits)
	if err != nil {
		return Batch{}, err
	}
	if len(written.Reals) != len(s.Bounds) || len(written.Bits) != s.Bits {
		return Batch{}, fmt.Errorf("found %d reals and %d bits; %s", len(written.Reals), len(written.Bits), s.form())
	}
	genome := s.NewBatch(1)
	copy(genome.Words(), bits)
	for i, x := range written.Reals {
		if x == nil {
			return Batch{}, fmt.Errorf("reals[%d] is null; %s", i, s.form())
		}
		genome.Reals()[i] = *x
	}
	return genome, s.Check(genome)
}

// form describes the JSON of a genome, for error messages.
func (s *Space) form() string {
	var parts []string
	if len(s.Bounds) > 0 {
		parts = append(parts, fmt.Sprintf(`"reals":[%d numbers]`, len(s.Bounds)))
	}
	if s.Bits > 0 {
		parts = append(parts, fmt.Sprintf(`"bits":"%d of 0 and 1"`, s.Bits))
	}
	return "a genome of this task is {" + strings.Join(parts, ",") + "}"
}
