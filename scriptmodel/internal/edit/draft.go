package edit

import (
	"errors"
	"fmt"
	"slices"

	"github.com/scriptmodel/toolkit/internal/numeric"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/script"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/text"
)

// unknownConfidence stands in where the labels' maker gave none.
const unknownConfidence = 0.7

// A draft is a script's labels while they are edited. Its events keep their
// numbers, even when they are left without steps, and new ones come last.
type draft struct {
	from   *script.Script
	text   *text.Text
	events []event // from script.None on
	// These are by step. A checked step has its event from a user.
	labels     []int
	confidence []float64
	checked    []bool
}

type event struct {
	name                 string
	named                bool
	description          string
	namedBy, describedBy script.Reader
	// into is the event that it was merged into, if any.
	into int
}

func newDraft(s *script.Script) *draft {
	d := &draft{
		from: s, text: s.Text, events: make([]event, 1),
		labels: slices.Clone(s.Assigned), confidence: slices.Clone(s.Confidence), checked: make([]bool, len(s.Assigned)),
	}
	if d.confidence == nil {
		d.confidence = slices.Repeat([]float64{unknownConfidence}, len(d.labels))
	}
	for _, e := range s.Events {
		d.events = append(d.events, event{name: e.Name, named: e.Named, namedBy: e.NamedBy, description: e.Description, describedBy: e.DescribedBy})
	}
	for _, i := range s.Checked {
		d.checked[i] = true
	}
	return d
}

// put gives a step the event that a user says it has.
func (d *draft) put(step, e int) { d.labels[step], d.confidence[step], d.checked[step] = e, 1, true }

func (d *draft) add(name string) int {
	d.events = append(d.events, event{name: name, named: name != ""})
	return len(d.events) - 1
}

// current follows an event through its mergers.
func (d *draft) current(e int) int {
	for d.events[e].into != script.None {
		e = d.events[e].into
	}
	return e
}

func (d *draft) members() [][]int { return members(d.labels, len(d.events)) }

// members lists the steps of each label below n.
func members(labels []int, n int) [][]int {
	steps := make([][]int, n)
	for i, e := range labels {
		steps[e] = append(steps[e], i)
	}
	return steps
}

// inUse lists the events that have steps.
func (d *draft) inUse() []int {
	_, events := script.Renumber(d.labels)
	return events
}

// script estimates the edited script. If no step has moved, its estimates stay.
func (d *draft) script() (*script.Script, error) {
	l, old := d.from.Labels(), d.inUse()
	if err := d.check(old); err != nil {
		return nil, err
	}
	if slices.Equal(d.labels, d.from.Assigned) {
		l.Given = slices.Clone(d.from.Events)
	} else {
		l.Events, old = script.InOrder(d.text, d.labels)
		l.Given, l.PartialOrder = make([]script.Event, len(old)), nil
		if l.CoAssignment != nil {
			l.CoAssignment = d.coAssignment(old)
		}
	}
	if l.Confidence != nil {
		l.Confidence = d.confidence
	}
	l.Checked = nil
	for i, checked := range d.checked {
		if checked {
			l.Checked = append(l.Checked, i)
		}
	}
	for k, name := range d.keptNames(old) {
		l.Given[k].Name = name
	}
	s := script.Estimate(d.text, l)
	for k, e := range old {
		to, from := &s.Events[k], d.events[e]
		to.Named, to.NamedBy, to.Description, to.DescribedBy = from.named, from.namedBy, from.description, from.describedBy
	}
	return s, nil
}

func (d *draft) check(events []int) error {
	switch {
	case len(events) == 0 && len(d.from.Events) > 0:
		return errors.New("the edits would leave no event")
	case len(events) > script.MaxEvents:
		return fmt.Errorf("the edits would make %d events, over the limit of %d", len(events), script.MaxEvents)
	}
	taken := map[string]bool{}
	for _, e := range events {
		if e := d.events[e]; e.named {
			if taken[text.Key(e.name)] {
				return fmt.Errorf("two events would be named %q: merge them, or choose another name", e.name)
			}
			taken[text.Key(e.name)] = true
		}
	}
	return nil
}

// keptNames leaves a name empty, to be found anew, if the event has lost the
// steps that it was named after or a user has given the name to another.
func (d *draft) keptNames(events []int) []string {
	holds, taken := make([]bool, len(d.events)), map[string]bool{}
	for at := range d.text.All() {
		if e := d.labels[at.Index]; e != script.None && e == d.from.Assigned[at.Index] && !holds[e] {
			examples := d.from.Events[e-1].Examples
			holds[e] = len(examples) > 0 && text.Key(at.Step.Text) == text.Key(examples[0])
		}
	}
	for _, e := range events {
		if d.events[e].named {
			taken[text.Key(d.events[e].name)] = true
		}
	}
	names := make([]string, len(events))
	for k, e := range events {
		if event := d.events[e]; event.named || holds[e] && !taken[text.Key(event.name)] {
			names[k] = event.name
		}
	}
	return names
}

// coAssignment carries the script's over to some events, by where their steps come from.
func (d *draft) coAssignment(events []int) [][]float64 {
	all, sources := d.members(), make([]profile, len(events))
	for k, e := range events {
		counts := make([]float64, len(d.from.Events)+1)
		for _, i := range all[e] {
			counts[d.from.Assigned[i]]++
		}
		for from, n := range counts[1:] {
			if n > 0 {
				sources[k] = append(sources[k], cell{from, n / float64(len(all[e]))})
			}
		}
	}
	shares := numeric.Square[float64](len(events))
	for a, row := range shares {
		for b := range row[:a+1] {
			for _, x := range sources[a] {
				for _, y := range sources[b] {
					row[b] += x.value * y.value * d.from.CoAssignment[x.feature][y.feature]
				}
			}
			row[b] = min(row[b], 1)
			shares[b][a] = row[b]
		}
	}
	return shares
}
