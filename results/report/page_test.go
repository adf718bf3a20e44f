package report

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/peakbench/peakbench/results/analysis"
	"github.com/peakbench/peakbench/results/internal/studytest"
	"github.com/peakbench/peakbench/results/record"
)

const awkward = `=a "b" <script>alert(1)</script> | _$x & 'y'`

func awkwardPage(t *testing.T) string {
	t.Helper()
	study, err := record.Read("../../cmd/peakbench/testdata/format-1")
	if err != nil {
		t.Fatal(err)
	}
	study.Tasks[0].Label, study.Algorithms[0].Label = awkward, awkward+strings.Repeat("x", 80)
	var out strings.Builder
	if err := WritePage(&out, analysis.New(study), awkward); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestPageIsSelfContainedAndTextStaysText(t *testing.T) {
	html := awkwardPage(t)
	for _, banned := range []string{"<script", "http:", "https:", "<link", "ZgotmplZ"} {
		if strings.Contains(html, banned) {
			t.Errorf("the page has %s", banned)
		}
	}
	rest := html
	for _, part := range []string{
		"Verdicts", "Who won", "<b>", "Targets reached", `id="task-0"`, "&lt;script&gt;", "Landscape", "<img",
		"Comparisons", "peakbench run plan.toml",
	} {
		var found bool
		_, rest, found = strings.Cut(rest, part)
		if !found {
			t.Fatalf("%s is missing or out of order", part)
		}
	}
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
				const d = frame.contentDocument, drawn = [...d.images].filter(image => image.naturalWidth > 0);
				document.body.append(width + ": overflow " + (d.documentElement.scrollWidth > width) +
					", figures " + drawn.length + ", scripts " + d.scripts.length +
					", name " + (d.getElementById("task-0").textContent == %q) + ";");
			};
			document.body.append(frame);
		}</script>`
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
	for _, width := range []int{360, 1280} {
		want := fmt.Sprintf("%d: overflow false, figures 7, scripts 0, name true;", width)
		if err != nil || !strings.Contains(string(dom), want) {
			t.Errorf("want %q; got %v and %s", want, err, dom)
		}
	}
}

func TestAPageOfManyTasksOpensWithWhatSumsThemUp(t *testing.T) {
	study := studytest.New("ga", "random")
	for i := range mostListedTasks + 1 {
		studytest.Add(study, studytest.Task(fmt.Sprint("t", i)),
			[]record.Run{studytest.Reaching(5, 2)}, []record.Run{studytest.Reaching(3, 2)})
	}
	var out strings.Builder
	if err := WritePage(&out, analysis.New(study), ""); err != nil {
		t.Fatal(err)
	}
	var places []int
	for _, part := range []string{"The 21 tasks", "Targets reached", "Ranks across", "Who won"} {
		places = append(places, strings.Index(out.String(), part))
	}
	if places[0] < 0 || !slices.IsSorted(places) {
		t.Errorf("the parts stand at %v", places)
	}
}
