package page

import (
	"encoding/base64"
	"fmt"
	stdhtml "html"
	"math"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/peakbench/peakbench/internal/store"
	"github.com/peakbench/peakbench/results/analysis"
	"github.com/peakbench/peakbench/results/internal/studytest"
	"github.com/peakbench/peakbench/results/record"
)

const awkward = `=a "b" <script>alert(1)</script> | _$x & 'y'`

func awkwardPage(t *testing.T) string {
	t.Helper()
	study, err := store.Read("../../cmd/peakbench/testdata/format-1")
	if err != nil {
		t.Fatal(err)
	}
	study.Tasks[0].Label, study.Algorithms[0].Label = awkward, awkward+strings.Repeat("x", 80)
	study.Tasks[1].Label = "\u202e\x1b 😀 漢字"
	study.Runs[0].Error = awkward
	return pageOf(t, study, Page{Plan: awkward})
}

func pageOf(t *testing.T, study *record.Study, p Page) string {
	t.Helper()
	var out strings.Builder
	if err := p.Write(&out, analysis.New(study)); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestPageIsSelfContainedAndTextStaysText(t *testing.T) {
	html := strings.ReplaceAll(awkwardPage(t), `xmlns="http://www.w3.org/2000/svg"`, "")
	for _, banned := range []string{"<script", "http:", "https:", " src=", "ZgotmplZ", "\u202e", "\x1b"} {
		if strings.Contains(html, banned) {
			t.Errorf("the page has %q", banned)
		}
	}
	for _, link := range regexp.MustCompile(`href="([^"]*)"`).FindAllStringSubmatch(html, -1) {
		id, inner := strings.CutPrefix(link[1], "#")
		if inner && strings.Count(html, ` id="`+id+`"`) != 1 || !inner && !strings.HasPrefix(id, "data:") {
			t.Errorf("the link %s leads nowhere in the page", link[1])
		}
	}
	studytest.WantInOrder(t, html, "@font-face", `class="answer"`, "Warning:</b> 1 of", `id="glance"`, `id="ranks"`,
		`id="ecdf"`, "<svg", "<h3>[^<]*&lt;script&gt;", `id="task-0"`, "The landscape and the advice",
		"How the algorithms did", "<svg",
		"The best answer", "Each pair of algorithms", "What failed", "Who won", "peakbench run plan.toml")
}

// The runs of ga beat all others', even without the crashed one, and those of random half of the others'.
func TestTheMatrixShadesAndMarksEachResult(t *testing.T) {
	crashing := append(studytest.SolvingAt(70, 7), studytest.Crash())
	study := studytest.Add(studytest.New("flaky", "random", "ga", "absent"), studytest.Task("t"),
		crashing, studytest.SolvingAt(50, 8), studytest.SolvingAt(2, 8))
	got, _ := matrices(analysis.New(study))
	want := map[string]matrixCell{
		"ga":     {Text: "5.5", Shade: 7, Best: true, Won: true},
		"random": {Text: "53.5", Shade: 4},
		"flaky":  {Text: "87.3", Crashed: true}, // (70 + ... + 76 + 100) / 7
		"absent": {Text: "-"},
	}
	cells := map[string]matrixCell{}
	for i, column := range got.Columns {
		cells[column.Label[0]] = got.Rows[0].Cells[i]
	}
	if diff := cmp.Diff(want, cells); diff != "" {
		t.Error(diff)
	}
	studytest.WantInOrder(t, pageOf(t, study, Page{}), `<td class="s7 won"><b>5.5</b>`, "87.3<span [^>]*>†")
}

func TestTheMatrixOfManyAlgorithmsHasARowForEach(t *testing.T) {
	got, _ := matrices(analysis.New(studytest.Ladder(40, 1, studytest.Unrelated(2)...)))
	if len(got.Columns) != 2 || len(got.Rows) != 30 {
		t.Fatalf("%d columns and %d rows", len(got.Columns), len(got.Rows))
	}
	if last := got.Rows[29]; last.Label[0] != "random" || last.Cells[1].Text != "41" {
		t.Errorf("the last row is %v", last)
	}
}

// descent returns a run that improves by uneven steps all through its budget, which makes a long curve.
func descent(r *rand.Rand, budget int) record.Run {
	run := record.Run{Evaluations: budget, Genome: []byte(`{"reals":[0.1,0.2]}`)}
	for at, precision := 1.0, 100.0; at < float64(budget); at = math.Ceil(at * 1.2) {
		precision *= 1 - 0.7*r.Float64()
		run.Trace = append(run.Trace, [2]float64{at, precision})
		if precision <= 1e-8 {
			run.Solved, run.Evaluations = true, int(at)
			break
		}
	}
	return run
}

func TestThePageOfASuiteIsGroupedAndUnder5MB(t *testing.T) {
	if testing.Short() {
		t.Skip("draws 400 figures")
	}
	stored, err := store.Read("../../cmd/peakbench/testdata/format-2")
	if err != nil {
		t.Fatal(err)
	}
	landscape := stored.Landscapes[slices.IndexFunc(stored.Landscapes, func(l record.Landscape) bool {
		return l.Probe != nil && l.Probe.Picture.Slice != nil
	})]
	var names []string
	for i := range 10 {
		names = append(names, fmt.Sprint("ga:population=100,tournament=", i))
	}
	study, r := studytest.New(names...), rand.New(rand.NewPCG(1, 2))
	for _, task := range studytest.Suite(2, 3, 5, 10, 20) {
		task.Bits, task.Reals, task.Budget = 0, task.Bits, 1000*task.Bits
		task.Minimize, task.Optimum, task.Target = true, new(0.0), new(1e-8)
		var runs [][]record.Run
		for range names {
			runs = append(runs, []record.Run{descent(r, task.Budget), descent(r, task.Budget), descent(r, task.Budget)})
		}
		studytest.Add(study, task, runs...)
		landscape.Task = task.ID
		study.Landscapes = append(study.Landscapes, landscape)
	}
	html := pageOf(t, study, Page{})
	t.Logf("%d bytes", len(html))
	if len(html) > 5e6 || strings.Count(html, "<svg") < 3*120 || strings.Contains(html, " open>") {
		t.Errorf("%d bytes and %d figures, or something is unfolded", len(html), strings.Count(html, "<svg"))
	}
	studytest.WantInOrder(t, html, "10 algorithms on 120 tasks", "2 reals", "Every task on its own", `href="#task-119"`,
		"critical difference", "20 more, by group", "To keep this page small",
		`class="group"><summary><b>pbo f1-6`, `id="task-0"`, `id="task-119"`)
}

func TestInABrowser(t *testing.T) {
	browser := os.Getenv("PEAKBENCH_TEST_BROWSER")
	if browser == "" {
		t.Skip("set PEAKBENCH_TEST_BROWSER to Chromium's command")
	}
	// A frame has the width that it is given, which a headless window does not.
	const frames = `<body><script>
		for (const width of [360, 1280]) {
			const frame = Object.assign(document.createElement("iframe"), {width, src: "/report"});
			frame.onload = () => {
				const d = frame.contentDocument;
				d.querySelectorAll("details").forEach(fold => fold.open = true);
				const figures = [...d.querySelectorAll("figure svg")];
				const outside = figures.flatMap(svg => [...svg.querySelectorAll("text")].filter(text =>
					!text.textContent.includes("😀") && text.getBoundingClientRect().right > svg.getBoundingClientRect().right + 1));
				document.body.append(width + ": overflow " + (d.documentElement.scrollWidth > width) +
					", figures " + (figures.length > 5 && figures.every(svg => svg.clientWidth > 250)) +
					", font " + [...d.fonts][0].status + ", cut off " + outside.length + ", scripts " + d.scripts.length +
					", name " + (d.querySelector("h3").textContent == %q) + ";");
			};
			document.body.append(frame);
		}
		// The text of an A4 sheet is about 700 pixels wide. The rules for print are put in force there.
		const sheet = Object.assign(document.createElement("iframe"), {width: 700, src: "/report#task-1-summary"});
		sheet.onload = () => {
			const d = sheet.contentDocument, unfolds = d.getElementById("task-1-summary").closest("details").open;
			const rules = [...d.styleSheets[0].cssRules];
			rules.find(rule => rule.media?.mediaText == "print").media = "all";
			const tables = [...d.querySelectorAll("table")];
			document.body.append("unfolds " + unfolds +
				"; printed tables that overflow " + tables.filter(t => t.getBoundingClientRect().right > 700).length +
				", folded " + tables.filter(t => !t.checkVisibility()).length + ";");
		};
		document.body.append(sheet);</script>`
	html := awkwardPage(t)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/report" {
			fmt.Fprint(w, html)
		} else {
			fmt.Fprint(w, strings.Replace(fmt.Sprintf(frames, awkward), "</script> |", `<\/script> |`, 1))
		}
	}))
	defer server.Close()

	args := []string{
		"--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking",
		"--disable-component-update", "--disable-sync", "--user-data-dir=" + t.TempDir(), "--dump-dom", server.URL,
	}
	if os.Geteuid() == 0 {
		args = append(args, "--no-sandbox") // Chromium does not start as root without it
	}
	dom, err := exec.CommandContext(t.Context(), browser, args...).Output()
	if want := "unfolds true; printed tables that overflow 0, folded 0;"; !strings.Contains(string(dom), want) {
		t.Errorf("want %q in %s", want, dom)
	}
	for _, width := range []int{360, 1280} {
		want := fmt.Sprintf("%d: overflow false, figures true, font loaded, cut off 0, scripts 0, name true;", width)
		if err != nil || !strings.Contains(string(dom), want) {
			t.Errorf("want %q; got %v and %s", want, err, dom)
		}
	}
}

func TestRunsWithoutFitnessBreakNoPageAndNoneHasStandardError(t *testing.T) {
	crash := studytest.Crash()
	crash.Stderr = "KEY-123"
	for _, s := range []*record.Study{
		studytest.New(), studytest.Duel(nil, nil), studytest.Duel(runs{{Evaluations: 100}}, nil),
		studytest.Duel(runs{{}, {}}, runs{crash, {}}),
	} {
		if strings.Contains(pageOf(t, s, Page{}), crash.Stderr) {
			t.Error("the page has standard error")
		}
	}
}

// saved returns the first file with a name that a page offers.
func saved(t *testing.T, page, name string) string {
	t.Helper()
	link := regexp.MustCompile(`download="` + name + `" href="data:[^,]*,([^"]*)"`).FindStringSubmatch(page)
	if link == nil {
		t.Fatalf("the page does not offer %s", name)
	}
	content, err := base64.StdEncoding.DecodeString(stdhtml.UnescapeString(link[1]))
	if err != nil {
		t.Fatal(err)
	}
	return string(content)
}

func TestWhatIsSavedFromThePageOfACutSaysSoAndHasNoStandardError(t *testing.T) {
	crash := studytest.Crash()
	crash.Stderr = "KEY-123"
	study := studytest.Duel(studytest.SolvingAt(2, 8), append(studytest.SolvingAt(30, 7), crash))
	var page strings.Builder
	if err := (Page{}).Write(&page, analysis.New(study).At(analysis.Cut{Budget: record.Size{Budget: 50}})); err != nil {
		t.Fatal(err)
	}
	for name, want := range map[string]string{
		"summary.csv": "\nt,ga,8,8,5.5,", "summary.tex": `\toprule`, "failures.csv": "boom", "fitness-t.svg": "</svg>",
	} {
		file := saved(t, page.String(), name)
		if !strings.Contains(file, want) || !strings.Contains(file, "a cut at budget 50") || strings.Contains(file, "KEY") {
			t.Errorf("%s is:\n%s", name, file)
		}
	}
}

func TestAWarningLeadsToItsCounts(t *testing.T) {
	study := studytest.Ladder(2, 1, studytest.Unrelated(3)...)
	study.Runs[4].FailedEvaluations = new(7)
	studytest.WantInOrder(t, pageOf(t, study, Page{}),
		`7 evaluations gave no finite fitness, on t2. <a href="#task-2-summary"`,
		`id="task-2-summary"`, "failed_evaluations")
}

func TestAPlotByAParameterKeepsThePensOfThePage(t *testing.T) {
	section, err := newSweepSection(sweptStudy(), []string{"p"})
	if err != nil {
		t.Fatal(err)
	}
	if series := section.Figures[0].Panels[0].Series; !strings.HasPrefix(series[2].Name, "random") {
		t.Errorf("random search is the third algorithm, but the series are %v", series)
	}
}
