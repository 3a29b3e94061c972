package script

import (
	"cmp"
	"slices"
)

const (
	// minWitnesses keeps one person's slip from being taken for a habit.
	minWitnesses = 2
	// commonFrom is the part of an event's write-ups that must go on to another
	// for an arrow, which leaves room for a fork of up to five ways.
	commonFrom = 0.2
	// An event in under rareBelow of the write-ups has arrows only if it is on a
	// common way out of an event that has them.
	rareBelow = 0.1
	// maxInGraph is about the most events that a reader can follow arrows through.
	maxInGraph = 80
)

func (r *routes) common(w way) bool {
	return r.follows[w] >= minWitnesses && float64(r.follows[w]) >= commonFrom*float64(r.having(w.from))
}

// shown marks the events of the graph: those of many write-ups, and those that
// common ways lead to from them, such as the far branches of a tree of questions.
func (r *routes) shown(ways []way) []bool {
	shown := make([]bool, len(r.Events)+1)
	for e := range shown {
		shown[e] = float64(r.having(e)) >= rareBelow*float64(r.travelled) && (r.having(e) >= minWitnesses || r.travelled < fewESDs)
	}
	for grown := true; grown; {
		grown = false
		for _, w := range ways {
			if shown[w.from] && !shown[w.to] && r.common(w) {
				shown[w.to], grown = true, true
			}
		}
	}
	var commonest []int
	for e := 1; e < len(shown); e++ {
		if shown[e] {
			commonest = append(commonest, e)
		}
	}
	slices.SortStableFunc(commonest, func(a, b int) int { return r.having(b) - r.having(a) })
	for _, e := range commonest[min(len(commonest), maxInGraph):] {
		shown[e] = false
	}
	return shown
}

// chosen keeps the common ways. So that no event hangs loose, it adds each
// event's commonest way in and way out where it has none.
func (r *routes) chosen(ways []way) []way {
	bestIn, bestOut := map[int]way{}, map[int]way{}
	offer := func(best map[int]way, e int, w way) {
		if held, ok := best[e]; !ok || r.better(w, held) {
			best[e] = w
		}
	}
	for _, w := range ways {
		if !r.goesBack(w) {
			offer(bestIn, w.to, w)
		}
		offer(bestOut, w.from, w)
	}
	for _, w := range ways {
		if r.common(w) && !r.goesBack(w) {
			delete(bestIn, w.to)
		}
	}
	return slices.DeleteFunc(ways, func(w way) bool { return !r.common(w) && bestIn[w.to] != w && bestOut[w.from] != w })
}

// better prefers the way that more write-ups take, and then the one between commoner events.
func (r *routes) better(x, y way) bool {
	return cmp.Or(r.follows[x]-r.follows[y], r.having(x.from)+r.having(x.to)-r.having(y.from)-r.having(y.to)) > 0
}

func (r *routes) goesBack(w way) bool { return 2*r.returns[w] > r.follows[w] }

// rivals lists the events that write-ups go on to in place of a way's end.
func (r *routes) rivals(w way, ways []way) []int {
	var events []int
	for _, other := range ways {
		if other.from == w.from && other.to != border && r.forks(w.from, w.to, other.to) {
			events = append(events, other.to)
		}
	}
	return events
}

func (r *routes) kind(w way, rivals []int) Kind {
	switch {
	case r.goesBack(w):
		return Again
	case r.EitherOrder(w.from, w.to):
		return EitherOrder
	case len(rivals) > 0:
		return OneOrTheOther
	}
	return Then
}
