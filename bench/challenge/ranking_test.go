package challenge

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"
)

func TestEntriesThatCannotBeToldApartShareARankTheEarlierFirst(t *testing.T) {
	result := func(name string, value float64, year int) *Result {
		r := &Result{scores: map[string]score{}}
		r.Metadata = Metadata{Name: name, Submitted: time.Date(year, 1, 1, 0, 0, 0, 0, time.UTC)}
		for _, tier := range Ranked() {
			r.scores[tier.Name] = score{Estimate: withMargin(value, 0.004)}
		}
		return r
	}
	got := ""
	for _, s := range rank([]*Result{
		{Metadata: Metadata{Name: "partial"}}, result("weak", 0.595, 2020), result("undated", 0.6, 1),
		result("copy", 0.602, 2028), result("leader", 0.6, 2027),
	}) {
		got += fmt.Sprint(" ", s.rank, s.Name)
	}
	if want := " 1leader 1copy 1undated 4weak 0partial"; got != want {
		t.Errorf("got%s", got)
	}
}

func TestTheProjectsLeaderJoinsABoardOnce(t *testing.T) {
	leader := randomEntry("leader")
	for _, tier := range Ranked() {
		leader.lists[tier.Name] = randomList(tier, 2)
	}
	project := []*Entry{randomEntry("second"), leader}
	for want, entries := range map[string][]*Entry{
		"leader, mine":             {randomEntry("mine")},
		"leader":                   {leader},
		"leader (project), leader": {randomEntry("leader")},
		"leader, ga (entry)":       {randomEntry("ga")},
	} {
		results, _, err := Judge{islands: 100}.scoreEntries(t.Context(), entries, project, func() {})
		var names []string
		for _, s := range rank(results) {
			names = append(names, s.Name)
		}
		if err != nil || !slices.Equal(names, strings.Split(want, ", ")) {
			t.Errorf("got %q, %v, want %s", names, err, want)
		}
	}
}
