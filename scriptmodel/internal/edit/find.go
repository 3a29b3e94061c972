package edit

import (
	"errors"
	"fmt"
	"hash/fnv"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/scriptmodel/toolkit/internal/numeric"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/script"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/text"
)

// An Event points to one by its Name or, without that, its Number. So the zero
// value is no event. Where steps are moved to it, an unknown name makes a new one.
//
// Once an edit is made, the event is known by its Steps, and by its Name if a user gave that.
type Event struct {
	Number int    `json:"number,omitempty"`
	Name   string `json:"name,omitempty"`
	// New asks for a new event, even without a name.
	New   bool   `json:"new,omitempty"`
	Steps []Step `json:"steps,omitempty"`
	// None tells that the Steps were given no event.
	None bool `json:"none,omitempty"`
}

// A Step points to one by its ESD and Position or, without an ESD, to all with its Text.
type Step struct {
	ESD      string `json:"esd,omitempty"`
	Position int    `json:"position,omitempty"`
	Text     string `json:"text,omitempty"`
	// To is where it is moved, as an index of its edit's events.
	To int `json:"to,omitempty"`
	// Name is the answer about it.
	Name string `json:"name,omitempty"`
}

func sameName(a, b string) bool { return text.Key(a) == text.Key(b) }

// An index looks up steps and ESDs.
type index struct {
	keys   []string // of each step's text
	byText map[string][]int
	byID   map[string]int
	// fingerprints hash the texts of each ESD, so that it is known under another id.
	fingerprints []string
}

func (d *draft) find() *index {
	if d.index != nil {
		return d.index
	}
	x := &index{byText: map[string][]int{}, byID: map[string]int{}}
	for n, esd := range d.text.Corpus.ESDs {
		hash := fnv.New64a()
		for _, step := range esd.Steps {
			key := text.Key(step.Text)
			x.byText[key], x.keys = append(x.byText[key], len(x.keys)), append(x.keys, key)
			// A hash never fails. Without spaces and stops, it is the same however prose is cut.
			_, _ = hash.Write([]byte(strings.Join(strings.FieldsFunc(key, func(r rune) bool { return unicode.IsSpace(r) || unicode.IsPunct(r) }), "")))
		}
		x.byID[esd.ID], x.fingerprints = n, append(x.fingerprints, strconv.FormatUint(hash.Sum64(), 36))
	}
	d.index = x
	return x
}

// stepAt returns the step at a position of an ESD.
func (d *draft) stepAt(esd, position int) (step int, ok bool) {
	for _, at := range d.steps[d.features.Starts[esd]:d.features.Starts[esd+1]] {
		if at.Position == position {
			return at.Index, true
		}
	}
	return 0, false
}

// findSteps returns the steps that a user points to with each of some.
func (d *draft) findSteps(wanted []Step) ([][]int, error) {
	found := make([][]int, len(wanted))
	for k, step := range wanted {
		if step.ESD == "" {
			if found[k] = d.find().byText[text.Key(step.Text)]; found[k] == nil {
				return nil, fmt.Errorf("no step reads %q", step.Text)
			}
			continue
		}
		esd, known := d.find().byID[step.ESD]
		i, placed := d.stepAt(esd, step.Position)
		if !known || !placed {
			return nil, fmt.Errorf("there is no step at position %d of write-up %q: see assignments.csv", step.Position, step.ESD)
		}
		found[k] = []int{i}
	}
	return found, nil
}

// findAll looks up what a new edit points to.
func (d *draft) findAll(c *change) (err error) {
	if c.answers, err = d.findSteps(c.Answers); err != nil {
		return err
	}
	if c.steps, err = d.findSteps(c.Steps); err != nil {
		return err
	}
	if c.Kind == SplitOff || c.Kind == Correct || c.Kind == Move {
		return d.findTargets(c)
	}
	for _, wanted := range c.Events {
		e, err := d.findEvent(wanted)
		if err == nil && e == script.None {
			err = fmt.Errorf("there is no event 0, only 1 to %d", len(d.from.Events))
		}
		if err != nil {
			return err
		}
		c.events = numeric.Distinct(append(c.events, e))
	}
	return nil
}

var errUnknownName = errors.New("no event is named")

func (d *draft) findEvent(wanted Event) (int, error) {
	e := wanted.Number
	switch {
	case wanted.Name != "":
		if e = d.named(wanted.Name); e == script.None {
			return e, fmt.Errorf("%w %q", errUnknownName, wanted.Name)
		}
	case e < 0 || e > len(d.from.Events):
		return e, fmt.Errorf("there is no event %d, only 1 to %d", e, len(d.from.Events))
	}
	if e = d.current(e); e != script.None && len(d.members()[e]) == 0 {
		return e, fmt.Errorf("an earlier edit has left %q without steps", d.events[e].name)
	}
	return e, nil
}

// findTargets finds or adds the events that an edit's steps are to go to.
func (d *draft) findTargets(c *change) error {
	c.events = make([]int, len(c.Events))
	done := make([]bool, len(c.Events))
	for k, step := range c.Steps {
		if step.To < 0 || step.To >= len(c.Events) {
			return errors.New("a step has no event to go to")
		}
		if done[step.To] {
			continue
		}
		wanted := c.Events[step.To]
		wanted.Name = cleanName(wanted.Name)
		e, err := d.findEvent(wanted)
		if errors.Is(err, errUnknownName) || wanted.New && (err != nil || wanted.Name == "" || !d.events[e].named) {
			e, err = d.add(wanted.Name, c.steps[k][0]), nil
		}
		if err != nil {
			return err
		}
		c.events[step.To], done[step.To] = e, true
	}
	return nil
}

// named prefers a user's name to one that was found, and the very spelling to another.
func (d *draft) named(name string) (found int) {
	best, key := 0.0, text.Key(name)
	for e, event := range d.events {
		if event.name == "" || text.Key(event.name) != key {
			continue
		}
		if rank := 1 + numeric.Indicator(event.name == name) + 2*numeric.Indicator(event.named); rank > best {
			found, best = e, rank
		}
	}
	return found
}

// A matching says which of this corpus's ESDs an edit has seen, and under which ids.
type matching struct {
	esds map[string]int
	seen []bool
}

// match goes by id and content, then by content, as after ids were replaced, and
// then by id, as after a text was changed.
func (d *draft) match(seen map[string]string) matching {
	x := d.find()
	m := matching{map[string]int{}, make([]bool, len(x.fingerprints))}
	take := func(id string, esd int) {
		if _, done := m.esds[id]; !done && !m.seen[esd] {
			m.esds[id], m.seen[esd] = esd, true
		}
	}
	unmatched := map[string][]string{}
	for id, fingerprint := range seen {
		if esd, ok := x.byID[id]; ok && x.fingerprints[esd] == fingerprint {
			take(id, esd)
		} else {
			unmatched[fingerprint] = append(unmatched[fingerprint], id)
		}
	}
	for _, ids := range unmatched {
		slices.Sort(ids)
	}
	for esd, fingerprint := range x.fingerprints {
		if ids := unmatched[fingerprint]; len(ids) > 0 && !m.seen[esd] {
			take(ids[0], esd)
			unmatched[fingerprint] = ids[1:]
		}
	}
	for id := range seen {
		if esd, ok := x.byID[id]; ok {
			take(id, esd)
		}
	}
	return m
}

// findStepsAgain returns the steps that each of some from a made edit now is.
// One that is gone, or reads otherwise, has none.
func (d *draft) findStepsAgain(wanted []Step, m matching) [][]int {
	found := make([][]int, len(wanted))
	for k, step := range wanted {
		key := text.Key(step.Text)
		esd, matched := m.esds[step.ESD]
		switch {
		case step.ESD == "":
			found[k] = d.find().byText[key]
		case matched:
			found[k] = d.nearest(esd, step.Position, key)
		default:
			placed := only(d.find().byText[key], func(i int) bool { return !m.seen[d.steps[i].ESD] && d.steps[i].Position == step.Position })
			if own := only(placed, func(i int) bool { return d.steps[i].ID == step.ESD }); len(own) == 1 {
				found[k] = own
			} else if len(placed) == 1 {
				found[k] = placed
			}
		}
	}
	return found
}

// nearest returns the step of an ESD that has a text, and is nearest to a position:
// steps before it may have been added or removed. Prose may have been cut otherwise,
// and then a piece that holds the text, or is held by it, will do.
func (d *draft) nearest(esd, position int, key string) (found []int) {
	const otherCut = 1 << 30
	least := math.MaxInt
	for _, at := range d.steps[d.features.Starts[esd]:d.features.Starts[esd+1]] {
		own, distance := d.find().keys[at.Index], max(at.Position-position, position-at.Position)
		if own != key {
			if distance += otherCut; at.Step.Sentence == 0 || !strings.Contains(own, key) && !strings.Contains(key, own) {
				continue
			}
		}
		if distance < least {
			found, least = []int{at.Index}, distance
		}
	}
	return found
}
