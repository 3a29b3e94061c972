package edit

import (
	"errors"
	"fmt"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/scriptmodel/toolkit/scriptmodel/internal/script"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/text"
)

// An Event points to one by its Name or, without that, its Number. So the zero
// value is no event. Where steps are moved to it, an unknown name makes a new one.
type Event struct {
	Number int    `json:"number,omitempty"`
	Name   string `json:"name,omitempty"`
	// New asks for a new event, even without a name.
	New bool `json:"new,omitempty"`
	// Once an edit is made, the event is known by some of its Steps and by its Share of all.
	Steps []Step  `json:"steps,omitempty"`
	Share float64 `json:"share,omitempty"`
}

// A Step points to one by its ESD and Position or, without an ESD, to all with its Text.
type Step struct {
	ESD      string `json:"esd,omitempty"`
	Position int    `json:"position,omitempty"`
	Text     string `json:"text,omitempty"`
	// To is where it goes, as an index of its edit's events.
	To int `json:"to,omitempty"`
}

const (
	// anchors is the number of steps that an event is known by.
	anchors = 30
	// leastOverlap is the Dice coefficient from which events of two fits are the same.
	// Where a half must be told from its whole, closeOverlap is needed.
	leastOverlap, closeOverlap = 0.5, 0.8
)

func sameName(a, b string) bool { return text.Key(a) == text.Key(b) }

// findAll returns the distinct events that are pointed to. Each must have steps.
func (d *draft) findAll(wanted []Event, replayed bool, least float64) (events []int, err error) {
	var doubtful []int
	for k := range wanted {
		var e int
		overlap := 1.0
		if replayed {
			e, overlap = d.match(wanted[k])
		} else if e, err = d.find(&wanted[k]); err != nil {
			return nil, err
		} else if e == script.None {
			return nil, fmt.Errorf("there is no event 0, only 1 to %d", len(d.from.Events))
		}
		if doubtful = append(doubtful, e); overlap >= least && !slices.Contains(events, e) {
			events = append(events, e)
		}
	}
	// An event that this fit has made a part of another needs no match of its own.
	for k, e := range doubtful {
		if !slices.Contains(events, e) {
			return nil, fmt.Errorf("this fit has no event like %q", wanted[k].Name)
		}
	}
	return events, nil
}

var errUnknownName = errors.New("no event is named")

// find returns the event that a user points to, and notes its steps in wanted.
func (d *draft) find(wanted *Event) (int, error) {
	e := wanted.Number
	switch {
	case wanted.Name != "":
		if e = d.named(wanted.Name); e == script.None {
			return e, fmt.Errorf("%w %q", errUnknownName, wanted.Name)
		}
	case e < 0 || e > len(d.from.Events):
		return e, fmt.Errorf("there is no event %d, only 1 to %d", e, len(d.from.Events))
	case e == script.None:
		return e, nil
	}
	e = d.current(e)
	steps := d.members()[e]
	if len(steps) == 0 {
		return e, fmt.Errorf("an earlier edit has left %q without steps", d.events[e].name)
	}
	*wanted = d.describe(e, steps)
	return e, nil
}

// describe returns what another fit can know an event by.
func (d *draft) describe(e int, steps []int) Event {
	known, some := Event{Name: d.events[e].name, Share: float64(len(steps)) / float64(len(d.labels))}, sample(steps, anchors)
	for at := range d.text.All() {
		if _, ok := slices.BinarySearch(some, at.Index); ok {
			known.Steps = append(known.Steps, Step{ESD: at.ID, Position: at.Position, Text: at.Step.Text})
		}
	}
	return known
}

// named prefers a user's name to one that was found, and the very spelling to another.
func (d *draft) named(name string) (found int) {
	best := 0
	for e, event := range d.events {
		if e == script.None || !sameName(event.name, name) {
			continue
		}
		rank := 1
		if event.name == name {
			rank++
		}
		if event.named {
			rank += 2
		}
		if rank > best {
			found, best = e, rank
		}
	}
	return found
}

// findOrAdd is find for an event that steps are to go to.
func (d *draft) findOrAdd(wanted *Event, replayed bool) (int, error) {
	wanted.Name = cleanName(wanted.Name)
	if !wanted.New && (!replayed || wanted.Steps == nil) {
		e, err := d.find(wanted)
		if wanted.New = errors.Is(err, errUnknownName); !wanted.New {
			return e, err
		}
	}
	if e := d.current(d.named(wanted.Name)); d.events[e].named {
		return e, nil
	}
	e, overlap := script.None, 0.0
	if replayed {
		e, overlap = d.match(*wanted)
	}
	switch {
	case !wanted.New && e != script.None:
		return e, nil
	case !wanted.New:
		return d.add(""), nil
	case overlap < closeOverlap || d.events[e].named:
		return d.add(wanted.Name), nil
	case wanted.Name != "": // This fit has found the event by itself.
		d.events[e].name, d.events[e].named = wanted.Name, true
	}
	return e, nil
}

// match returns the event that has most of the steps that one of another fit is
// known by, and the two events' overlap.
func (d *draft) match(wanted Event) (e int, overlap float64) {
	found, _ := d.findSteps(wanted.Steps, true)
	votes := make([]float64, len(d.events))
	for _, steps := range found {
		for _, i := range steps {
			votes[d.labels[i]] += 1 / float64(len(steps))
		}
	}
	if e = floats.MaxIdx(votes); e == script.None {
		return e, 0
	}
	share := float64(len(d.members()[e])) / float64(len(d.labels))
	return e, 2 * votes[e] / floats.Sum(votes) * wanted.Share / (wanted.Share + share)
}

// findSteps returns those that each of some is pointed to, and notes their texts.
// In a replay a step that is not in its place is sought by its text, and may be missing.
func (d *draft) findSteps(wanted []Step, replayed bool) ([][]int, error) {
	byPlace, byText := map[Step]text.At{}, map[string][]int{}
	for at := range d.text.All() {
		key := text.Key(at.Step.Text)
		byPlace[Step{ESD: at.ID, Position: at.Position}], byText[key] = at, append(byText[key], at.Index)
	}
	found, missing := make([][]int, len(wanted)), 0
	for k, step := range wanted {
		at, placed := byPlace[Step{ESD: step.ESD, Position: step.Position}]
		switch alike := byText[text.Key(step.Text)]; {
		case placed && !replayed:
			found[k], wanted[k].Text = []int{at.Index}, at.Step.Text
		case placed && slices.Contains(alike, at.Index):
			found[k] = []int{at.Index}
		case step.ESD != "" && !replayed:
			return nil, fmt.Errorf("there is no step at position %d of write-up %q: see assignments.csv", step.Position, step.ESD)
		case alike == nil && !replayed:
			return nil, fmt.Errorf("no step reads %q", step.Text)
		case alike == nil:
			missing++
		default:
			found[k] = alike
		}
	}
	if missing > 0 && missing == len(wanted) {
		return nil, errors.New("this fit has none of the steps")
	}
	return found, nil
}
