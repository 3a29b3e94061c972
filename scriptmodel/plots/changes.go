package plots

import (
	"cmp"
	"slices"

	"github.com/scriptmodel/toolkit/scriptmodel"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/fitting"
)

// A change is what became of some steps from one result to another.
type change int

const (
	kept change = iota
	split
	merged
	moved
	// stray steps are too few to say anything of their events.
	stray
)

func (c change) String() string {
	return [...]string{"same", "split", "merged", "moved", "other steps"}[c]
}

// A link counts the steps that have one event in the first result and one in
// the second. Its ends are rows, as rowOf gives them.
type link struct {
	ends   [2]int
	steps  int
	change change
}

// A comparison tells how the events of two results share their steps.
type comparison struct {
	labels [2][]string
	// steps and changes hold, for each side, those of each row.
	steps   [2][]int
	changes [2][]change
	links   []link
	// shared counts the steps that both results have.
	shared int
}

// A link is a real part of an event if it has partFrom of the event's steps,
// and two steps or more unless that is all.
const partFrom = 0.25

// compare matches steps by write-up, position and text.
func compare(a, b *scriptmodel.Result) comparison {
	type step struct {
		stepID
		text string
	}
	var c comparison
	first, counts := map[step]int{}, map[[2]int]int{}
	for side, r := range []*scriptmodel.Result{a, b} {
		c.labels[side] = append(eventLabels(r), noEvent)
		rows := len(c.labels[side])
		c.steps[side], c.changes[side] = make([]int, rows), make([]change, rows)
		assigned := fitting.ScriptOf(r).Assigned
		for at := range fitting.ScriptOf(r).Text.All() {
			s, event := step{stepID{at.ID, at.Position}, at.Step.Text}, assigned[at.Index]
			if side == 0 {
				first[s] = rowOf(event, rows)
			} else if from, shared := first[s]; shared {
				counts[[2]int{from, rowOf(event, rows)}]++
			}
		}
	}
	for ends, steps := range counts {
		c.links, c.shared = append(c.links, link{ends, steps, stray}), c.shared+steps
		c.steps[0][ends[0]] += steps
		c.steps[1][ends[1]] += steps
	}
	slices.SortFunc(c.links, func(x, y link) int { return cmp.Or(x.ends[0]-y.ends[0], x.ends[1]-y.ends[1]) })
	c.markDivided(0, split)
	c.markDivided(1, merged)
	c.markMoved()
	return c
}

// isPart reports whether a link joins two events, and is a real part of the one on a side.
func (c *comparison) isPart(l link, side int) bool {
	if l.ends[0] == len(c.labels[0])-1 || l.ends[1] == len(c.labels[1])-1 {
		return false
	}
	all := c.steps[side][l.ends[side]]
	return l.steps >= min(2, all) && float64(l.steps) >= partFrom*float64(all)
}

// isPiece also counts a link that is most of the event at its other end, so that
// a small event that leaves or joins a large one is noticed.
func (c *comparison) isPiece(l link, side int) bool {
	other := 1 - side
	return c.isPart(l, side) || c.isPart(l, other) && l.steps >= 2 && 2*l.steps > c.steps[other][l.ends[other]]
}

// markDivided marks the events of a side that have several pieces.
func (c *comparison) markDivided(side int, as change) {
	parts := make([]int, len(c.labels[side]))
	for _, l := range c.links {
		if c.isPiece(l, side) {
			parts[l.ends[side]]++
		}
	}
	for i, l := range c.links {
		if c.isPiece(l, side) && parts[l.ends[side]] > 1 {
			c.changes[side][l.ends[side]] = as
			if l.change == stray {
				c.links[i].change = as
			}
		}
	}
}

// markMoved takes the links that are the same event on both sides. It keeps the
// heaviest set of them that does not cross; the others have moved.
func (c *comparison) markMoved() {
	var same []*link
	for i, l := range c.links {
		if l.change == stray && c.isPart(l, 0) && c.isPart(l, 1) {
			same = append(same, &c.links[i])
		}
	}
	weight, previous, last := make([]int, len(same)), make([]int, len(same)), -1
	for i, l := range same {
		l.change, previous[i] = moved, -1
		for j, earlier := range same[:i] {
			if earlier.ends[1] < l.ends[1] && weight[j] > weight[i] {
				weight[i], previous[i] = weight[j], j
			}
		}
		if weight[i] += l.steps; last < 0 || weight[i] > weight[last] {
			last = i
		}
	}
	for i := last; i >= 0; i = previous[i] {
		same[i].change = kept
	}
	for _, l := range same {
		c.changes[1][l.ends[1]] = l.change
	}
}
