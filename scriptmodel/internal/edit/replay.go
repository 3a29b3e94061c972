package edit

import (
	"errors"
	"slices"

	"github.com/scriptmodel/toolkit/internal/numeric"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/script"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/text"
)

// A binding is an event as an edit left it: its steps, and its name if a user gave that.
type binding struct {
	name  string
	steps []int
	none  bool
}

// bindings leaves that of no event empty.
func (d *draft) bindings(events []int) []binding {
	all, bindings := d.members(), make([]binding, len(events))
	for k, e := range events {
		if bindings[k].none = e == script.None; e != script.None {
			bindings[k].steps = all[e]
		}
		if d.events[e].named {
			bindings[k].name = d.events[e].name
		}
	}
	return bindings
}

// record rewrites an edit in the ids and texts of the draft's corpus, and of no other.
func (d *draft) record(c *change) {
	x := d.find()
	c.Events, c.Unchanged, c.Seen = nil, nil, map[string]string{}
	pointTo := func(i int, step Step) Step {
		at := d.steps[i]
		step.ESD, step.Position, step.Text, c.Seen[at.ID] = at.ID, at.Position, at.Step.Text, x.fingerprints[at.ESD]
		return step
	}
	rewrite := func(given []Step, found [][]int) (steps []Step) {
		for k, step := range given {
			if step.ESD == "" && len(found[k]) > 0 {
				steps = append(steps, step)
			} else if len(found[k]) > 0 {
				steps = append(steps, pointTo(found[k][0], step))
			}
		}
		return steps
	}
	c.Steps, c.Answers = rewrite(c.Steps, c.steps), rewrite(c.Answers, c.answers)
	for _, b := range c.bindings {
		e, uses := Event{Name: b.name, None: b.none}, map[string]int{}
		for _, i := range b.steps {
			uses[x.keys[i]]++
		}
		// A text that is in this event alone stands for all its steps, which keeps a log's edits small.
		for _, i := range b.steps {
			if alike := x.byText[x.keys[i]]; uses[x.keys[i]] < len(alike) || d.steps[i].Step.Sentence > 0 {
				e.Steps = append(e.Steps, pointTo(i, Step{}))
			} else if i == alike[0] {
				e.Steps = append(e.Steps, Step{Text: d.steps[i].Step.Text})
			}
		}
		c.Events = append(c.Events, e)
	}
	if len(c.bindings) > 0 && !d.text.Log {
		for id, esd := range x.byID {
			c.Seen[id] = x.fingerprints[esd]
		}
	}
}

// locate finds the steps that a made edit points to.
func (d *draft) locate(c *change) (m matching, found bool) {
	m = d.match(c.Seen)
	c.steps, c.answers, c.bindings = d.findStepsAgain(c.Steps, m), d.findStepsAgain(c.Answers, m), nil
	found = len(slices.Concat(c.steps...))+len(slices.Concat(c.answers...)) > 0
	for _, e := range c.Events {
		steps := slices.Compact(slices.Sorted(slices.Values(slices.Concat(d.findStepsAgain(e.Steps, m)...))))
		c.bindings, found = append(c.bindings, binding{e.Name, steps, e.None}), found || len(steps) > 0
	}
	return m, found
}

var errGone = errors.New("this fit has none of the steps")

// findAgain restores the events of an edit that was made before.
func (d *draft) findAgain(c *change) error {
	m, found := d.locate(c)
	if !found && c.Kind != Reduce && len(c.Events)+len(c.Answers) > 0 {
		return errGone
	}
	if slices.ContainsFunc(c.Steps, func(s Step) bool { return s.To < 0 || s.To >= len(c.Events) }) {
		return errors.New("a step has no event to go to")
	}
	c.events = d.bind(c.bindings, m)
	if len(c.Steps) == 0 {
		c.events = only(numeric.Distinct(c.events), func(e int) bool { return e != script.None })
	}
	return nil
}

// mostStrays is the share of an event's older steps that may lie outside an edit,
// for the event still to be one of the edit's. Above it, the event is split.
const mostStrays = 0.25

// bind gives the steps of each binding one event, and returns those events. The
// other steps of the events that they were in go wherever they fit, unless the
// user saw them apart from the edit.
func (d *draft) bind(bindings []binding, m matching) (events []int) {
	if len(bindings) == 0 {
		return nil
	}
	before, hosts, bound := slices.Clone(d.labels), d.members(), map[int]int{}
	for k, b := range bindings {
		speaker := commonest(b.steps, d.source)
		for _, i := range only(b.steps, func(i int) bool { return b.none || d.source(i) == speaker }) {
			bound[i] = k
		}
	}
	isBound := func(i int) bool { _, ok := bound[i]; return ok }
	isStray := func(i int) bool {
		return !isBound(i) && (m.seen[d.steps[i].ESD] || !d.isFree(i))
	}
	// absorbed marks the events that consist of the edit's steps.
	absorbed := make([]bool, len(hosts))
	for e, steps := range hosts {
		inside, outside := len(only(steps, isBound)), len(only(steps, isStray))
		absorbed[e] = e != script.None && inside > 0 && float64(outside) <= mostStrays*float64(inside+outside)
		// Where the user has seen none of these ESDs, a few steps must not take an event with them.
		absorbed[e] = absorbed[e] && (len(m.esds) > 0 || slices.ContainsFunc(bindings, func(b binding) bool { return commonest(b.steps, d.label) == e }))
	}
	for k, b := range bindings {
		steps := only(b.steps, func(i int) bool { return isBound(i) && bound[i] == k })
		e := commonest(steps, func(i int) int { return before[i] })
		switch named := d.current(d.named(b.name)); {
		case len(steps) == 0 || b.none:
			e = script.None
		case d.events[named].named && d.events[named].source == d.source(steps[0]):
			e = named
		case !absorbed[e] || slices.Contains(events, e) || d.events[e].named && b.name != "" || d.events[e].source != d.source(steps[0]):
			host := d.events[e].name
			if e = d.add("", steps[0]); host != "" {
				d.events[e].name = "part of " + host // until the script names it
			}
		}
		if e != script.None && b.name != "" && !d.events[d.named(b.name)].named {
			d.events[e].name, d.events[e].named = b.name, true
		}
		for _, i := range steps {
			d.labels[i] = e
		}
		events = append(events, e)
	}
	for e, steps := range hosts {
		if slices.ContainsFunc(steps, isBound) {
			settled := func(i int) bool { return isBound(i) || !d.isFree(i) || !absorbed[e] && isStray(i) }
			d.classify(only(steps, settled), only(steps, func(i int) bool { return !settled(i) }))
		}
	}
	if !slices.Equal(before, d.labels) {
		d.regroup(events...)
	}
	return events
}

// Within returns made edits in the ids of a text, without the steps that it lacks.
func Within(t *text.Text, edits []Edit) []Edit {
	if len(edits) == 0 {
		return nil
	}
	d := &draft{text: t, features: t.Features(), steps: slices.Collect(t.All())}
	edits = slices.Clone(edits)
	for i := range edits {
		c := change{Edit: &edits[i]}
		d.locate(&c)
		d.record(&c)
	}
	return edits
}

// Upgrade gives the edits of model format 2 their steps. That format knew an
// event by a sample, and the script that the edits led to has the rest.
func Upgrade(s *script.Script, edits []Edit) []Edit {
	edits = slices.Clone(edits)
	var d *draft
	for i := range edits {
		e := &edits[i]
		if e.Skipped && len(e.Events)+len(e.Steps) > 0 {
			*e = e.skipped(errGone)
		}
		if e.Skipped || e.Seen != nil {
			continue
		}
		if d == nil {
			d = newDraft(s)
		}
		c := change{Edit: e}
		d.locate(&c)
		var events []int
		for _, b := range c.bindings {
			events = append(events, commonest(b.steps, d.label))
			if rest := only(b.steps, func(i int) bool { return d.labels[i] != events[0] }); e.Kind == Halve && len(rest) > 0 {
				events = append(events, commonest(rest, d.label))
			}
		}
		if e.Kind == Reduce {
			events = d.inUse()
		}
		c.bindings = d.bindings(events)
		for k := range c.bindings {
			b := &c.bindings[k]
			if e.Kind == Rename {
				b.name = ""
			} else if b.none && e.Kind == SetAside {
				b.steps, b.none = only(d.members()[script.None], func(i int) bool { return d.checked[i] }), false
			}
		}
		d.record(&c)
	}
	return edits
}
