package edit

import (
	"fmt"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/scriptmodel/toolkit/internal/note"
	"github.com/scriptmodel/toolkit/internal/numeric"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/events"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/script"
)

// move puts each of an edit's steps in its event, and lets others follow as its
// kind says. In a replay they have followed already, since its events are bound.
func (d *draft) move(c *change) (string, error) {
	if len(c.Steps) == 0 && len(c.Answers) > 0 {
		return "", nil
	}
	before, given := slices.Clone(d.labels), slices.Concat(c.steps...)
	for k, steps := range c.steps {
		for _, i := range steps {
			if to := c.events[c.Steps[k].To]; d.admits(to, i) {
				d.put(i, to, c.By)
			} else if !c.replayed {
				return "", fmt.Errorf("an event has one speaker: %q is of %s, and %s of %s", d.steps[i].Step.Text, d.source(i), d.list([]int{to}), d.events[to].source)
			}
		}
	}
	d.remember(c.Edit, c.steps, nil)
	if !c.replayed {
		if err := d.letFollow(c, before); err != nil {
			return "", err
		}
	}
	bindings := d.bindings(c.events)
	if k := slices.Index(c.events, script.None); k >= 0 {
		if c.replayed {
			bindings[k] = c.bindings[k]
		}
		for i, e := range d.labels {
			if e == script.None && before[i] != e {
				bindings[k].steps = append(bindings[k].steps, i)
			}
		}
		for _, i := range bindings[k].steps {
			d.groups[i] = script.None
		}
	}
	c.bindings = bindings
	d.regroup(c.events...)
	if c.replayed {
		return "moved " + note.Count(len(given), "step") + d.destination(given), nil
	}
	return d.describeMoves(before, given), nil
}

// letFollow also adds the events that steps have left to the edit's.
func (d *draft) letFollow(c *change, before []int) error {
	unchanged, err := d.findSteps(c.Unchanged)
	if err != nil {
		return err
	}
	held := make([]bool, len(before))
	for _, i := range slices.Concat(unchanged...) {
		held[i] = true
	}
	var k *events.Kernel
	for from, steps := range numeric.Members(before, len(d.events)) {
		moved := only(steps, func(i int) bool { return d.labels[i] != from })
		free := only(steps, func(i int) bool { return d.isFree(i) && !held[i] })
		if len(moved) > 0 && !slices.Contains(c.events, from) {
			c.events = append(c.events, from)
		}
		if len(moved) == 0 || len(free) == 0 || c.Kind == Move {
			continue
		}
		if k == nil {
			k = events.NewKernel(d.features, before)
		}
		if c.Kind == SplitOff && from != script.None {
			d.divide(k, moved, steps, free)
		} else {
			d.follow(k, only(steps, func(i int) bool { return d.checked[i] }), free)
		}
	}
	return nil
}

// follow moves the free steps of an event that are much like an example which has left it.
func (d *draft) follow(k *events.Kernel, examples, free []int) {
	const stay = 1.5 // A correction says that the rest of its event is mostly right.
	r := d.regress(k, examples)
	for _, i := range free {
		scores, unexplained := r.predict(i)
		if g := d.best(i, r, scores, d.labels[i], stay*unexplained); g.event != d.labels[i] {
			d.labels[i], d.confidence[i] = g.event, g.confidence
		}
	}
}

// divide gives the free steps of an event to a part that has left it, where
// they are more like that part than like the rest.
func (d *draft) divide(k *events.Kernel, part, all, free []int) {
	const rounds = 4
	from, to := k.Groups[part[0]], d.labels[part[0]]
	for range rounds {
		rest := only(all, func(i int) bool { return d.labels[i] == from })
		if len(rest) == 0 || len(part) == 0 {
			return
		}
		toPart, toRest := k.Means(free, part), k.Means(free, rest)
		for j, i := range free {
			if d.labels[i] = from; toPart[j] > toRest[j] && d.admits(to, i) {
				d.labels[i] = to
			}
		}
		part = only(all, func(i int) bool { return d.labels[i] == to })
	}
}

func (d *draft) describeMoves(before, given []int) string {
	moved := only(numeric.Distinct(given), func(i int) bool { return d.labels[i] != before[i] })
	outcome, followed := "moved "+note.Count(len(moved), "step")+d.destination(moved), -len(moved)
	for i, e := range d.labels {
		if e != before[i] {
			followed++
		}
	}
	if followed > 0 {
		outcome += fmt.Sprintf("; %s followed", note.Count(followed, "similar step"))
	}
	return outcome
}

// destination names the event of some steps, if they have only one.
func (d *draft) destination(steps []int) string {
	if events := numeric.Distinct(numeric.Pick(d.labels, steps)); len(events) == 1 {
		return " to " + d.list(events)
	}
	return ""
}

// halve parts an event by kernel 2-means, from the best of a few starts. The larger part keeps the name.
func (d *draft) halve(c *change) (string, error) {
	if c.replayed && len(c.Events) == 2 {
		c.bindings = d.bindings(c.events)
		return "kept apart " + d.list(c.events), nil
	}
	if len(c.events) != 1 {
		return "", c.impossible()
	}
	const starts = 6
	e, steps := c.events[0], d.members()[c.events[0]]
	k, added := events.NewKernel(d.features, slices.Clone(d.labels)), d.add("", steps[0])
	// cohesion is what 2-means raises: the similarity of the steps to their part's mean.
	cohesion := func(part []int) float64 { return floats.Sum(k.Means(part, part)) }
	var smaller []int
	best := 0.0
	for _, start := range numeric.EvenlySpaced(steps, starts) {
		d.labels[start] = added
		d.divide(k, []int{start}, steps, steps)
		one, other := only(steps, func(i int) bool { return d.labels[i] == e }), only(steps, func(i int) bool { return d.labels[i] != e })
		if len(one) < len(other) {
			one, other = other, one
		}
		if sum := cohesion(one) + cohesion(other); len(other) > 0 && sum > best {
			best, smaller = sum, other
		}
		for _, i := range steps {
			d.labels[i] = e
		}
	}
	if len(smaller) == 0 {
		return "", fmt.Errorf("nothing tells the steps of %q apart", d.events[e].name)
	}
	for _, i := range smaller {
		d.labels[i] = added
	}
	d.regroup(e, added)
	c.bindings = d.bindings([]int{e, added})
	return fmt.Sprintf("split %q into events of %d and %s", d.events[e].name, len(steps)-len(smaller), note.Count(len(smaller), "step")), nil
}
