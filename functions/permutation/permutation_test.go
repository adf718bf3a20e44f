package permutation

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/peakbench/peakbench/functions"
	"github.com/peakbench/peakbench/functions/internal/tasktest"
	"github.com/peakbench/peakbench/internal/draw"
)

func saved(t *testing.T, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "file")
	if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
	return path
}

func tspOf(t *testing.T, text string) TSP {
	t.Helper()
	task := NewTSP()
	if err := task.File.Set(saved(t, text)); err != nil {
		t.Fatal(err)
	}
	return task
}

func costOf(t *testing.T, task functions.Task, order ...uint64) float64 {
	t.Helper()
	instance, err := task.Instance(0)
	if err != nil {
		t.Fatal(err)
	}
	one := task.Space().NewBatch(1)
	copy(one.Words(), order)
	return tasktest.Fitness(t, instance, one)[0]
}

// The legs of this tour are 2.5, 6 and 6.5 long.
const triangle = `NAME : triangle
TYPE : TSP
DIMENSION : 3
EDGE_WEIGHT_TYPE : EUC_2D
NODE_COORD_SECTION
1 0 0
2 2.5 0
3 2.5 6
EOF
`

func TestMetricsRoundAsTSPLIBDoes(t *testing.T) {
	for kind, want := range map[string]float64{"EUC_2D": 3 + 6 + 7, "CEIL_2D": 3 + 6 + 7, "ATT": 1 + 2 + 3} {
		if got := costOf(t, tspOf(t, strings.Replace(triangle, "EUC_2D", kind, 1)), 0, 1, 2); got != want {
			t.Errorf("%s gives %v, want %v", kind, got, want)
		}
	}
	if near, up := euclidean(point{}, point{1, 1}), ceiling(point{}, point{1, 1}); near != 1 || up != 2 {
		t.Errorf("√2 is rounded to %d, and up to %d", near, up)
	}
}

func TestGeographicalDistancesAgreeWithTheHaversine(t *testing.T) {
	plainRadians := func(x float64) float64 {
		whole, minutes := math.Modf(x)
		return (whole + minutes*100/60) * 3.141592 / 180
	}
	haversine := func(x float64) float64 { return math.Pow(math.Sin(x/2), 2) }
	rng := draw.New(1)
	for i := range 2000 {
		p := point{draw.Uniform(rng, -89, 89), draw.Uniform(rng, -179, 179)}
		q := []point{p, {p.x + 0.01, p.y}, {draw.Uniform(rng, -89, 89), draw.Uniform(rng, -179, 179)}}[min(i%10, 2)]
		a, b := plainRadians(p.x), plainRadians(q.x)
		h := haversine(a-b) + float64(math.Cos(a)*math.Cos(b)*haversine(plainRadians(p.y)-plainRadians(q.y)))
		if got, want := geographical(p, q), int32(6378.388*2*math.Asin(math.Sqrt(h)))+1; got != want {
			t.Fatalf("from %v to %v is %d, want %d", p, q, got, want)
		}
	}
}

func TestAFileIsTheSameHoweverItIsSaved(t *testing.T) {
	want := tspOf(t, triangle).File.String()
	for _, text := range []string{
		strings.ReplaceAll(triangle, "\n", " \r\n\r\n\t"),
		"\ufeff" + strings.ToLower(triangle),
		strings.ReplaceAll(triangle, " : ", ":"),
		strings.TrimSuffix(triangle, "\nEOF\n"),
		triangle + "a remark",
		strings.Replace(triangle, "TSP\n", "TSP (a remark)\nCOMMENT: a\nCOMMENT: b\nEDGE_WEIGHT_FORMAT: FUNCTION\n", 1),
		strings.Replace(triangle, "\n1 0 0\n2 2.5 0", ":\n002\t2.50000e+00\t0\n001 0.0 0", 1),
	} {
		if got := tspOf(t, text).File.String(); got != want {
			t.Errorf("%q is another instance", text)
		}
	}
	for _, change := range [][2]string{{"2.5 6", "2.5 7"}, {"EUC_2D", "ATT"}} {
		if tspOf(t, strings.Replace(triangle, change[0], change[1], 1)).File.String() == want {
			t.Errorf("%q makes no other instance", change[1])
		}
	}
}

func explicit(format, weights string) string {
	const form = "DIMENSION: 4\nEDGE_WEIGHT_TYPE: EXPLICIT\nEDGE_WEIGHT_FORMAT: %s\nEDGE_WEIGHT_SECTION\n%s\n"
	return fmt.Sprintf(form, format, weights)
}

func TestEveryLayoutGivesTheSameMatrix(t *testing.T) {
	want := []int32{0, 12, 13, 14, 12, 0, 23, 24, 13, 23, 0, 34, 14, 24, 34, 0}
	for format, weights := range map[string]string{
		"FULL_MATRIX":    "0 12 13 14 12 0\n23 24 13 23 0 34 14\n24 34 0",
		"UPPER_ROW":      "12 13 14\n23 24\n34\nDISPLAY_DATA_SECTION\n1 0 0\n2 0 1\n3 1 1\n4 1 0",
		"LOWER_ROW":      "12 13 23 14 24 34",
		"UPPER_DIAG_ROW": "0 12 13 14 0 23 24 0 34 0",
		"LOWER_DIAG_ROW": "0 12 0 13 23 0 14 24 34 0",
		"UPPER_COL":      "12 13 23 14 24 34",
		"LOWER_COL":      "12 13 14 23 24 34",
		"UPPER_DIAG_COL": "0 12 0 13 23 0 14 24 34 0",
		"LOWER_DIAG_COL": "0 12 13 14 0 23 24 0 34 0",
	} {
		if got := tspOf(t, explicit(format, weights)).File.cities.matrix; !slices.Equal(got, want) {
			t.Errorf("%s gives %v", format, got)
		}
	}
}

func TestAnAsymmetricTourGoesFromRowToColumn(t *testing.T) {
	task := tspOf(t, "TYPE: ATSP\n"+explicit("FULL_MATRIX", "9999 1 50 50\n50 9999 2 50\n50 50 9999 3\n4 50 50 9999"))
	if forth, back := costOf(t, task, 0, 1, 2, 3), costOf(t, task, 3, 2, 1, 0); forth != 10 || back != 200 {
		t.Errorf("the tour is %v long, and %v backwards", forth, back)
	}
}

func TestADamagedFileIsRefusedAtItsLine(t *testing.T) {
	edited := func(old, replacement string) string { return strings.Replace(triangle, old, replacement, 1) }
	tooLarge := strings.Replace(explicit("UPPER_ROW", "1"), "4", "4097", 1)
	for text, want := range map[string]string{
		"":                                      ":1: the file has no EDGE_WEIGHT_TYPE",
		"My cities\n" + triangle:                `:1: "My cities" is no keyword`,
		edited(": TSP", ": CVRP"):               `:2: the TYPE "CVRP" is not supported`,
		edited(": 3", ": 1000001"):              ":3: DIMENSION must be a whole number from 2 to 1000000",
		edited("EUC_2D", "EUC_3D"):              `:4: the EDGE_WEIGHT_TYPE "EUC_3D" is not supported`,
		edited("DIMENSION : 3", ""):             ":5: DIMENSION must come before",
		edited("1 0 0", "0 0 0"):                ":6: a node's number must be",
		edited("2 2.5", "1 2.5"):                ":7: node 1 is given twice",
		edited("2 2.5", "2 2,5"):                ":7: a coordinate must be",
		edited("2 2.5", "2 NaN"):                ":7: a coordinate must be",
		edited("2.5 6", "2.5"):                  ":8: a line of NODE_COORD_SECTION must be",
		edited("3 2.5 6\n", ""):                 `:8: NODE_COORD_SECTION has only 2 of its 3 entries before "EOF"`,
		edited("3 2.5 6\nEOF", ""):              ":7: NODE_COORD_SECTION has only 2 of its 3 entries",
		edited("EOF", "4 1 1"):                  ":9: a node's number must be",
		edited("EOF", "DIMENSION: 4"):           ":9: DIMENSION is given twice",
		edited("EOF", "FIXED_EDGES_SECTION"):    ":9: FIXED_EDGES_SECTION is not supported",
		edited("EUC_2D", "EXPLICIT"):            ":9: the file has no EDGE_WEIGHT_SECTION",
		explicit("UPPER", "1"):                  `:3: the EDGE_WEIGHT_FORMAT "UPPER" is not supported`,
		explicit("FUNCTION", "1"):               ":4: an EDGE_WEIGHT_FORMAT, such as FULL_MATRIX, must come before",
		explicit("UPPER_ROW", "1 2 3 4 5"):      ":5: EDGE_WEIGHT_SECTION has only 5 of its 6",
		explicit("UPPER_ROW", "1 2 3 4 5.5 6"):  ":5: a weight must be a whole number",
		explicit("UPPER_ROW", "1 2 3 4 5 6\n7"): ":6: EDGE_WEIGHT_SECTION has more than the 6",
		tooLarge:                                ":4: a matrix of weights is limited to 4096",
		"DIMENSION: 4\nEDGE_WEIGHT_SECTION 1 2": ":2: an EDGE_WEIGHT_FORMAT",
		"NODE_COORD_SECTION 1 2 3":              ":1: DIMENSION must come before",
	} {
		if err := new(tspFile).Set(saved(t, text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %v, want %q", text, err, want)
		}
	}
	for text, want := range map[string]string{
		" \n":                         ":1: the file is empty",
		"1025":                        ":1: the size, with which a QAPLIB file begins, must be",
		"2\n0 1 1 0\n0 2 2\n":         ":3: after the size 2 the file must have just two matrices, of 8 numbers",
		"2 4\n0 1 1 0\n0 2 2 0":       ":3: after the size 2",
		"2\n0 1 1,0\n0 2 2 0":         ":2: an entry must be a whole number",
		"2\n0 2e9 2e9 0\n0 2e9 2e9 0": ":3: the entries are so large",
	} {
		if err := new(qapFile).Set(saved(t, text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %v, want %q", text, err, want)
		}
	}
}

func TestTheOrderIndexesTheSecondMatrix(t *testing.T) {
	task := NewQAP()
	if err := task.File.Set(saved(t, " 3\r\n\r\n1 10 0 0 0\r\n100 0 0 0\r\n\r\n1 2 3\t4 5 6 7 8 9")); err != nil {
		t.Fatal(err)
	}
	// B[1][1] + 10·B[1][2] + 100·B[2][0]
	if got := costOf(t, task, 1, 2, 0); got != 765 {
		t.Errorf("the cost is %v, want 765", got)
	}
	if task.N = 4; task.Validate() == nil {
		t.Error("n may contradict the file")
	}
}

// plainTSP is the loop that anyone would write.
func plainTSP(points []point) functions.Func {
	distances := make([][]float64, len(points))
	for i, p := range points {
		for _, q := range points {
			distances[i] = append(distances[i], math.Round(math.Hypot(p.x-q.x, p.y-q.y)))
		}
	}
	return func(g functions.Genome) float64 {
		tour := g.Order()
		length := distances[tour[len(tour)-1]][tour[0]]
		for i := 1; i < len(tour); i++ {
			length += distances[tour[i-1]][tour[i]]
		}
		return length
	}
}

func TestToursAgreeWithAPlainLoopWithAndWithoutAMatrix(t *testing.T) {
	for _, n := range []int{50, mostTabulated + 1} {
		task := TSP{N: n, Move: "swap"}
		c, tours := task.cities(1), tasktest.Random(task.Space(), 5, 1)
		got, want := tasktest.Fitness(t, c, tours), tasktest.Fitness(t, plainTSP(c.points), tours)
		if !slices.Equal(got, want) {
			t.Errorf("%d cities: got %v, want %v", n, got, want)
		}
		if tabulated := c.matrix != nil; tabulated != (n == 50) {
			t.Errorf("%d cities have a matrix: %v", n, tabulated)
		}
		tasktest.NoAllocation(t, c, tours)
	}
}

func TestASketchShowsTheClosedTourOrItsLegs(t *testing.T) {
	for _, c := range []struct {
		file  string
		order functions.Bits
		wantY []float64
	}{
		{triangle, functions.Bits{2, 0, 1}, []float64{6, 0, 0, 6}},
		{strings.Replace(triangle, "EUC_2D", "GEO", 1), functions.Bits{0, 1, 2}, []float64{0, 2 + 50.0/60, 2 + 50.0/60, 0}},
		{explicit("UPPER_ROW", "12 13 14 23 24 34"), functions.Bits{0, 2, 1, 3}, []float64{13, 23, 24, 14}},
	} {
		s, err := tspOf(t, c.file).Sketch(0, functions.Genome{Bits: c.order})
		if err != nil {
			t.Fatal(err)
		}
		tasktest.Close(t, s.Panels[0].Series[0].Y, c.wantY)
	}
}

func BenchmarkTour(b *testing.B) {
	task := TSP{N: 1000, Move: "reverse"}
	c, space := task.cities(1), task.Space()
	random, neighbours := tasktest.Random(space, 256, 1), space.NewBatch(256)
	space.Walk(space.Random(draw.New(1)), neighbours, draw.New(2))
	for _, tours := range []struct {
		name  string
		batch functions.Batch
	}{{"random", random}, {"neighbours", neighbours}} {
		b.Run("tours="+tours.name+"/loop=plain", func(b *testing.B) { tasktest.Time(b, plainTSP(c.points), tours.batch) })
		b.Run("tours="+tours.name+"/loop=ours", func(b *testing.B) { tasktest.Time(b, c, tours.batch) })
	}
}

func BenchmarkTask(b *testing.B) {
	tasktest.TimeEach(b, map[string]functions.Task{"tsp": NewTSP(), "qap": NewQAP()})
}
