package edit

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/scriptmodel/toolkit/internal/note"
	"github.com/scriptmodel/toolkit/internal/numeric"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/script"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/text"
)

// NoEvent is the answer for a step that belongs to none.
const NoEvent = "none"

// An answerName is one event: a name that is given to the steps of two speakers is two.
type answerName struct {
	key    string
	source source
}

// A memory holds the answers so far, so that a reader can go on with a name whose
// event has since been renamed or merged.
type memory struct {
	// latest has each step's answer, and steps those that have had each.
	latest map[int]answerName
	steps  map[answerName][]int
	// firm marks the steps that were moved, or given one answer twice. Those are no slips.
	firm map[int]bool
}

func (d *draft) remember(e *Edit, steps, answers [][]int) {
	for _, i := range slices.Concat(steps...) {
		d.memory.firm[i] = true
		delete(d.memory.latest, i)
	}
	for k, found := range answers {
		for _, i := range found {
			d.rememberAnswer(e, e.Answers[k].Name, i)
		}
	}
}

func (d *draft) rememberAnswer(e *Edit, name string, step int) {
	m, key := d.memory, answerName{text.Key(name), d.source(step)}
	m.firm[step] = e.Kind == Move || m.latest[step] == key
	m.latest[step], m.steps[key] = key, append(m.steps[key], step)
}

// eventOf finds or adds the event that an answer about a step names.
func (d *draft) eventOf(name string, step int, by script.Reader) int {
	if sameName(name, NoEvent) {
		return script.None
	}
	key := answerName{text.Key(name), d.source(step)}
	e := d.current(d.named(name))
	for n, given := 2, name; e != script.None && d.events[e].source != key.source; n++ {
		name = fmt.Sprintf("%s (%d)", given, n)
		e = d.current(d.named(name))
	}
	if !d.events[e].named {
		earlier := only(d.memory.steps[key], func(i int) bool { return d.memory.latest[i] == key })
		e = cmp.Or(commonest(earlier, d.label), e)
	}
	if e == script.None {
		e = d.add("", step)
	}
	if event := &d.events[e]; !event.named {
		event.name, event.named, event.namedBy = name, true, by
	}
	return e
}

// answer puts each answered step in its event, and learns the other steps' events.
func (d *draft) answer(c *change) error {
	if len(slices.Concat(c.answers...)) == 0 { // In a replay, their steps may all be gone.
		if c.Kind == Answer {
			return errors.New("no answer was given")
		}
		return nil
	}
	c.Answers = slices.Clone(c.Answers)
	before, known := slices.Clone(d.labels), len(d.events)
	for k := range c.Answers {
		a := &c.Answers[k]
		if a.Name = cleanName(a.Name); text.Key(a.Name) == "" {
			return fmt.Errorf("the answer about step %d of write-up %q is empty: for no event, answer %q", a.Position, a.ESD, NoEvent)
		}
		for _, i := range c.answers[k] {
			d.put(i, d.eventOf(a.Name, i, c.By), c.By)
			d.rememberAnswer(c.Edit, a.Name, i)
		}
	}
	if d.answered = true; c.Kind != Move && !c.deferred {
		c.slips = d.learn(before)
	}
	// Where a model only has another word for a person's event, that keeps its name.
	now := d.members()
	for e, steps := range numeric.Members(before, known) {
		successor := commonest(steps, d.label)
		if c.By.Model && d.events[e].namedByPerson() && successor >= known && commonest(now[successor], func(i int) int { return before[i] }) == e {
			d.join(e, d.current(successor))
		}
	}
	return nil
}

func (c *change) sayAnswers() string {
	if len(c.Answers) == 0 {
		return ""
	}
	said := fmt.Sprintf("took %s%s; %.1f%% of the steps changed their event", note.Count(len(c.Answers), "answer"), credit(c.By), 100*c.Changed)
	if c.slips > 0 {
		said += fmt.Sprintf("; %s gave way to several others about steps like it (to insist, give it again)", note.Count(c.slips, "answer"))
	}
	if len(c.Steps) > 0 {
		return ", and " + said
	}
	return said
}
