// Package edit changes a script as a user says, without a new fit, and finds what
// most needs a user's look. An edit changes the steps' labels, from which the
// script is then estimated again.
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
	Rename   Kind = "rename"    // gives its one event the Name
	Merge    Kind = "merge"     // makes one event of its Events
	Halve    Kind = "split"     // parts its one event in two
	SplitOff Kind = "split off" // moves its Steps, and those nearer to them than to the rest
	Correct  Kind = "correct"   // moves its Steps, and similar ones follow
	Move     Kind = "move"      // moves its Steps alone
	SetAside Kind = "set aside" // gives the steps of its Events no event
	Reduce   Kind = "reduce"    // merges events until Count are left
)

// An Edit is one change to a script. Its JSON is part of the model format.
type Edit struct {
	Kind   Kind    `json:"kind"`
	Events []Event `json:"events,omitempty"`
	Steps  []Step  `json:"steps,omitempty"`
	Name   string  `json:"name,omitempty"`
	Count  int     `json:"count,omitempty"`
	// Description is a sentence about the event that is renamed.
	Description string `json:"description,omitempty"`
	// By is who gave the answers or the name, if that is known.
	By script.Reader `json:"by,omitzero"`
	// Changed is the share of all steps that it put in another event.
	Changed float64 `json:"changed,omitempty"`
	// Outcome says what it did, and holds no ESD's id. It is empty until the edit is made.
	Outcome string `json:"outcome,omitempty"`
	// Skipped tells that it was made of another script, and does not fit this one.
	Skipped bool `json:"skipped,omitempty"`
	// Numbering names the events as they were, in the first of edits that were made together.
	Numbering []string `json:"numbering,omitempty"`
}

// Apply makes the edits in turn, and returns them as made. The events' numbers
// are those of s throughout.
//
// An edit that has been made before finds its events by their steps, and so can
// be replayed on another fit. If it does not fit that, it is skipped.
func Apply(s *script.Script, edits []Edit) (*script.Script, []Edit, error) {
	d, made := newDraft(s), slices.Clone(edits)
	for i := range made {
		e, replayed := &made[i], made[i].Outcome != ""
		e.Events, e.Steps, e.Numbering = slices.Clone(e.Events), slices.Clone(e.Steps), nil
		if i == 0 {
			for _, event := range s.Events {
				e.Numbering = append(e.Numbering, event.Name)
			}
		}
		before := slices.Clone(d.labels)
		outcome, err := d.apply(e, replayed)
		e.Changed = 0
		for i := range before {
			if before[i] != d.labels[i] {
				e.Changed += 1 / float64(len(before))
			}
		}
		switch e.Skipped = err != nil; {
		case err == nil:
			e.Outcome = outcome
		case replayed:
			e.Outcome = fmt.Sprintf("could not %s again: %v", e.Kind, err)
		default:
			return nil, nil, fmt.Errorf("cannot %s: %w", e.Kind, err)
		}
	}
	edited, err := d.script()
	return edited, made, err
}

func (d *draft) apply(e *Edit, replayed bool) (outcome string, err error) {
	switch e.Kind {
	case SplitOff, Correct, Move:
		return d.move(e, replayed)
	case Reduce:
		return d.reduce(e.Count)
	}
	least := leastOverlap
	if e.Kind == Halve {
		least = closeOverlap
	}
	events, err := d.findAll(e.Events, replayed, least)
	if err != nil {
		return "", err
	}
	switch {
	case e.Kind == Merge && len(e.Events) > 1:
		return d.merge(events, replayed)
	case e.Kind == SetAside && len(events) > 0:
		return d.setAside(events), nil
	case e.Kind == Rename && len(events) == 1:
		if e.Description != "" {
			d.events[events[0]].description, d.events[events[0]].describedBy = cleanName(e.Description), e.By
		}
		d.events[events[0]].namedBy = e.By
		return d.rename(events[0], e.Name, replayed)
	case e.Kind == Halve && len(events) == 1:
		return d.halve(events[0])
	}
	return "", fmt.Errorf("that is not possible with %s", note.Count(len(e.Events), "event"))
}

func (d *draft) rename(e int, name string, replayed bool) (string, error) {
	old := d.events[e]
	switch name = cleanName(name); {
	case name == "":
		return "", errors.New("the new name is empty")
	case replayed && slices.ContainsFunc(d.inUse(), func(other int) bool {
		return other != e && d.events[other].named && sameName(d.events[other].name, name)
	}):
		return "", fmt.Errorf("another event is named %q", name)
	}
	d.events[e].name, d.events[e].named = name, true
	return fmt.Sprintf("renamed %q to %q", old.name, name), nil
}

// cleanName keeps a name on one line, and as a model file will give it back.
func cleanName(name string) string {
	return strings.Join(strings.Fields(strings.ToValidUTF8(name, "\uFFFD")), " ")
}

func (d *draft) merge(events []int, replayed bool) (string, error) {
	if len(events) == 1 && !replayed {
		return "", fmt.Errorf("%s is one event already", d.list(events))
	}
	if len(events) == 1 {
		return fmt.Sprintf("found %s merged already", d.list(events)), nil
	}
	outcome := "merged " + d.list(events)
	for _, e := range events[1:] {
		d.join(d.current(events[0]), e)
	}
	return outcome, nil
}

// join makes one event of two, and returns which is kept: the one that a user
// named, or else the larger.
func (d *draft) join(a, b int) (kept int) {
	steps := d.members()
	if !d.events[a].named && (d.events[b].named || len(steps[b]) > len(steps[a])) {
		a, b = b, a
	}
	for _, i := range steps[b] {
		d.labels[i] = a
	}
	d.events[b].into = a
	return a
}

func (d *draft) setAside(events []int) string {
	n := 0
	for i, e := range d.labels {
		if slices.Contains(events, e) {
			d.put(i, script.None)
			n++
		}
	}
	return fmt.Sprintf("set aside %s, with %s", d.list(events), note.Count(n, "step"))
}

func (d *draft) halve(e int) (string, error) {
	larger, smaller := newSpace(d.text, d.labels).halve(d.members()[e])
	if len(smaller) == 0 {
		return "", fmt.Errorf("nothing tells the steps of %q apart", d.events[e].name)
	}
	added := d.add("")
	for _, i := range smaller {
		d.labels[i] = added
	}
	return fmt.Sprintf("split %q into events of %d and %s", d.events[e].name, len(larger), note.Count(len(smaller), "step")), nil
}

// move puts each of an edit's steps in its event, and lets others follow as its kind says.
func (d *draft) move(e *Edit, replayed bool) (string, error) {
	found, err := d.findSteps(e.Steps, replayed)
	if err != nil {
		return "", err
	}
	targets := make([]int, len(e.Events))
	for t := range targets {
		if targets[t], err = d.findOrAdd(&e.Events[t], replayed); err != nil {
			return "", err
		}
	}
	if slices.ContainsFunc(e.Steps, func(s Step) bool { return s.To < 0 || s.To >= len(targets) }) {
		return "", errors.New("a step has no event to go to")
	}
	before, given := slices.Clone(d.labels), make([]bool, len(d.labels))
	for k, steps := range found {
		for _, i := range steps {
			d.put(i, targets[e.Steps[k].To])
			given[i] = true
		}
	}
	if e.Kind != Move {
		d.follow(before, given, e.Kind)
	}
	for t, target := range targets {
		if e.Events[t].New && !replayed {
			e.Events[t] = d.describe(target, d.members()[target])
			e.Events[t].New = true
		}
	}
	return d.describeMoves(before, given), nil
}

func (d *draft) describeMoves(before []int, given []bool) string {
	moved, confirmed, followed := 0, 0, 0
	var targets []int
	for i, e := range d.labels {
		switch {
		case e != before[i] && given[i]:
			moved, targets = moved+1, append(targets, e)
		case e != before[i]:
			followed++
		case given[i]:
			confirmed++
		}
	}
	outcome := "moved " + note.Count(moved, "step")
	if targets = slices.Compact(slices.Sorted(slices.Values(targets))); len(targets) == 1 {
		outcome += " to " + d.list(targets)
	}
	if confirmed > 0 {
		outcome += fmt.Sprintf(" and confirmed %d", confirmed)
	}
	if followed > 0 {
		outcome += fmt.Sprintf("; %s followed", note.Count(followed, "similar step"))
	}
	return outcome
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
