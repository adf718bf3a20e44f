package textfile

import (
	"errors"
	"io"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/google/go-cmp/cmp"
)

func TestLinesEndInAnyWayAndArriveInAnyPieces(t *testing.T) {
	const text = "\ufeffa\r\nb\rc\n\r\n \rd\r\re\r"
	for _, r := range []io.Reader{strings.NewReader(text), iotest.OneByteReader(strings.NewReader(text))} {
		got := ""
		err := Lines(r, "f", 1, func(line []byte) error {
			got += string(line) + ";"
			if string(line) == "e" {
				return errors.New("stop")
			}
			return nil
		})
		if got != "a;b;c;d;e;" || err == nil || err.Error() != "f:8: stop" {
			t.Errorf("got %q, %v", got, err)
		}
	}
}

func TestATableSplitsEachRowAtItsOwnSeparator(t *testing.T) {
	const text = `sep=;
A 5" title
# x y
"a, b" , "c;d" ,e,,
1;2,5;;3
,,,
1		2
 "" "p q"   3
""
"open,1
#N/A,1
`
	want := [][]string{
		{"A", "5", "title"}, {"a, b", "c;d", "e"}, {"1", "2,5", "", "3"}, {"1", "", "2"}, {"", "p q", "3"}, {},
		{"open,1"}, {"#N/A", "1"},
	}
	var table Table
	var got [][]string
	err := table.Read(strings.NewReader(text), "f", 1, func(row Row) error {
		got = append(got, row.Fields)
		return nil
	})
	if diff := cmp.Diff(want, got); err != nil || diff != "" || table.Comment != "x y" {
		t.Errorf("got %v and the comment %q: %s", err, table.Comment, diff)
	}
}

func TestASignDoesNotSettleWhatACommaMarks(t *testing.T) {
	for _, sign := range []string{"", "+", "-", "−"} {
		for digits, ambiguous := range map[string]bool{"1,234": true, "123,456": true, "0,234": false, "1234,567": false} {
			var marks DecimalMarks
			marks.Add(sign + digits)
			if err := marks.Check(); (err != nil) != ambiguous {
				t.Errorf("%s%s gives the error %v", sign, digits, err)
			}
		}
	}
}
