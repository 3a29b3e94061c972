package edit

import (
	"math"
	"slices"

	"github.com/scriptmodel/toolkit/internal/numeric"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/script"
)

// A corrected step is an example, which draws the other steps of the event that
// it left. The weights were chosen on DeScript, STAR, FloDial and COD, with gold
// labels for the corrections.
const (
	// groupPull is that of the steps that have gone the same way, beside the
	// nearest example's and the new event's, which are 1.
	groupPull = 0.2
	// confidenceHold keeps a sure step in its event, and confirmedHold one that is like a confirmed step.
	confidenceHold, confirmedHold = 0.3, 1.5
	// muchAlike is the likeness from which an example speaks for a step.
	muchAlike = 0.6
	// margin is the lead in likeness that makes a move e times as likely right as wrong.
	margin = 0.25
)

const (
	// rounds lets the events' centres move with the steps.
	rounds = 3
	// mostExamples bounds the work for each way that steps were moved.
	mostExamples = 50
)

// follow lets unchecked steps go where the given ones were put. Before holds the
// labels without those.
func (d *draft) follow(before []int, given []bool, kind Kind) {
	s := newSpace(d.text, before)
	var sources []*source
	for from, steps := range members(before, len(d.events)) {
		if slices.ContainsFunc(steps, func(i int) bool { return given[i] && d.labels[i] != from }) {
			sources = append(sources, d.newSource(s, from, steps))
		}
	}
	for range rounds {
		now := d.members()
		for _, one := range sources {
			d.draw(s, one, now, kind)
		}
	}
}

// A source is an event that steps were moved from.
type source struct {
	event       int
	steps, free []int
	// targets are where its checked steps are now, the event itself included.
	targets []int
	// By free step, confidence is as it was, and nearest is the likeness to a
	// target's nearest example, with 1 more for the same wording.
	confidence []float64
	nearest    map[int][]float64
}

func (d *draft) newSource(s *space, from int, steps []int) *source {
	src, examples := &source{event: from, steps: steps, nearest: map[int][]float64{}}, map[int][]int{}
	for _, i := range steps {
		if e := d.labels[i]; !d.checked[i] {
			src.free, src.confidence = append(src.free, i), append(src.confidence, d.confidence[i])
		} else if examples[e] = append(examples[e], i); len(examples[e]) == 1 {
			src.targets = append(src.targets, e)
		}
	}
	for _, e := range src.targets {
		nearest, worded := make([]float64, len(src.free)), map[string]bool{}
		for _, a := range sample(examples[e], mostExamples) {
			for k, like := range s.likenesses(s.steps[a], src.free) {
				nearest[k] = max(nearest[k], like)
			}
		}
		for _, a := range examples[e] {
			worded[s.wording(a)] = true
		}
		for k, i := range src.free {
			if worded[s.wording(i)] {
				nearest[k]++
			}
		}
		src.nearest[e] = nearest
	}
	// Unless an example is much like it, the event's most typical step is taken for confirmed.
	typical := s.byLikeness(steps)[0]
	if k, free := slices.BinarySearch(src.free, typical); free && src.nearest[from] == nil && from != script.None &&
		!slices.ContainsFunc(src.targets, func(e int) bool { return src.nearest[e][k] >= muchAlike }) {
		src.nearest[from] = s.likenesses(s.steps[typical], src.free)
	}
	return src
}

// draw decides anew where each free step of a source goes.
func (d *draft) draw(s *space, src *source, now [][]int, kind Kind) {
	own := s.likenesses(s.centre(now[src.event]), src.free)
	lead, to := slices.Repeat([]float64{math.Inf(-1)}, len(src.free)), make([]int, len(src.free))
	confirmed := src.nearest[src.event]
	for _, e := range src.targets {
		if e == src.event {
			continue
		}
		gone := slices.DeleteFunc(slices.Clone(src.steps), func(i int) bool { return d.labels[i] != e })
		group, theirs := s.likenesses(s.centre(gone), src.free), s.likenesses(s.centre(now[e]), src.free)
		if kind == SplitOff {
			group, own = s.meanLikenesses(gone, src.free), s.meanLikenesses(now[src.event], src.free)
		}
		for k, nearest := range src.nearest[e] {
			// Steps of no event have no centre that would hold the unrelated ones.
			if src.event == script.None && nearest < muchAlike {
				continue
			}
			pull, hold := nearest+theirs[k]+groupPull*group[k], confidenceHold*src.confidence[k]
			if confirmed != nil {
				hold = max(hold, confirmedHold*confirmed[k])
			}
			// A split asks for two events, so a step just takes the one whose steps are nearer.
			if kind == SplitOff && nearest <= 1 {
				pull, hold = group[k], 0
			}
			if pull-hold-own[k] > lead[k] {
				lead[k], to[k] = pull-hold-own[k], e
			}
		}
	}
	staying := 0
	for _, by := range lead {
		if by <= 0 {
			staying++
		}
	}
	// Where most of an event goes and no step of it is confirmed, it was a fragment of another.
	dissolves := kind != SplitOff && src.event != script.None && confirmed == nil && 2*staying < len(src.steps)
	for k, i := range src.free {
		if d.labels[i], d.confidence[i] = src.event, src.confidence[k]; lead[k] > 0 || dissolves {
			d.labels[i], d.confidence[i] = to[k], min(numeric.Logistic(lead[k]/margin), mostInferred)
		}
	}
}

// mostInferred keeps a step that followed less sure than one that a user checked.
const mostInferred = 0.9
