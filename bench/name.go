package bench

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/peakbench/peakbench/internal/param"
	"github.com/peakbench/peakbench/internal/store"
	"github.com/peakbench/peakbench/results/record"
)

const (
	programPrefix = record.ProgramName + ":"
	pythonPrefix  = record.PythonName + ":"
)

// mostCombinations is the most that one name may stand for.
const mostCombinations = max(store.MaxTasks, store.MaxAlgorithms)

// A name asks for tasks or algorithms. It is written
//
//	[LABEL=]HEAD[:KEY=VALUES,KEY=VALUES…]
//	[LABEL=]py:FILE[,KEY=VALUES,KEY=VALUES…]
//	[LABEL=]exec:COMMAND
//
// where VALUES are separated by commas, and 1..24 stands for those whole numbers.
type name struct {
	// label is the user's own, if any, and text all that follows it.
	label, text string
	head        string
	settings    []setting
	// from is the text in a plan that stands for it, perhaps among others.
	from string
	// implied says that the user did not ask for it, so it may be there already.
	implied bool
}

type setting struct {
	key    string
	values []string
}

func (s setting) String() string { return s.key + "=" + strings.Join(s.values, ",") }

func (n name) isCommand() bool { return strings.HasPrefix(n.text, programPrefix) }

func (n name) isPython() bool { return strings.HasPrefix(n.text, pythonPrefix) }

// isProgram reports whether resolving the name may start an outside program.
func (n name) isProgram() bool { return n.isCommand() || n.isPython() }

// file returns that of a name in Python.
func (n name) file() string { return strings.TrimSpace(strings.TrimPrefix(n.head, pythonPrefix)) }

// split returns the head and the settings. A file's name may have commas and colons, so it
// ends at the first of either that a key follows.
func (n name) split() (head, settings string) {
	if !n.isPython() {
		head, settings, _ = strings.Cut(n.text, ":")
		return head, settings
	}
	key := regexp.MustCompile(`[,:]\s*[\pL\d_]+\s*=`).FindStringIndex(n.text[len(pythonPrefix):])
	if key == nil {
		return n.text, ""
	}
	end := len(pythonPrefix) + key[0]
	return n.text[:end], n.text[end+1:]
}

// labels returns the Label and the Typed of the name's identity.
func (n name) labels() (label, typed string) {
	if n.label == "" {
		return n.text, ""
	}
	return n.label, n.text
}

// parse reads a name, without checking it against its entry.
func (c catalogue[T]) parse(text string) (name, error) {
	n := name{text: text}
	beforeColon, _, _ := strings.Cut(text, ":")
	if strings.Contains(beforeColon, "=") && c.index(beforeColon) < 0 {
		label, rest, _ := strings.Cut(text, "=")
		n.label, n.text = strings.TrimSpace(label), strings.TrimSpace(rest)
		if n.label == "" || n.text == "" {
			return n, fmt.Errorf("%s %q needs both a label and a name, as in label=name", c.kind, text)
		}
	}
	if n.isCommand() {
		return n, nil
	}
	head, settings := n.split()
	n.head = head
	for item := range strings.SplitSeq(settings, ",") {
		key, value, hasKey := strings.Cut(item, "=")
		key = strings.TrimSpace(key)
		switch {
		case key == "" && !hasKey:
		case hasKey || len(n.settings) == 0:
			n.settings = append(n.settings, setting{key, []string{strings.TrimSpace(value)}})
		default:
			last := &n.settings[len(n.settings)-1]
			last.values = append(last.values, key)
		}
	}
	return n, nil
}

// expand returns the names with single values that a text stands for: every combination,
// with the last key changing fastest.
func (c catalogue[T]) expand(text string) ([]name, error) {
	n, err := c.parse(text)
	if err == nil && n.isCommand() && c.kind == record.TaskKind {
		return n.commandsByMove(), nil
	}
	if err != nil || n.isCommand() {
		return []name{n}, err
	}
	var params []param.Param // those of a Python file are not known before it has run
	if !n.isPython() {
		e, err := c.find(n.head)
		if err != nil {
			return nil, err
		}
		params, _ = copyWithParameters(e.defaults)
	}
	settings, err := spelledOut(n.settings, params)
	if err != nil {
		return nil, fmt.Errorf("%s %s: %w", c.kind, n.text, err)
	}
	singleAsTyped := func(s, typed setting) bool { return len(s.values) == 1 && s.values[0] == typed.values[0] }
	if slices.EqualFunc(settings, n.settings, singleAsTyped) {
		return []name{n}, nil // it keeps its text as it was typed
	}

	swept := len(slices.DeleteFunc(slices.Clone(settings), func(s setting) bool { return len(s.values) == 1 }))
	names := []name{{label: n.label, text: n.head, head: n.head}}
	for _, s := range settings {
		if len(names)*len(s.values) > mostCombinations {
			return nil, fmt.Errorf("%s %s stands for more than the limit of %d; split the study",
				c.kind, n.text, mostCombinations)
		}
		var longer []name
		for _, shorter := range names {
			for _, value := range s.values {
				longer = append(longer, shorter.with(s, value, swept > 1))
			}
		}
		names = longer
	}
	return names, nil
}

// with returns the name with one value of a setting added. A label gains the values that vary,
// with their keys if there are several, or if a value such as true would say nothing alone.
func (n name) with(s setting, value string, amongOthers bool) name {
	single := setting{s.key, []string{value}}
	if len(n.settings) == 0 && !n.isPython() {
		n.text += ":" + single.String()
	} else {
		n.text += "," + single.String()
	}
	switch isFlag := strings.EqualFold(value, "true") || strings.EqualFold(value, "false"); {
	case n.label == "" || len(s.values) == 1:
	case amongOthers || isFlag:
		n.label += "-" + s.key + "_" + value
	default:
		n.label += "-" + value
	}
	n.settings = append(slices.Clip(n.settings), single)
	return n
}

// spelledOut returns the settings with every value of their ranges, after those that a
// name stands for by leaving them out.
func spelledOut(settings []setting, params []param.Param) (all []setting, err error) {
	for i, p := range params {
		given := slices.ContainsFunc(settings, func(s setting) bool { return indexOfKey(params, s.key) == i })
		if p.Each != "" && !given {
			all = append(all, setting{p.Key, []string{p.Each}})
		}
	}
	all = append(all, settings...)
	for k, s := range all {
		i := indexOfKey(params, s.key)
		if i >= 0 && !params[i].Numeric() || i < 0 && !looksNumeric(s) {
			continue // a path may have two dots
		}
		if all[k].values, err = numbersOf(s); err != nil {
			return nil, err
		}
	}
	return all, nil
}

func looksNumeric(s setting) bool {
	return regexp.MustCompile(`^[-+]?\d[-+\d.,eE ]*$`).MatchString(strings.Join(s.values, ","))
}

func numbersOf(s setting) (numbers []string, err error) {
	leadingZero := regexp.MustCompile(`^0\d`)
	for i, value := range s.values {
		if i > 0 && leadingZero.MatchString(value) {
			return nil, fmt.Errorf("a comma makes a list, so %s is not one number; write it with a point and no grouping", s)
		}
		firstText, lastText, isRange := strings.Cut(value, "..")
		if !isRange {
			numbers = append(numbers, value)
			continue
		}
		first, firstErr := strconv.ParseInt(strings.TrimSpace(firstText), 10, 32)
		last, lastErr := strconv.ParseInt(strings.TrimSpace(lastText), 10, 32)
		if firstErr != nil || lastErr != nil || last < first {
			return nil, fmt.Errorf("a range is two whole numbers, the lower first, as in 1..24, not %q", value)
		}
		for number := first; number <= last && len(numbers) <= mostCombinations; number++ {
			numbers = append(numbers, strconv.FormatInt(number, 10))
		}
	}
	return numbers, nil
}
