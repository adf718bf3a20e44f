package series

import (
	"fmt"
	"strings"
	"testing"

	"github.com/peakbench/peakbench/landscapes"
)

func readSeries(text, layout string) (landscapes.Walks, error) {
	return Read(strings.NewReader(text), "f", Options{Layout: layout})
}

// checkSeries compares walks as text, in which NaN equals NaN.
func checkSeries(t *testing.T, layout, want string, texts ...string) {
	t.Helper()
	for _, text := range texts {
		if got, err := readSeries(text, layout); err != nil || fmt.Sprint(got) != want {
			t.Errorf("%q with the layout %q: got %v, %v, want %s", text, layout, got, err, want)
		}
	}
}

func TestSeriesAsPeopleSaveThem(t *testing.T) {
	checkSeries(t, "", "[[1.5 2 -3]]",
		"1.5\n2\n-3",
		"fitness\r1.5\r2\r-3\r",
		"\ufeffFitness\r\n1.5\r\n\r\n2\r\n-3E+00\r\n",
		"my best values\n1.5\n2\n-3\n",
		"fitness\n1,5\n2\n-3\n",
		"fitness,,\n1.5,,\n2,,\n,,\n-3,,\n",
		"step,loss\n0,1.5\n1,2\n2,-3\n",
		"step,loss\n999,1.5\n\"1,000\",2\n\"1,001\",-3\n",
		"t;loss\n-0,5;1,5\n0;2\n0,5;-3\n",
		"\"\",\"x\"\n\"1\",1.5\n\"2\",2\n\"3\",-3\n",
		"\"step\" \"fitness\"\n\"1\" 0 1.5\n\"2\" 1 2\n\"3\" 2 -3\n",
		"# made today\nnote,fitness,Walk No,time\n\"a, b\",1.5,1,9\nc,2,1,3\nd,-3,1,4\n",
		"1.5,2,-3\n",
		"My report\n\"\"\nfitness\n1.5\n2\n-3\n",
	)
	checkSeries(t, "", "[[2 1.5 -3]]", "fitness\n2\n1,5\n-3\n")
	checkSeries(t, "", "[[1.5 2 -3] [4 5 6]]",
		"landscapes.Walks, 2027\n\nWALK;Fitness\na;1,5\na;2\na;-3\nb;4\nb;5\nb;6\n",
		"fitness\twalk\n1.5\t7\n4\t3\n2\t7\n5\t3\n-3\t7\n6\t3\n",
		"sep=;\nwalk ; fitness\n1 ; 1.5\n1;2\n1;-3\n2;4\n2;5\n2;6\n",
		"# walk,fitness\n1.0,1.5\n1.0,2\n1.0,-3\n2.0,4\n2.0,5\n2.0,6\n",
		"walk1,walk2\n1.5,4\n2,5\n-3,6\n",
		"step,run 1,run 2\n1,1.5,4\n2,2,5\n3,-3,6\n",
		"walk,t0,t1,t2\n7,1.5,2,-3\n8,4,5,6\n",
	)
}

func TestAWalkInEachRowOrColumn(t *testing.T) {
	const three = "[[1.5 2 -3] [4 5 6] [7 9 8]]"
	for _, text := range []string{
		"1.5,2,-3\n4,5,6\n7,9,8\n",
		"# from NumPy\n1.5e+00 2.0e+00 -3.0e+00\n4 5 6\n7 9 8\n",
		"0,1,2\n1.5,2,-3\n4,5,6\n7,9,8\n",
		",0,1,2\n0,1.5,2,-3\n1,4,5,6\n2,7,9,8\n",
		"1,1.5,2,-3\n2,4,5,6\n3,7,9,8\n",
		`"";"V1";"V2";"V3"` + "\n\"1\";1,5;2;-3\n\"2\";4;5;6\n\"3\";7;9;8\n",
		`"V1" "V2" "V3"` + "\n\"1\" 1.5 2 -3\n\"2\" 4 5 6\n\"3\" 7 9 8\n",
		"My walks,,,\r\nname,a,b,c\r\nx,1.5,2,-3\r\n,,,\r\ny,4,5,6\r\nz,7,9,8\r\n",
		"# id a b c\n10 1.5 2 -3\n20 4 5 6\n30 7 9 8\n",
	} {
		checkSeries(t, "rows", three, text)
		checkSeries(t, "columns", "[[1.5 4 7] [2 5 9] [-3 6 8]]", text)
	}
	checkSeries(t, "rows", "[[1 2 3] [2 5 4 6] [3 1 2]]", "1,2,3,\n2,5,4,6\n3,1,2\n")
	checkSeries(t, "columns", "[[1 2 3] [5 6 7 8.5] [2 2 1]]", "walk1;walk2;walk3\n1;5;2\n2;6;2\n3;7;1\n;8,5\n")
}

func TestWhatIsNoNumberIsAFailedEvaluation(t *testing.T) {
	const want = "[[1 NaN 3 4]]"
	for _, failed := range []string{"NaN", "nan", "NA", "#N/A", "inf", "-Inf", "+Inf", `""`, "None"} {
		checkSeries(t, "", want, "fitness\n1\n"+failed+"\n3\n4\n", "walk,fitness\na,1\na,"+failed+"\na,3\na,4\n")
		checkSeries(t, "rows", want, "1,"+failed+",3,4\n")
	}
	checkSeries(t, "", want, "walk,fitness\na,1\na,\na,3\na,4\n")
	checkSeries(t, "columns", "[[5 6 7 8] [1 NaN 3 4]]", "5,1\n6,\n7,3\n8,4\n")
}

func TestADoubtfulMatrixIsRefusedWithTheCause(t *testing.T) {
	for _, c := range []struct{ layout, text, want string }{
		{"", "1,2,3,2,4\n5,4,4,6,7\n3,1,2,2,1\n", "--layout rows or --layout columns"},
		{"", "a,b,c\n1,2,3\n", "--layout rows or --layout columns"},
		{"wide", "1,2,3\n", "must be rows or columns"},
		{"rows", "0,1,2\n5,4,4\n3,1,2\n", "the first row counts up from 0"},
		{"rows", "0,7,2,1\n1,4,4,1\n2,1,2,1\n", "the first column counts up from 0"},
		{"rows", "1,2,3\n4,oops,6\n", `f:2: in value 2, "oops" is not`},
		{"columns", "a,b,c\nabout 1,2,3\n4,5,6\n", `f:3: the first column has both "about 1" and "4"`},
		{"rows", "1,2,3\n4,5\n", `walk "2" has 2 values`},
		{"columns", "1 2\n3 4\n5 6\n  7\n", "f:4: the row has 1 values, but the first 2"},
		{"columns", "walk,fitness\n1,2\n1,3\n1,4\n", "leave out --layout"},
		{"columns", "1,234;5\n2;6\n3;7\n", "decimals or thousands"},
	} {
		if _, err := readSeries(c.text, c.layout); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%q: got %v, want %q", c.text, err, c.want)
		}
	}
}

func TestDoubtfulSeriesAreRefusedWithTheCause(t *testing.T) {
	for text, want := range map[string]string{
		"1,5\n1,6\n1,7\n":                     "f:1: there is no header",
		"a,b\n1,5\n":                          "name it with --column: a or b",
		"walk,fitness\n1,5\n1\n1,7\n":         "f:3: the row has no column fitness",
		"fitness\noops\n1\n2\n3\n":            `f:2: in column fitness, "oops" is not`,
		"fitness\n1\n#DIV/0!\n2\n3\n":         "f:3:",
		"walk,fitness\n1,1\n,2\n":             "f:3: the walk is missing",
		"walk,fitness\n1,1,5\n":               "the row has 3 fields",
		"walk,fitness\n1,1\n1,2\n1,3\n2,4\n":  `walk "2" has 1 values`,
		"step,fitness\n1,1\n2,2\n1,3\n":       "f:4: in column step, 1 comes after 2",
		"t;fitness\n0,5;1\n1,5;2\n0,5;3\n":    "f:4: in column t, 0.5 comes after 1.5",
		"t,fitness\n2,1\nNA,2\n1,3\n":         "f:4: in column t, 1 comes after 2",
		"fitness\n\"1,234\"\n980\n\"2,001\"":  "decimals or thousands",
		"walk;fitness\n1;1.234\n1;0,5\n1;2\n": "different decimal marks",
		"trial,fitness\n1,2\n":                `whether column "trial" tells walks apart`,
		"walk\n1\n1\n1\n":                     "unclear which column",
		"fitness\nabout 2\n1\n1\n1\n":         `f:2: in column fitness, "about 2" is not`,
		"NaN\nNaN\nNaN\n":                     "no fitness values",
		"fitness\n":                           "no fitness values",
	} {
		if _, err := readSeries(text, ""); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

func FuzzSeries(f *testing.F) {
	f.Add("Title\nwalk;fitness;step\na;1,5;1\na;2;2\na;-3;3\n", "", "")
	f.Add("\"x\" \"y\"\n\"1\" 1 2\n\"2\" 1 3\n\"3\" 1 4\n", "y", "")
	f.Add(",0,1,2\n0,1.5,,3\n1,4,5,6\n2,7,8\n", "", "columns")
	f.Fuzz(func(t *testing.T, text, column, layout string) {
		walks, err := Read(strings.NewReader(text), "f", Options{Column: column, Layout: layout})
		if err != nil {
			return
		}
		var clean strings.Builder
		if err := Write(&clean, walks); err != nil {
			t.Fatal(err)
		}
		if again, err := readSeries(clean.String(), ""); err != nil || fmt.Sprint(again) != fmt.Sprint(walks) {
			t.Errorf("%v does not survive being written: %v", walks, err)
		}
	})
}
