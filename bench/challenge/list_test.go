package challenge

import (
	"slices"
	"strings"
	"testing"

	"github.com/peakbench/peakbench/functions"
)

func parse(tier Tier, text string) (functions.Batch, error) {
	entry := newEntry()
	list, err := tier.readList(strings.NewReader(text), "f")
	if err == nil {
		err = entry.addList(list)
	}
	return entry.lists[tier.Name], err
}

func TestListsAsPeopleSaveThem(t *testing.T) {
	want := []float64{0.5, -0.25, 1, 0, -1, 0.125, 0.001, 0.75}
	for name, text := range map[string]string{
		"clean":            "0.5 -0.25 1 0\n-1 0.125 0.001 0.75\n",
		"padded":           "  0.5   -0.25 1 0 \n\n-1 .125 +0.001 0.75",
		"numpy":            "# x y z w\n5.0e-01 -2.5e-01 1.0e+00 0.0e+00\n-1.0e+00 1.25e-01 1.0e-03 7.5e-01\n",
		"pandas":           ",0,1,2,3\n0,0.5,-0.25,1,0\n1,-1,0.125,0.001,0.75\n",
		"pandas, no index": "0,1,2,3\n0.5,-0.25,1,0\n-1,0.125,0.001,0.75\n",
		"R write.csv":      `"","V1","V2","V3","V4"` + "\n\"1\",0.5,-0.25,1,0\n\"2\",-1,0.125,1e-03,0.75\n",
		"R write.csv2":     `"";"V1";"V2";"V3";"V4"` + "\n\"1\";0,5;-0,25;1;0\n\"2\";-1;0,125;0,001;0,75\n",
		"R write.table":    `"V1" "V2" "V3" "V4"` + "\n\"1\" 0.5 -0.25 1 0\n\"2\" -1 0.125 0.001 0.75\n",
		"spreadsheet":      "\ufeffMy points 2027,,,\r\nx1,x2,x3,x4\r\n0.5,-0.25,1,0,\r\n,,,\r\n-1,0.125,1.00E-03,0.75\r\n",
		"tabs and commas":  "0,5\t-0,25\t1\t0\n-1\t0,125\t0,001\t0,75\n",
		"quoted commas":    "\"0,5\",\"-0,25\",1,0\n-1, 0.125, 0.001, 0.75\n",
	} {
		if list, err := parse(tier("tile"), text); err != nil || !slices.Equal(list.Reals(), want) {
			t.Errorf("%s: got %v", name, err)
		}
	}

	const bits = "01100000000000000001"
	for _, text := range []string{
		bits, "bits\r\n\"" + bits + "\"\r\n", "\"\",\"x\"\n\"1\",\"" + bits + "\"\n", "0\n" + bits,
		strings.Join(strings.Split(bits, ""), ","), strings.Join(strings.Split(bits, ""), ".0e+00 "),
	} {
		if list, err := parse(tier("blunt"), text); err != nil || list.Len() != 1 || list.At(0).Bits.Format(20) != bits {
			t.Errorf("%q: got %v", text, err)
		}
	}
}

func TestBadListsNameFileLineAndCause(t *testing.T) {
	for text, want := range map[string]string{
		"0 0 0 0\n0 0 0\n":             "f:2: found 3 values",
		"NaN NaN NaN NaN\n0 0 0 0\n":   `f:1: "NaN" is not a finite number`,
		"NA,NA,NA,NA\n0,0,0,0\n":       `f:1: "NA" is not`,
		"#N/A,0,0,0\n":                 `f:1: "#N/A" is not`,
		"about 0 0 0 0\n0 0 0 0\n":     "f:1: found 5 values",
		"x,0,0,0\n0,0,0,0\n":           `f:1: "x" is not`,
		"\n0 0 1.5 0\n":                "f:2: value 3 is 1.5; a line must be 4 numbers from -1 to 1",
		"0,,0,0\n":                     "f:1: a value is missing",
		"0,0,0,0,0\n":                  "f:1: found 5 values",
		"0 0 0 0\nall done here now\n": `f:2: "all" is not`,
		"hello\n":                      `no points, only text such as "hello"`,
		"":                             "f has no points",
		strings.Repeat("\n", 3<<20):    "passes the limit",
	} {
		if _, err := parse(tier("tile"), text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.30q: got %v, want %q", text, err, want)
		}
	}
	if _, err := parse(tier("blunt"), "1.1E+18\n"); err == nil || !strings.Contains(err.Error(), "keep the bits as text") {
		t.Errorf("got %v", err)
	}
}

func TestPointsInTheUnitCubeGetANote(t *testing.T) {
	for text, want := range map[string]bool{"0 0.5 1 0.2\n0.1 0.2 0.3 0.4\n": true, "0 0.5 1 0.2\n0 0 0 -0.1\n": false} {
		notes := must(tier("tile").readList(strings.NewReader(text), "f")).notes()
		if got := strings.Contains(strings.Join(notes, " "), "the range is [-1,1]"); got != want {
			t.Errorf("%q: got %q", text, notes)
		}
	}
}

func FuzzList(f *testing.F) {
	f.Add("\"\";\"V1\";\"V2\"\n\"1\";0,5;-1\n# note\n0 1e-3\n", false)
	f.Add(",0\n0,011\n1 0 1\n", true)
	f.Fuzz(func(t *testing.T, text string, bits bool) {
		tier := Tier{Name: "t", N: 2, Points: 5}
		if bits {
			tier = Tier{Name: "t", Bits: 3, Points: 5}
		}
		list, err := parse(tier, text)
		if err != nil {
			return
		}
		again, err := parse(tier, string(tier.formatList(list)))
		if err != nil || tier.space().Check(list) != nil ||
			!slices.Equal(again.Reals(), list.Reals()) || !slices.Equal(again.Words(), list.Words()) {
			t.Errorf("the list does not survive being written: %v", err)
		}
	})
}
