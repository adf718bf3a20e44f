package landscapes

import (
	"math"
	"reflect"
	"strings"
	"testing"

	"github.com/peakbench/peakbench/functions/calibration"
)

func TestSeriesAsPeopleSaveThem(t *testing.T) {
	one, two := Walks{{1.5, 2, -3}}, Walks{{1.5, 2, -3}, {4, 5, 6}}
	for text, want := range map[string]Walks{
		"1.5\n2\n-3":            one,
		"fitness\r1.5\r2\r-3\r": one,
		"\ufeffFitness\r\n1.5\r\n\r\n2\r\n-3E+00\r\n":                                    one,
		"my best values\n1.5\n2\n-3\n":                                                   one,
		"fitness\n1,5\n2\n-3\n":                                                          one,
		"fitness\n2\n1,5\n-3\n":                                                          {{2, 1.5, -3}},
		"fitness,,\n1.5,,\n2,,\n,,\n-3,,\n":                                              one,
		"step,loss\n0,1.5\n1,2\n2,-3\n":                                                  one,
		"\"\",\"x\"\n\"1\",1.5\n\"2\",2\n\"3\",-3\n":                                     one,
		"\"step\" \"fitness\"\n\"1\" 0 1.5\n\"2\" 1 2\n\"3\" 2 -3\n":                     one,
		"# made today\nnote,fitness,Walk No,time\n\"a, b\",1.5,1,9\nc,2,1,3\nd,-3,1,4\n": one,
		"Walks, 2027\n\nWALK;Fitness\na;1,5\na;2\na;-3\nb;4\nb;5\nb;6\n":                 two,
		"fitness\twalk\n1.5\t7\n4\t3\n2\t7\n5\t3\n-3\t7\n6\t3\n":                         two,
		"sep=;\nwalk ; fitness\n1 ; 1.5\n1;2\n1;-3\n2;4\n2;5\n2;6\n":                     two,
		"# walk,fitness\n1.0,1.5\n1.0,2\n1.0,-3\n2.0,4\n2.0,5\n2.0,6\n":                  two,
	} {
		if got, err := ReadCSV(strings.NewReader(text), "f", SeriesOptions{}); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%q: got %v, %v", text, got, err)
		}
	}
}

func TestDoubtfulSeriesAreRefusedWithTheCause(t *testing.T) {
	for text, want := range map[string]string{
		"1,5\n1,6\n1,7\n":                     "f:1: there is no header",
		"a,b\n1,5\n":                          "name it with --column: a or b",
		"walk,fitness\n1,5\n1,\n1,7\n":        "f:3: in column fitness, a value is missing",
		"fitness\nNA\n1\n2\n3\n":              `f:2: in column fitness, "NA" is not`,
		"fitness\noops\n1\n2\n3\n":            `f:2: in column fitness, "oops" is not`,
		"fitness\n1\n#DIV/0!\n2\n3\n":         "f:3:",
		"walk,fitness\n1,1\n,2\n":             "f:3: the walk is missing",
		"walk,fitness\n1,1,5\n":               "the row has 3 fields",
		"walk,fitness\n1,1\n1,2\n1,3\n2,4\n":  `walk "2" has 1 values`,
		"step,fitness\n1,1\n2,2\n1,3\n":       "f:4: in column step, 1 comes after 2",
		"fitness\n\"1,234\"\n980\n\"2,001\"":  "decimals or thousands",
		"walk;fitness\n1;1.234\n1;0,5\n1;2\n": "different decimal marks",
		"trial,fitness\n1,2\n":                `whether column "trial" tells walks apart`,
		"walk\n1\n1\n1\n":                     "unclear which column",
		"fitness\nabout 2\n1\n1\n1\n":         `f:2: in column fitness, "about 2" is not`,
		"fitness\n1\n\"\"\n1\n1\n":            "f:3: in column fitness, a value is missing",
		"fitness\n":                           "no fitness values",
	} {
		if _, err := ReadCSV(strings.NewReader(text), "f", SeriesOptions{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

func FuzzSeries(f *testing.F) {
	f.Add("Title\nwalk;fitness;step\na;1,5;1\na;2;2\na;-3;3\n", "")
	f.Add("\"x\" \"y\"\n\"1\" 1 2\n\"2\" 1 3\n\"3\" 1 4\n", "y")
	f.Fuzz(func(t *testing.T, text, column string) {
		walks, err := ReadCSV(strings.NewReader(text), "f", SeriesOptions{Column: column})
		if err != nil {
			return
		}
		var clean strings.Builder
		if err := walks.WriteCSV(&clean); err != nil || walks.check() != nil {
			t.Fatalf("%v was accepted", walks)
		}
		if again, err := ReadCSV(strings.NewReader(clean.String()), "f", SeriesOptions{}); err != nil || !reflect.DeepEqual(again, walks) {
			t.Errorf("%v does not survive being written: %v", walks, err)
		}
	})
}

func TestAutocorrelationDecaysWithTheLagAsOnOneMax(t *testing.T) {
	walks := sample(t, calibration.NewOneMax(), Sampler{Walks: 1000, Steps: 100})
	for _, lag := range []int{0, 10, 40} {
		if got, want := walks.Autocorrelation(lag, Options{}), math.Pow(0.98, float64(lag)); math.Abs(got.Value-want) > got.High-got.Low+1e-12 {
			t.Errorf("lag %d: got %v, want %v", lag, got, want)
		}
	}
}
