package decode

import (
	"cmp"
	"errors"
	"io"
	"regexp"
	"slices"
	"strings"

	"github.com/orisano/gosax"

	"github.com/scriptmodel/toolkit/scriptmodel/corpus/internal/columns"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus/internal/grid"
)

// An xesReader makes a row of each event. A trace's attributes have "case:" before
// their keys, as in pm4py.
type xesReader struct {
	events, traces grid.Table
	// classifiers has the keys of each, as they are declared.
	classifiers []string
	pool        stringPool
}

// xes reads an event log (IEEE 1849) as a stream.
func xes(r io.Reader) (*grid.Table, error) {
	x := &xesReader{pool: stringPool{}}
	if err := walkXML(r, x.visit); err != nil {
		return nil, err
	}
	t := &x.events
	if len(t.Rows) == 0 {
		return nil, errors.New("no steps found: expected a <log> of <trace> elements that hold <event>s")
	}
	t.Format, t.IsLog = "an event log", true
	has := func(key string) bool { return slices.Contains(grid.Names(t.Columns), key) }
	if has("text") && has("position") && has("event") {
		t.Text, t.IsLog = t.Column("text", "", ""), false // In our own export, the activity is the event that was found.
	} else {
		t.Classifier = x.classifier(has)
	}
	t.ID = cmp.Or(columns.Find(t.Adopt(x.traces.Columns), "case:concept:name")...)
	return t, nil
}

func (x *xesReader) visit(n *node) error {
	if n.kind != gosax.EventStart || n.path[0] != "log" {
		return nil
	}
	switch depth := len(n.path); {
	case depth == 2 && n.name() == "classifier" && n.attribute("scope") != "trace":
		x.classifiers = append(x.classifiers, n.attribute("keys"))
	case depth == 2 && n.name() == "event":
		x.events.Note(n.at, "skipped an event outside any trace")
	case depth == 1 || n.path[1] != "trace":
	case depth == 2:
		x.events.Open(n.at)
		x.traces.Start(n.at)
	case depth == 3 && n.name() == "event":
		x.events.Start(n.at)
	case depth == 3:
		key := x.pool.get(n.raw("key"))
		x.set(&x.traces, x.traces.Column("case:"+key, key, ""), n)
	case depth == 4 && n.path[2] == "event":
		x.set(&x.events, x.events.Column(x.pool.get(n.raw("key")), "", ""), n)
	}
	return cmp.Or(x.events.Err, x.traces.Err)
}

func (x *xesReader) set(t *grid.Table, c *grid.Column, n *node) {
	switch {
	case len(c.Cells) == len(t.Rows): // Some programs write an attribute twice.
	case n.name() == "date":
		t.Set(c, string(n.raw("value")))
	default:
		t.Set(c, x.pool.get(n.raw("value")))
	}
}

// classifier returns the keys of the first classifier that tells what was done, and
// not who did it. A key with a space in it stands in single quotes, or alone.
func (x *xesReader) classifier(has func(key string) bool) []string {
	for _, declared := range append(x.classifiers, "concept:name") {
		keys := []string{declared}
		if !has(declared) {
			keys = regexp.MustCompile(`'[^']*'|\S+`).FindAllString(declared, -1)
		}
		for i := range keys {
			keys[i] = strings.Trim(keys[i], "'")
		}
		keys = slices.DeleteFunc(keys, func(key string) bool { return !has(key) })
		if slices.ContainsFunc(keys, func(key string) bool {
			return !strings.HasPrefix(key, "org:") && !strings.EqualFold(key, "resource") && key != "lifecycle:transition"
		}) {
			return keys
		}
	}
	return nil
}
