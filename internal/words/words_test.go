package words

import "testing"

func TestLists(t *testing.T) {
	if got, want := Or(Ranges([]int{1, 2, 3, 7, 9, 10})), "1-3, 7 or 9-10"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestControlsAreSpelledOut(t *testing.T) {
	const text = "λ\x1b[2J\u009b\u202e\x7f\x9b\r\n\tend"
	if got, want := Printable(text), `λ\x1b[2J\u009b\u202e\x7f`+"\ufffd   end"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	if got, want := PrintableLines(text), `λ\x1b[2J\u009b\u202e\x7f`+"\ufffd\\r\n\tend"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
