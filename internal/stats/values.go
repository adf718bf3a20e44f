package stats

import (
	"encoding/json"
	"math"
)

// Values are numbers of which some may be missing. Those are NaN, and null in JSON.
type Values []float64

// MarshalJSON implements json.Marshaler.
func (v Values) MarshalJSON() ([]byte, error) {
	cells := make([]*float64, len(v))
	for i := range v {
		if IsFinite(v[i]) {
			cells[i] = &v[i]
		}
	}
	return json.Marshal(cells)
}

// UnmarshalJSON implements json.Unmarshaler.
func (v *Values) UnmarshalJSON(text []byte) error {
	var cells []*float64
	err := json.Unmarshal(text, &cells)
	*v = make(Values, len(cells))
	for i, cell := range cells {
		(*v)[i] = math.NaN()
		if cell != nil {
			(*v)[i] = *cell
		}
	}
	return err
}
