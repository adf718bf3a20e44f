package textfile

import (
	"errors"
	"io"
	"strings"
	"testing"
	"testing/iotest"
)

func TestLinesEndInAnyWayAndArriveInAnyPieces(t *testing.T) {
	const text = "\ufeffa\r\nb\rc\n\r\n \rd\r\re\r"
	for _, r := range []io.Reader{strings.NewReader(text), iotest.OneByteReader(strings.NewReader(text))} {
		got := ""
		err := Lines(r, "f", 1, func(line []byte) error {
			if got += string(line) + ";"; string(line) == "e" {
				return errors.New("stop")
			}
			return nil
		})
		if got != "a;b;c;d;e;" || err == nil || err.Error() != "f:8: stop" {
			t.Errorf("got %q, %v", got, err)
		}
	}
}
