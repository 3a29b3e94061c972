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
	if len(c.Answers) == 0 {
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
	for e, steps := range members(before, known) {
		heir := commonest(steps, d.label)
		if c.By.Model && d.events[e].namedByPerson() && heir >= known && commonest(now[heir], func(i int) int { return before[i] }) == e {
			d.join(e, d.current(heir))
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

// learn labels the free steps by all the checked ones. A step stays with its group
// unless answers speak against that. Where most of a group leaves, all of it does.
// It also mends and counts the clear slips, which are no examples from then on.
func (d *draft) learn(before []int) (slips int) {
	r := d.regress(d.newKernel(d.groups), only(d.checkedSteps(), func(i int) bool { return d.confidence[i] == 1 }))
	for i, g := range r.slips {
		if _, answered := d.memory.latest[i]; answered && !d.memory.firm[i] && d.admits(g.event, i) {
			d.labels[i], d.confidence[i], slips = g.event, g.confidence, slips+1
		}
	}
	const stay = 0.5 // the prior, beside an answer's 1
	for _, group := range numeric.Groups(d.groups) {
		home := commonest(group, func(i int) int { return before[i] })
		free := only(group, d.isFree)
		guesses, leaving := make([][2]guess, len(free)), len(group)-len(free)
		for j, i := range free {
			scores, unexplained := r.predict(i)
			guesses[j] = [2]guess{d.best(i, r, scores, home, stay*unexplained), d.best(i, r, scores, home, 0)}
			if guesses[j][0].event != home {
				leaving++
			}
		}
		leaving -= len(only(group, func(i int) bool { return !d.isFree(i) && d.labels[i] == home }))
		_, asked := r.groups.Find(d.groups[group[0]])
		for j, i := range free {
			g := guesses[j][0]
			if 2*leaving > len(group) && d.groups[i] != script.None {
				g = guesses[j][1]
			}
			if asked || g.event != d.labels[i] {
				d.labels[i], d.confidence[i] = g.event, g.confidence
			}
		}
	}
	return slips
}

// A guess is a step's event by a regression.
type guess struct {
	event      int
	confidence float64
}

// mostInferred keeps a guess less sure than an answer.
const mostInferred = 0.99

// best returns the event of the highest score that admits a step, where its home has so much more.
func (d *draft) best(step int, r *regression, scores []float64, home int, prior float64) guess {
	if c, ok := r.events.Find(home); ok {
		prior += scores[c]
	}
	if !d.admits(home, step) {
		home = d.labels[step]
	}
	best, top := home, max(prior, 0)
	squares := top * top
	for c, e := range r.events.Values {
		if e == home || scores[c] <= 0 || !d.admits(e, step) {
			continue
		}
		if squares += scores[c] * scores[c]; scores[c] > top {
			best, top = e, scores[c]
		}
	}
	if squares == 0 {
		return guess{best, 0}
	}
	return guess{best, min(top*top/squares, mostInferred)}
}

// classify gives each of some steps the event of the examples that it is most like.
func (d *draft) classify(examples, steps []int) {
	if len(steps) == 0 {
		return
	}
	home := commonest(examples, d.label)
	var r *regression
	if slices.ContainsFunc(examples, func(i int) bool { return d.labels[i] != home }) {
		r = d.regress(d.newKernel(d.groups), examples)
	}
	for _, i := range steps {
		if r != nil {
			scores, _ := r.predict(i)
			d.labels[i] = d.best(i, r, scores, home, 0).event
		} else if d.admits(home, i) {
			d.labels[i] = home
		}
	}
}
