package plots

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/plot/vg"

	"github.com/scriptmodel/toolkit/scriptmodel/internal/script"
)

// A wire is an arrow's course between two cards. One between neighbouring
// layers is a single curve. Any other runs along a vertical lane, clear of
// the cards that it passes.
type wire struct {
	script.Arrow
	upper, lower *slot
	// up and down tell which ends have a head.
	up, down bool
	lane     vg.Length
	// tight wires run close together, and share lanes.
	tight bool
}

func (w wire) short() bool { return w.lower.layer == w.upper.layer+1 }

const (
	// laneGap keeps a lane from the next one, with room for a tag, and laneMargin from a card.
	laneGap, tightLaneGap vg.Length = 12, 6
	laneMargin            vg.Length = 12
	// sideRoom is the least that holds a bend and a head beside a card.
	sideRoom vg.Length = 15
	// wrongSide is the detour that keeps arrows down on the right and arrows up on the left.
	wrongSide vg.Length = 30
)

// connect lays the arrows, the shortest first, so that long ones go round them.
func (l layers) connect(arrows []script.Arrow, slots map[int]*slot, format format) []wire {
	var wires []wire
	for _, a := range arrows {
		w := wire{Arrow: a, upper: slots[a.From], lower: slots[a.To], down: true, tight: format.compact}
		if w.upper.layer > w.lower.layer {
			w.upper, w.lower, w.up, w.down = w.lower, w.upper, true, false
		}
		twin := slices.IndexFunc(wires, func(other wire) bool { return other.From == a.To && other.To == a.From })
		if twin >= 0 && a.Kind == script.EitherOrder && wires[twin].Kind == a.Kind {
			wires[twin].up, wires[twin].down, wires[twin].ESDs = true, true, wires[twin].ESDs+a.ESDs
			if w.down {
				wires[twin].Share = a.Share
			}
			continue
		}
		wires = append(wires, w)
	}
	slices.SortStableFunc(wires, func(a, b wire) int {
		return cmp.Or((a.lower.layer-a.upper.layer)-(b.lower.layer-b.upper.layer), b.ESDs-a.ESDs)
	})
	for i, w := range wires {
		if !w.short() {
			wires[i].lane = l.lane(w, wires[:i])
		}
	}
	return wires
}

// lane returns the free lane with the least detour.
func (l layers) lane(w wire, laid []wire) vg.Length {
	passed := l[w.upper.layer+1 : w.lower.layer]
	laid = slices.DeleteFunc(slices.Clone(laid), func(other wire) bool {
		return other.short() || other.lower.layer < w.upper.layer || other.upper.layer > w.lower.layer
	})
	gap := laneGap
	if w.tight {
		gap = tightLaneGap
	}
	var candidates []vg.Length
	for _, s := range slices.Concat(l[w.upper.layer : w.lower.layer+1]...) {
		candidates = append(candidates, s.x, s.left()-laneMargin, s.right()+laneMargin, s.left()-sideRoom, s.right()+sideRoom)
	}
	for _, other := range laid {
		candidates = append(candidates, other.lane, other.lane-gap, other.lane+gap)
	}
	best, least := vg.Length(0), vg.Length(math.Inf(1))
	for _, x := range candidates {
		cost := abs(x-w.upper.x) + abs(x-w.lower.x)
		if w.down == (x < w.lower.x) {
			cost += wrongSide
		}
		for _, end := range []*slot{w.upper, w.lower} {
			if l.sideOf(end, x) == 0 && (!w.down || abs(x-end.x) > end.width/2) {
				cost += end.width // it has to squeeze between two layers
			}
		}
		taken := func(other wire) bool {
			return abs(other.lane-x) < gap-0.01 && (other.lane != x || !w.merges(other))
		}
		if cost < least && !passed.covers(x) && !slices.ContainsFunc(laid, taken) {
			best, least = x, cost
		}
	}
	return best
}

// merges reports whether two wires can share a lane without suggesting an arrow that there is not.
func (w wire) merges(other wire) bool {
	return w.tight && w.To == other.To && w.Kind == other.Kind && w.up != w.down && w.up == other.up && w.down == other.down
}

func (l layers) covers(x vg.Length) bool {
	return slices.ContainsFunc(l, func(layer []*slot) bool {
		return slices.ContainsFunc(layer, func(s *slot) bool { return abs(x-s.x) < s.width/2+laneMargin-0.01 })
	})
}

// sideOf returns -1 or 1 if a lane can be reached from the left or right of a card, and else 0.
func (l layers) sideOf(s *slot, lane vg.Length) vg.Length {
	side := vg.Length(math.Copysign(1, float64(lane-s.x)))
	hidden := slices.ContainsFunc(l[s.layer], func(other *slot) bool {
		return side*(other.x-s.x) > 0 && side*(lane-other.x) > -other.width/2-laneMargin+0.01
	})
	if hidden || abs(lane-s.x) < s.width/2+sideRoom-0.01 {
		return 0
	}
	return side
}

// An end is where a wire meets a card, with the direction that points into the card.
type end struct{ x, y, dx, dy vg.Length }

// course returns a wire's line from its upper card to its lower, and its two ends.
func (l layers) course(p *pen, w wire) (line vg.Path, upper, lower end) {
	if w.short() {
		var aside vg.Length
		if !w.down {
			aside = -8 * laneGap // a way back keeps left of the way there
		}
		upper = end{w.upper.port(w.lower.x + aside), w.upper.bottom(), 0, -1}
		lower = end{w.lower.port(w.upper.x + aside), w.lower.top, 0, 1}
		from, to := upper.short(w.up), lower.short(w.down)
		line = p.polyline(from.x, from.y)
		swerve(p, &line, from.x, from.y, to.x, to.y)
		return line, upper, lower
	}
	upper, lower = l.meet(w, w.upper, 1), l.meet(w, w.lower, -1)
	from, to := upper.short(w.up), lower.short(w.down)
	const bend vg.Length = 7
	line = p.polyline(from.x, from.y)
	if upper.dx == 0 {
		swerve(p, &line, from.x, from.y, w.lane, l[w.upper.layer+1][0].top)
	} else {
		line.Line(p.at(w.lane+upper.dx*bend, from.y))
		line.QuadTo(p.at(w.lane, from.y), p.at(w.lane, from.y+bend))
	}
	if lower.dx == 0 {
		y := l[w.lower.layer-1][0].bottom()
		line.Line(p.at(w.lane, y))
		swerve(p, &line, w.lane, y, to.x, to.y)
	} else {
		line.Line(p.at(w.lane, to.y-bend))
		line.QuadTo(p.at(w.lane, to.y), p.at(w.lane+lower.dx*bend, to.y))
		line.Line(p.at(to.x, to.y))
	}
	return line, upper, lower
}

// meet finds the end of a wire that leaves a card downwards (1) or upwards (-1).
func (l layers) meet(w wire, s *slot, direction vg.Length) end {
	side := l.sideOf(s, w.lane)
	if side == 0 {
		return end{s.port(w.lane), s.middle() + direction*s.height/2, 0, -direction}
	}
	// Each kind has its own height on the card's side, so that none hides another.
	offset := map[script.Kind]vg.Length{script.Then: 0.3, script.OneOrTheOther: 0.3, script.EitherOrder: 0.1, script.Again: 0.1}[w.Kind]
	return end{s.x + side*s.width/2, s.middle() + direction*offset*s.height, -side, 0}
}

// port is where a wire towards x meets a card's top or bottom.
func (s *slot) port(x vg.Length) vg.Length {
	reach := 0.42 * s.width
	return s.x + min(max((x-s.x)/4, -reach), reach)
}

// short is where the line stops if the end has a head.
func (e end) short(head bool) end {
	if head {
		e.x, e.y = e.x-e.dx*headLength, e.y-e.dy*headLength
	}
	return e
}

// swerveBend is how far down a swerve each end pulls it straight.
const swerveBend = 0.75

// swerve goes down from one vertical to another.
func swerve(p *pen, line *vg.Path, x0, y0, x1, y1 vg.Length) {
	bend := swerveBend * (y1 - y0)
	line.CubeTo(p.at(x0, y0+bend), p.at(x1, y1-bend), p.at(x1, y1))
}

// swerving says how far across and down a swerve has come, at t from 0 to 1.
func swerving(t vg.Length) (across, down vg.Length) {
	first, second, last := 3*t*(1-t)*(1-t), 3*t*t*(1-t), t*t*t
	return second + last, first*swerveBend + second*(1-swerveBend) + last
}
