// Package edit changes a script as a user says, without a new fit, and chooses
// the questions whose answers would improve it most. An edit changes the steps'
// labels, from which the script is then estimated again.
package edit

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/scriptmodel/toolkit/internal/note"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/script"
)

// A Kind says what an edit does.
type Kind string

// The kinds, with what each reads of an [Edit].
const (
	Rename   Kind = "rename"    // gives its one event the Name and the Description
	Merge    Kind = "merge"     // makes one event of its Events
	Halve    Kind = "split"     // parts its one event in two
	SplitOff Kind = "split off" // moves its Steps, and those nearer to them than to the rest
	Correct  Kind = "correct"   // moves its Steps and takes its Answers, and similar steps follow
	Move     Kind = "move"      // does the same, and no step follows
	Answer   Kind = "answer"    // learns from its Answers
	SetAside Kind = "set aside" // gives the steps of its Events no event
	Reduce   Kind = "reduce"    // merges events until Count are left
)

// An Edit is one change to a script. Its JSON is part of the model format.
type Edit struct {
	Kind    Kind    `json:"kind"`
	Events  []Event `json:"events,omitempty"`
	Steps   []Step  `json:"steps,omitempty"`
	Answers []Step  `json:"answers,omitempty"`
	// Unchanged are the rows that a corrected table leaves as they were. They do not follow its Steps.
	Unchanged   []Step `json:"unchanged,omitempty"`
	Name        string `json:"name,omitempty"`
	Description string `json:"description,omitempty"`
	Count       int    `json:"count,omitempty"`
	// By is who gave the answers or the name, if that is known.
	By script.Reader `json:"by,omitzero"`

	// Outcome says what it did, and holds no ESD's id. It is empty until the edit is made.
	Outcome string `json:"outcome,omitempty"`
	// Changed is the share of all steps that it put in another event.
	Changed float64 `json:"changed,omitempty"`
	// Skipped tells that it was made of another script, and does not fit this one.
	Skipped bool `json:"skipped,omitempty"`
	// Seen has a fingerprint of each ESD that it was made on, by id.
	Seen map[string]string `json:"seen,omitzero"`
}

// Apply makes the edits in turn on a script that has had the earlier ones, and
// returns them as made. The events' numbers are those of s throughout.
//
// An edit that has been made before binds its steps, and so can be replayed on
// another fit; if that has none of them, it is skipped. A replay that would
// leave no valid script is skipped whole. Either way the edits
// that are returned hold no id or text that s lacks.
func Apply(s *script.Script, earlier, edits []Edit) (*script.Script, []Edit, error) {
	d := newDraft(s)
	for _, e := range earlier {
		steps, _ := d.findSteps(e.Steps) // They were made on this corpus.
		answers, _ := d.findSteps(e.Answers)
		d.remember(&e, steps, answers)
	}
	made := slices.DeleteFunc(slices.Clone(edits), func(e Edit) bool { return e.Skipped })
	allReplayed := len(made) > 0 && !slices.ContainsFunc(made, func(e Edit) bool { return e.Outcome == "" })
	for i := range made {
		e, before := &made[i], d.clone()
		c := change{Edit: e, replayed: e.Outcome != ""}
		// The learner reads all answers so far, so a replay needs it only after the last of a run.
		if c.replayed && e.Kind == Answer && i+1 < len(made) && made[i+1].Kind == Answer && made[i+1].By == e.By {
			_, c.deferred = d.locate(&change{Edit: &made[i+1]})
		}
		outcome, err := d.apply(&c)
		switch {
		case err != nil && !c.replayed:
			return nil, nil, fmt.Errorf("cannot %s: %w", e.Kind, err)
		case err != nil:
			*e, d = e.skipped(err), before
			continue
		case !c.replayed || e.Kind != Answer:
			e.Changed = changedShare(before.labels, d.labels)
		}
		d.record(&c)
		e.Outcome = outcome + c.sayAnswers()
	}
	edited, err := d.script()
	if err != nil && allReplayed {
		for i := range made {
			made[i] = made[i].skipped(err)
		}
		return s, made, nil
	}
	return edited, made, err
}

// skipped keeps nothing of the other script.
func (e *Edit) skipped(why error) Edit {
	return Edit{Kind: e.Kind, By: e.By, Skipped: true, Outcome: fmt.Sprintf("could not %s again: %v", e.Kind, why)}
}

// A change is an edit while it is being made.
type change struct {
	*Edit
	replayed, deferred bool
	// events, steps and answers are what the edit's fields of those names point to in the draft.
	events         []int
	steps, answers [][]int
	// bindings are the events that a replay must keep.
	bindings []binding
	slips    int
}

func (d *draft) apply(c *change) (outcome string, err error) {
	if c.replayed {
		err = d.findAgain(c)
	} else {
		err = d.findAll(c)
	}
	if err != nil {
		return "", err
	}
	switch c.Kind {
	case SplitOff, Correct, Move, Answer:
		if outcome, err = d.move(c); err != nil {
			return "", err
		}
		return outcome, d.answer(c)
	case Reduce:
		return d.reduce(c)
	case Halve:
		return d.halve(c)
	}
	c.bindings = d.bindings(c.events)
	switch {
	case c.Kind == Merge && len(c.Events) > 1, c.Kind == Merge && c.replayed:
		return d.merge(c)
	case c.Kind == SetAside && len(c.events) > 0:
		return d.setAside(c.events), nil
	case c.Kind == Rename && len(c.events) == 1:
		return d.rename(c)
	}
	return "", c.impossible()
}

func (c *change) impossible() error {
	return fmt.Errorf("that is not possible with %s", note.Count(len(c.Events), "event"))
}

// rename lets no model replace what a person wrote.
func (d *draft) rename(c *change) (string, error) {
	e := &d.events[c.events[0]]
	old, name, description := e.name, cleanName(c.Name), cleanName(c.Description)
	if name == "" && description == "" {
		return "", errors.New("the new name is empty")
	}
	outcome := fmt.Sprintf("described %q", old)
	if description != "" && (!c.By.Model || e.description == "" || e.describedBy.Model) {
		e.description, e.describedBy = description, c.By
	}
	if name != "" && (name != old || description == "") && (!c.By.Model || !e.namedByPerson()) {
		if other := d.named(name); c.replayed && other != c.events[0] && d.events[other].named {
			return "", fmt.Errorf("another event is named %q", name)
		}
		e.name, e.named, e.namedBy = name, true, c.By
		outcome = fmt.Sprintf("renamed %q to %q", old, name)
	}
	return outcome + credit(c.By), nil
}

func credit(by script.Reader) string {
	if by == (script.Reader{}) {
		return ""
	}
	return " by " + by.String()
}

// cleanName keeps a name on one line, and as a model file will give it back.
func cleanName(name string) string {
	return strings.Join(strings.Fields(strings.ToValidUTF8(name, "\uFFFD")), " ")
}

func (d *draft) merge(c *change) (string, error) {
	switch {
	case len(c.events) == 1 && c.replayed:
		return fmt.Sprintf("found %s merged already", d.list(c.events)), nil
	case len(c.events) == 1:
		return "", fmt.Errorf("%s is one event already", d.list(c.events))
	}
	for _, e := range c.events[1:] {
		if a, b := d.events[c.events[0]].source, d.events[e].source; a != b {
			return "", fmt.Errorf("an event has one speaker, and %s are of %s and of %s", d.list([]int{c.events[0], e}), a, b)
		}
	}
	outcome := "merged " + d.list(c.events)
	for _, e := range c.events[1:] {
		d.join(d.current(c.events[0]), e)
	}
	return outcome, nil
}

func (d *draft) setAside(events []int) string {
	n := 0
	for i, e := range d.labels {
		if slices.Contains(events, e) {
			d.put(i, script.None, script.Reader{})
			d.groups[i] = script.None
			n++
		}
	}
	return fmt.Sprintf("set aside %s, with %s", d.list(events), note.Count(n, "step"))
}

// list names events for a message.
func (d *draft) list(events []int) string {
	var names []string
	for _, e := range events {
		name := fmt.Sprintf("%q", d.events[e].name)
		if e == script.None {
			name = "no event"
		} else if d.events[e].name == "" {
			name = "a new event"
		}
		names = append(names, name)
	}
	last := len(names) - 1
	return strings.TrimPrefix(strings.Join(names[:last], ", ")+" and "+names[last], " and ")
}
