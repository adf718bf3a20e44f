package store

import (
	"fmt"
	"testing"
)

func TestAnOlderStudyKeepsItsRevisionOnlyWhereRunsHaveChanged(t *testing.T) {
	for _, c := range []struct {
		format          int
		task, algorithm string
		want            int
	}{
		{2, `"name":"sphere","reals":2,"budget":40`, "ga", 2},
		{2, `"name":"py","reals":2,"budget":40`, "ga", 1},
		{2, `"name":"py","reals":2,"budget":40`, "climb", 1},
		{1, `"id":"exec:a,target=none","reals":2,"budget":40`, "climb", 2},
		{2, `"name":"py","reals":2,"budget":40`, "random", 2},
		{2, `"name":"py","reals":2,"bits":3,"budget":40`, "random", 1},
		{2, `"name":"py","reals":2,"bits":3,"budget":400`, "random", 2},
		{2, `"name":"sphere","reals":2,"budget":40`, "pso", 1},
	} {
		m, err := parseManifest(fmt.Appendf(nil,
			`{"format":%d,"tasks":[{%s,"runs":1}],"algorithms":[{"name":%[3]q,"id":%[3]q,"revision":1}]}`,
			c.format, c.task, c.algorithm))
		if err != nil || m.Algorithms[0].Revision != c.want {
			t.Errorf("%+v gives %+v and %v", c, m, err)
		}
	}
}
