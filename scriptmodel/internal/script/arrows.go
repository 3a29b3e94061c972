package script

import (
	"cmp"
	"slices"
)

const (
	// minWitnesses keeps one person's slip from being taken for a habit.
	minWitnesses = 2
	// An event has arrows if it is in usualFrom of the write-ups, or in rareBelow
	// and on a common way. Others would tangle the graph with one person's ways.
	usualFrom, rareBelow = 0.25, 0.1
)

func (r *routes) common(w way) bool {
	return r.follows(w) >= minWitnesses && float64(r.follows(w)) >= r.commonFrom*float64(r.having(w.from))
}

// shown marks the events of the graph: those of many write-ups, and those that
// common ways lead to from them, such as the far branches of a tree of questions.
func (r *routes) shown(ways []way) []bool {
	shown := make([]bool, len(r.Events)+1)
	shown[border] = true
	for _, w := range ways {
		least := usualFrom
		if r.common(w) && w.from != w.to {
			least = rareBelow
		}
		for _, e := range []int{w.from, w.to} {
			shown[e] = shown[e] || float64(r.having(e)) >= least*float64(r.travelled)
		}
	}
	for grown := true; grown; {
		grown = false
		for _, w := range ways {
			if shown[w.from] && !shown[w.to] && r.common(w) {
				shown[w.to], grown = true, true
			}
		}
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
	kept := map[way]bool{}
	for _, w := range ways {
		kept[w] = r.common(w) || bestIn[w.to] == w || bestOut[w.from] == w
	}
	r.reachAll(ways, kept)
	return slices.DeleteFunc(ways, func(w way) bool { return !kept[w] })
}

// reachAll also keeps the best way into any loop that the kept ways do not lead to from the start.
func (r *routes) reachAll(ways []way, kept map[way]bool) {
	reached := make([]bool, len(r.Events)+1)
	for reached[border] = true; ; {
		var best *way
		for i, w := range ways {
			if reached[w.from] && !reached[w.to] && (best == nil || !kept[*best] && (kept[w] || r.better(w, *best))) {
				best = &ways[i]
			}
		}
		if best == nil {
			return
		}
		kept[*best], reached[best.to] = true, true
	}
}

// better prefers the way that more write-ups take, and then the shorter.
func (r *routes) better(x, y way) bool {
	return cmp.Or(r.follows(x)-r.follows(y), r.length(y)-r.length(x)) > 0
}

// length counts places in the script's order. Any way back is longer than any way on.
func (r *routes) length(w way) int {
	end := len(r.Events) + 1
	if on := cmp.Or(w.to, end) - w.from; on > 0 {
		return on
	}
	return end + w.from - w.to
}

func (r *routes) goesBack(w way) bool { return 2*r.traffic[w].returns > r.follows(w) }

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
