package exchange

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"path"
	"regexp"
	"strconv"
	"strings"

	"github.com/peakbench/peakbench/internal/stats"
	"github.com/peakbench/peakbench/internal/textfile"
)

// isIndex reports whether a file lists runs and names the data files that hold them.
func isIndex(name string) bool {
	return path.Ext(name) == ".info" || path.Ext(name) == ".json" && namedByIOH(name)
}

func namedByIOH(name string) bool {
	return strings.HasPrefix(strings.ToLower(path.Base(name)), "iohprofiler")
}

func (s *source) readIndex(name string, r io.Reader) error {
	text, err := textfile.ReadAll(r, name, maxIndexMiB)
	switch {
	case err != nil:
		return err
	case len(bytes.TrimSpace(text)) == 0:
		s.leaveOut(name, "this index is empty")
		return nil
	case path.Ext(name) == ".json":
		return s.readJSON(name, text)
	}
	return s.readInfo(name, text)
}

// readJSON reads IOHprofiler's index.
func (s *source) readJSON(name string, text []byte) error {
	if !json.Valid(text) {
		// Loggers print what is not finite as C or Python does, which is not JSON.
		text = regexp.MustCompile(`([:,\[]\s*)-?(?i:infinity|inf|nan)\b`).ReplaceAll(text, []byte("${1}null"))
	}
	var index iohIndex
	err := json.Unmarshal(text, &index)
	if cause, damaged := errors.AsType[*json.SyntaxError](err); damaged {
		line := 1 + bytes.Count(text[:min(cause.Offset, int64(len(text)))], []byte("\n"))
		return fmt.Errorf("%s:%d: the index is damaged or cut off: %w", name, line, err)
	}
	if understood := err == nil && index.Scenarios != nil; !understood {
		s.leaveOut(name, unknownIndex)
		return nil
	}
	for _, scenario := range index.Scenarios {
		if scenario.Noisy {
			s.leaveOut(problem{name: index.FunctionName, dimension: scenario.Dimension}.String(), hasNoise)
			continue
		}
		h := heading{
			algorithm: index.Algorithm.Name, suite: index.Suite, name: index.FunctionName,
			dimension: scenario.Dimension, target: scenario.Target, noFitness: scenario.NoFitness, format: iohJSON,
			alikeInstances: scenario.AlikeInstances,
		}
		h.setFunction(strings.Trim(string(index.FunctionID), `"`))
		if index.Maximization != nil {
			h.direction = directionOf(*index.Maximization)
		}
		set, err := s.dataSet(h, name, scenario.Path)
		if err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
		for _, run := range scenario.Runs {
			listed := listedRun{
				instance: run.Instance, evaluations: run.Evals, bestAt: run.Best.Evals, best: math.NaN(), crashedAt: run.CrashedAt,
			}
			if run.Evals == 0 {
				listed.evaluations = run.Best.Evals // some writers leave the length to the data file
			}
			if best, isNumber := run.Best.Y.(float64); isNumber {
				listed.best = best
			}
			if err := s.list(set, listed); err != nil {
				return fmt.Errorf("%s: %w", name, err)
			}
		}
	}
	return nil
}

// readInfo reads COCO's index, or IOHprofiler's older one. Each block of either has a
// heading, a comment, and a line of data files and runs.
func (s *source) readInfo(name string, text []byte) error {
	var pending *heading
	understood := false // after one good heading, a bad one is damage
	err := textfile.Lines(bytes.NewReader(text), name, maxLineMiB, func(raw []byte) error {
		line := strings.TrimSpace(string(raw))
		if strings.HasPrefix(line, "%") {
			return nil
		}
		if pending != nil {
			h := *pending
			pending = nil
			return s.readRunList(h, name, line)
		}
		fields := parseFields(line)
		h, err := parseHeading(fields, name)
		switch {
		case fields["indicator"] != "":
			s.leaveOut(cmp.Or(h.suite, "bbob-biobj"), hasObjectives)
		case strings.Contains(h.suite, "constrained"):
			s.leaveOut(h.suite, hasConstraints)
		case err != nil && !understood:
			s.leaveOut(name, unknownIndex)
		default:
			pending, understood = &h, true
			return err
		}
		return io.EOF
	})
	if err == nil && pending != nil {
		lines := 1 + bytes.Count(bytes.TrimSpace(text), []byte("\n"))
		return fmt.Errorf("%s:%d: the index is cut off before its list of runs", name, lines)
	}
	return err
}

// parseFields reads a line such as: funcId = 1, algId = 'a, b'. It puts the keys in lower
// case, since loggers differ in that.
func parseFields(line string) map[string]string {
	fields := map[string]string{}
	for {
		key, rest, found := strings.Cut(line, "=")
		if !found {
			return fields
		}
		key = strings.ToLower(strings.TrimSpace(key[strings.LastIndex(key, ",")+1:]))
		fields[key], line = cutValue(strings.TrimSpace(rest))
	}
}

// cutValue takes a bare value, or a quoted one with Python's escapes. Loggers escape no
// quote, so a value ends only at one that stands before a comma or the end of the line.
func cutValue(text string) (value, rest string) {
	if text == "" || text[0] != '\'' && text[0] != '"' {
		value, rest, _ = strings.Cut(text, ",")
		return strings.TrimSpace(value), rest
	}
	quote := text[:1]
	value, rest, found := strings.Cut(text[1:], quote+",")
	if !found {
		value = strings.TrimSuffix(value, quote)
	}
	if unescaped, err := strconv.Unquote(`"` + value + `"`); err == nil {
		value = unescaped
	}
	return value, rest
}

func parseHeading(fields map[string]string, fileName string) (heading, error) {
	h := heading{algorithm: fields["algid"], suite: fields["suite"], name: fields["funcname"], format: iohInfo}
	h.setFunction(fields["funcid"])
	var err error
	h.dimension, err = strconv.Atoi(fields["dim"])
	if fields["funcid"] == "" || err != nil {
		return h, errors.New(`expected a heading of COCO or IOHprofiler, such as "funcId = 1, DIM = 2, algId = 'name'"`)
	}
	if maximize, err := strconv.ParseBool(fields["maximization"]); err == nil {
		h.direction = directionOf(maximize)
	}
	if fields["precision"] == "" || namedByIOH(fileName) {
		return h, nil
	}

	precision, err := strconv.ParseFloat(fields["precision"], 64)
	if err != nil || !stats.IsFinite(precision) {
		return h, fmt.Errorf("the Precision must be a number, not %.40q", fields["precision"])
	}
	h.format, h.direction, h.target = coco, minimized, &precision
	switch {
	case h.suite != "":
	case h.function > 100: // that suite numbers its functions from 101
		h.suite = "bbob-noisy"
	default:
		h.suite = bbob
	}
	return h, nil
}

// setFunction takes a function's number, or a word that some write in its place.
func (h *heading) setFunction(id string) {
	if number, err := strconv.Atoi(id); err == nil {
		h.function = number
	} else {
		h.name = cmp.Or(id, h.name)
	}
}

// readRunList reads a line such as: data/f1.dat, 1:160|3.6e-09, 2:244|5.0e-09.
func (s *source) readRunList(h heading, index, line string) error {
	var set *dataSet
	for item := range strings.SplitSeq(line, ",") {
		var err error
		switch item = strings.TrimSpace(item); {
		case strings.HasSuffix(item, "dat"):
			set, err = s.dataSet(h, index, item)
		case item == "" || strings.Contains(item, "="):
		case set == nil:
			err = fmt.Errorf("expected the path of a .dat file, not %.40q", item)
		default:
			err = s.listItem(set, item)
		}
		if err != nil {
			return err
		}
	}
	if set == nil {
		return errors.New("expected the path of a .dat file")
	}
	return nil
}

func (s *source) listItem(set *dataSet, item string) error {
	instance, result, finished := strings.Cut(item, ":")
	length, final, hasFinal := strings.Cut(result, "|")
	run := listedRun{unfinished: !finished, best: math.NaN()}
	var err error
	run.instance, err = strconv.Atoi(instance)
	if finished && err == nil {
		run.evaluations, err = parseEvaluation(length)
	}
	if err != nil || finished && !hasFinal {
		return fmt.Errorf(`expected a run such as "1:160|3.6e-09", not %.40q`, item)
	}
	if best, err := strconv.ParseFloat(final, 64); err == nil {
		run.best = best
	}
	return s.list(set, run)
}

func parseEvaluation(text string) (int, error) {
	x, err := strconv.ParseFloat(text, 64)
	if err != nil || x < 0 || x > min(1<<53, math.MaxInt) || x != math.Trunc(x) {
		return 0, fmt.Errorf("expected a number of evaluations, not %.40q", strings.Clone(text))
	}
	return int(x), nil
}
