package edit

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/scriptmodel/toolkit/internal/note"
	"github.com/scriptmodel/toolkit/internal/numeric"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/script"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/text"
)

// A Pair is two events, with the chance that they are one.
type Pair struct {
	Event, Other int
	Probability  float64
}

// Pairs returns every two events, those most likely to be one first. Two that
// a user has named are taken to differ.
func Pairs(s *script.Script) []Pair {
	d := newDraft(s)
	k := d.newKinship(newSpace(d.text, d.labels))
	var pairs []Pair
	k.each(func(a, b int) {
		pairs = append(pairs, Pair{k.events[a], k.events[b], numeric.Logistic(k.logOdds(a, b))})
	})
	slices.SortStableFunc(pairs, func(a, b Pair) int { return cmp.Compare(b.Probability, a.Probability) })
	return pairs
}

// A kinship holds sums over every two events, so that a merger only adds rows.
type kinship struct {
	events []int
	named  []bool
	sizes  []float64 // 0 once merged into another
	// places sums those of an event's steps, from 0 to 1 along their ESDs.
	places []float64
	// likeness and joined sum over pairs of steps, the second how often the chains
	// joined them. Together counts the ESDs with both events.
	likeness, joined, together [][]float64
}

func (d *draft) newKinship(s *space) *kinship {
	events, all := d.inUse(), d.members()
	n := len(events)
	k := &kinship{events: events, places: make([]float64, n), likeness: numeric.Square[float64](n), joined: numeric.Square[float64](n), together: numeric.Square[float64](n)}
	if d.from.CoAssignment != nil {
		k.joined = d.coAssignment(events)
	}
	sums, index := make([]profile, n), make([]int, len(d.events))
	for a, e := range events {
		sums[a], index[e] = s.sum(all[e]), a
		k.named, k.sizes = append(k.named, d.events[e].named), append(k.sizes, float64(len(all[e])))
		for _, i := range all[e] {
			k.places[a] += s.places[i]
		}
	}
	for a := range n {
		s.hold(sums[a])
		for b := range n {
			k.likeness[a][b] = s.like(sums[b])
			k.joined[a][b] *= k.sizes[a] * k.sizes[b]
		}
	}
	for _, sequence := range text.ByESD(d.text, d.labels) {
		_, has := script.Renumber(sequence)
		for _, a := range has {
			for _, b := range has {
				k.together[index[a]][index[b]]++
			}
		}
	}
	return k
}

// each visits the pairs that may be merged.
func (k *kinship) each(visit func(a, b int)) {
	for a := range k.events {
		for b := a + 1; b < len(k.events); b++ {
			if k.sizes[a] > 0 && k.sizes[b] > 0 && (!k.named[a] || !k.named[b]) {
				visit(a, b)
			}
		}
	}
}

// logOdds is a logistic regression of two events' having one commonest gold label,
// on the corpora that the weights of following come from.
func (k *kinship) logOdds(a, b int) float64 {
	const intercept, byLikeness, byTogether, byJoined = -4.25, 6.4, -1.0, 2.95
	return intercept + byLikeness*k.likeness[a][b]/math.Sqrt(k.likeness[a][a]*k.likeness[b][b]) +
		byTogether*min(k.together[a][b]/min(k.together[a][a], k.together[b][b]), 1) +
		byJoined*math.Sqrt(k.joined[a][b]/k.sizes[a]/k.sizes[b])
}

// stake is in proportion to what B-cubed F1 loses if two groups of steps are
// wrongly joined, or wrongly kept apart.
func stake(a, b float64) float64 { return a * b / (a + b) }

// absorb adds event b to a. An ESD with both then counts twice.
func (k *kinship) absorb(a, b int) {
	for _, sums := range [][][]float64{k.likeness, k.joined, k.together} {
		floats.Add(sums[a], sums[b])
		for _, row := range sums {
			row[a] += row[b]
		}
	}
	k.places[a] += k.places[b]
	k.sizes[a], k.sizes[b], k.named[a] = k.sizes[a]+k.sizes[b], 0, k.named[a] || k.named[b]
}

// lastResort is the cost of merging a named event with a larger one, which would
// undo a user's split and give their name to other steps.
const lastResort = 1000

// byDistance makes unlike events join their neighbours, which keeps the script's order.
const byDistance = 3

// reduce merges the pair with the least at stake against the odds, until so many events are left.
func (d *draft) reduce(most int) (string, error) {
	if most < 1 {
		return "", errors.New("at least 1 event must be left")
	}
	k, named := d.newKinship(newSpace(d.text, d.labels)), 0
	for _, is := range k.named {
		if is {
			named++
		}
	}
	if named > most {
		return "", fmt.Errorf("%d events have names from you, and only a merge joins those", named)
	}
	for left := len(k.events); left > most; left-- {
		first, second, least := 0, 0, math.Inf(1)
		k.each(func(a, b int) {
			cost := math.Log(stake(k.sizes[a], k.sizes[b])) - k.logOdds(a, b)
			cost += byDistance * math.Abs(k.places[a]/k.sizes[a]-k.places[b]/k.sizes[b])
			if k.named[a] && k.sizes[a] < k.sizes[b] || k.named[b] && k.sizes[b] < k.sizes[a] {
				cost += lastResort
			}
			if cost < least {
				first, second, least = a, b, cost
			}
		})
		k.events[first] = d.join(k.events[first], k.events[second])
		k.absorb(first, second)
	}
	return fmt.Sprintf("reduced %s to %d", note.Count(len(k.events), "event"), min(most, len(k.events))), nil
}
