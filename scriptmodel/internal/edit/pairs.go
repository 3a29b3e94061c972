package edit

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/scriptmodel/toolkit/internal/note"
	"github.com/scriptmodel/toolkit/internal/numeric"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/events"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/script"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/text"
)

// A Pair is two events, with the chance that they are one.
type Pair struct {
	Event, Other int
	Probability  float64
}

// Pairs returns every two events that may be one, the likeliest first. Two that
// have names from a user are taken to differ.
func Pairs(s *script.Script) (pairs []Pair) {
	if s.Text.Log {
		return nil
	}
	m := s.Model()
	for a := 1; a <= len(s.Events); a++ {
		for b := a + 1; b <= len(s.Events); b++ {
			if m.MayJoin(a, b) && (!s.Events[a-1].Named || !s.Events[b-1].Named) {
				pairs = append(pairs, Pair{a, b, numeric.Logistic(m.Same(a, b))})
			}
		}
	}
	slices.SortStableFunc(pairs, func(a, b Pair) int { return cmp.Compare(b.Probability, a.Probability) })
	return pairs
}

// mergeOdds returns the log odds that each two of some events are one, or minus
// infinity if they may not be. A log's activities go by how near they are.
func (d *draft) mergeOdds(used []int) [][]float64 {
	labels, _ := script.Renumber(d.labels)
	l := events.Labels{Events: text.OfSample(d.text, labels), Count: len(used)}
	if d.from.CoAssignment != nil {
		l.CoAssignment = d.coAssignment(used)
	}
	m, all, places := events.New(d.text.Sample().Features(), l), d.members(), make([]float64, len(used))
	for a, e := range used {
		for _, i := range all[e] {
			places[a] += d.features.Steps[i].Place / float64(len(all[e]))
		}
	}
	odds := numeric.Square[float64](len(used))
	for a := range used {
		for b := range a {
			switch {
			case d.text.Log:
				odds[a][b] = -2 * math.Log(math.Abs(places[a]-places[b])+1/float64(len(used)))
			case m.MayJoin(a+1, b+1):
				odds[a][b] = m.Same(a+1, b+1)
			default:
				odds[a][b] = math.Inf(-1)
			}
			odds[b][a] = odds[a][b]
		}
	}
	return odds
}

// reduce merges events by average linkage, until so many are left. It weighs the
// odds against what B-cubed F1 would lose by a wrong merge.
func (d *draft) reduce(c *change) (string, error) {
	// lastResort is the cost of giving a user's name to a larger event, which would undo their split.
	const lastResort = 1000
	used, all := d.inUse(), d.members()
	if named := len(only(used, func(e int) bool { return d.events[e].named })); c.Count < 1 {
		return "", errors.New("at least 1 event must be left")
	} else if named > c.Count {
		return "", fmt.Errorf("%d events have names from you, and only a merge joins those", named)
	}
	odds, sizes := d.mergeOdds(used), make([]float64, len(used))
	for a, e := range used {
		sizes[a] = float64(len(all[e]))
	}
	for left := len(used); left > c.Count; left-- {
		first, second, least := 0, 0, math.Inf(1)
		for a := range used {
			for b := a + 1; b < len(used) && sizes[a] > 0; b++ {
				one, other := d.events[used[a]].named, d.events[used[b]].named
				if sizes[b] == 0 || one && other {
					continue
				}
				cost := math.Log(sizes[a]*sizes[b]/(sizes[a]+sizes[b])) - odds[a][b]
				if one && sizes[a] < sizes[b] || other && sizes[b] < sizes[a] {
					cost += lastResort
				}
				if cost < least {
					first, second, least = a, b, cost
				}
			}
		}
		if first == second {
			return "", fmt.Errorf("%d events must stay apart, for their speakers, their activities or their names", left)
		}
		for k := range used {
			odds[first][k] = (sizes[first]*odds[first][k] + sizes[second]*odds[second][k]) / (sizes[first] + sizes[second])
			odds[k][first] = odds[first][k]
		}
		used[first] = d.join(used[first], used[second])
		sizes[first], sizes[second], c.events = sizes[first]+sizes[second], 0, append(c.events, used[first])
	}
	for k, e := range c.events {
		c.events[k] = d.current(e)
	}
	c.bindings = d.bindings(numeric.Distinct(c.events))
	return "reduced the script to " + note.Count(min(c.Count, len(used)), "event"), nil
}
