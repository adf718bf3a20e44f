package functions

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/peakbench/peakbench/internal/words"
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
		bit := uint64(c - '0') // a branch on its value would be mispredicted half the time
		if bit > 1 {
			return nil, fmt.Errorf("bit %d is %q, but must be 0 or 1", i+1, c)
		}
		b[i>>6] |= bit << (i & 63)
	}
	return b, nil
}

// Encode writes a genome as JSON: {"reals":[…],"bits":"0110…"}, leaving out
// the part that the space lacks. With variables it writes {"values":{NAME:VALUE,…}}, and
// of a permutation {"order":[2,0,1]}. An opaque value is {"text":"…"} if its String has any, and else {}.
func (s *Space) Encode(g Genome) ([]byte, error) {
	switch {
	case s.Variables != nil:
		return s.encodeValues(g)
	case s.Permutation > 0:
		return json.Marshal(map[string]Order{"order": g.Order()})
	}
	if value, ok := g.Opaque().(fmt.Stringer); ok {
		return json.Marshal(struct {
			Text string `json:"text,omitempty"`
		}{value.String()})
	}
	return json.Marshal(struct {
		Reals []float64 `json:"reals,omitempty"`
		Bits  string    `json:"bits,omitempty"`
	}{g.Reals, g.Bits.Format(s.Bits)})
}

// Decode reads what Encode writes, ignoring other keys, into a batch of one. It
// refuses a genome outside the space. A space with variables also takes its genes, as "reals".
func (s *Space) Decode(text []byte) (Batch, error) {
	if s.Operators != nil {
		return Batch{}, errors.New("a genome of this task cannot be read, since only its own operators can make one")
	}
	var written struct {
		Reals  []*float64 // pointers, since null would pass for 0
		Bits   string
		Values json.RawMessage
		Order  []*float64
	}
	if err := json.Unmarshal(text, &written); err != nil {
		if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
			return Batch{}, fmt.Errorf("a JSON %s is out of place; %s", wrong.Value, s.form())
		}
		return Batch{}, fmt.Errorf("%w; %s", err, s.form())
	}
	if s.Variables != nil && written.Reals == nil {
		return s.decodeValues(written.Values)
	}
	if s.Permutation > 0 {
		return s.decodeOrder(written.Order)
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

// decodeOrder returns a batch of one. It takes 2.0 for 2, as programs that keep arrays of floats write it.
func (s *Space) decodeOrder(items []*float64) (Batch, error) {
	if len(items) != s.Permutation {
		return Batch{}, fmt.Errorf("found an order of %d items; %s", len(items), s.form())
	}
	genome := s.NewBatch(1)
	for i, x := range items {
		if x == nil || *x != math.Trunc(*x) || *x < 0 || *x >= float64(len(items)) {
			return Batch{}, fmt.Errorf("order[%d] is not one of the items; %s", i, s.form())
		}
		genome.Words()[i] = uint64(*x)
	}
	return genome, s.Check(genome)
}

// form describes the JSON of a genome, for error messages.
func (s *Space) form() string {
	var parts []string
	if s.Variables != nil {
		for _, v := range s.Variables {
			parts = append(parts, fmt.Sprintf("%q:…", v.Name))
		}
		return `a genome of this task is {"values":{` + strings.Join(words.Shortened(parts), ",") + "}}"
	}
	if len(s.Bounds) > 0 {
		parts = append(parts, fmt.Sprintf(`"reals":[%d numbers]`, len(s.Bounds)))
	}
	if s.Permutation > 0 {
		parts = append(parts, fmt.Sprintf(`"order":[each of 0 to %d once]`, s.Permutation-1))
	}
	if s.Bits > 0 {
		parts = append(parts, fmt.Sprintf(`"bits":"%d of 0 and 1"`, s.Bits))
	}
	return "a genome of this task is {" + strings.Join(parts, ",") + "}"
}

// encodeValues writes {"values":{…}}, in the order of the variables.
func (s *Space) encodeValues(g Genome) ([]byte, error) {
	text := []byte(`{"values":{`)
	for i, v := range s.Variables {
		name, nameErr := json.Marshal(v.Name)
		value, valueErr := json.Marshal(v.Value(g.Reals[i]))
		if err := cmp.Or(nameErr, valueErr); err != nil {
			return nil, err
		}
		if i > 0 {
			text = append(text, ',')
		}
		text = fmt.Appendf(text, "%s:%s", name, value)
	}
	return append(text, "}}"...), nil
}

// decodeValues returns a batch of one. A fixed variable may be left out.
func (s *Space) decodeValues(text json.RawMessage) (Batch, error) {
	var values map[string]json.RawMessage
	if json.Unmarshal(text, &values) != nil {
		return Batch{}, fmt.Errorf(`found no object under "values"; %s`, s.form())
	}
	genome := s.NewBatch(1)
	var missing error
	for i, v := range s.Variables {
		value, given := values[v.Name]
		delete(values, v.Name)
		gene := s.Bounds[i].Low
		if given {
			var err error
			if gene, err = v.geneOf(value); err != nil {
				return Batch{}, err
			}
		} else if !s.Bounds[i].Fixed() && missing == nil {
			missing = fmt.Errorf("%s has no value; %s", v.Name, s.form())
		}
		genome.Reals()[i] = gene
	}
	if unknown := slices.Sorted(maps.Keys(values)); len(unknown) > 0 {
		return Batch{}, fmt.Errorf("there is no variable %.40q; %s", unknown[0], s.form())
	}
	return genome, missing
}
