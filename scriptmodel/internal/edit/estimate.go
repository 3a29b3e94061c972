package edit

import (
	"errors"
	"fmt"
	"slices"

	"github.com/scriptmodel/toolkit/internal/numeric"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/script"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/text"
)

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
	l.Checked = d.checkedSteps()
	for k, name := range d.keptNames(old) {
		l.Given[k].Name = name
	}
	s := script.Estimate(d.text, l)
	s.Readers = d.readers
	if groups, _ := script.Renumber(d.groups); d.answered {
		s.Grouped = groups
	}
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
	all, origins := d.members(), make([]numeric.Sparse, len(events))
	for k, e := range events {
		counts := make([]float64, len(d.from.Events)+1)
		for _, i := range all[e] {
			counts[d.from.Assigned[i]]++
		}
		for from, n := range counts[1:] {
			if n > 0 {
				origins[k] = append(origins[k], numeric.Entry{Index: from, Value: n / float64(len(all[e]))})
			}
		}
	}
	shares := numeric.Square[float64](len(events))
	for a, row := range shares {
		for b := range row[:a+1] {
			for _, x := range origins[a] {
				for _, y := range origins[b] {
					row[b] += x.Value * y.Value * d.from.CoAssignment[x.Index][y.Index]
				}
			}
			row[b] = min(row[b], 1)
			shares[b][a] = row[b]
		}
	}
	return shares
}
