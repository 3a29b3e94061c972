package pile

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"github.com/scriptmodel/toolkit/internal/numeric"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/script"
)

// What fewer than usualFrom of the write-ups do lowers typicality, and what at
// most oddUpTo do is given as a reason.
const usualFrom, oddUpTo = 0.25, 0.07

// A Profile describes one write-up.
type Profile struct {
	// Variant is an index of [Variants.All], or None. Last is its last event, if it has any.
	Variant, Last int
	// Repeats counts the steps whose event it has had before.
	Repeats int
	// Typicality is 1 for a write-up that does nothing rare, in the commonest order, and 0 for one without events.
	Typicality float64
	// Odd gives the main reasons why it is unusual, or is empty.
	Odd string
}

// Profiles describes each fitted write-up.
func Profiles(s *script.Script) []Profile {
	return script.Memo(s, "profiles", func() []Profile { return profilesOf(s, s.Sequences()) })
}

// profilesOf describes write-ups by the events of their steps, whether they were fitted or are new.
func profilesOf(s *script.Script, sequences [][]int) []Profile {
	h := *script.Memo(s, "habits", func() *habits { return newHabits(s) })
	h.row, h.times, h.reasons = nil, make([]int, len(h.times)), nil
	profiles := make([]Profile, len(sequences))
	for d, sequence := range sequences {
		profiles[d] = h.profile(sequence)
	}
	return profiles
}

// habits are what a script's write-ups usually do.
type habits struct {
	*Variants
	// precedes[a][b] is the log of how often a comes before b, over that of the commoner order.
	precedes [][]float32
	// repeating and ending count, by event, the write-ups that have it more than once, and last.
	repeating, ending []int
	// stray is the share of steps without an event.
	stray float64
	// The usual cost at a length, over the mean cost, is intercept + slope log(length).
	intercept, slope float64

	// These are about the current write-up: its events, how often it has each, and what is odd in it.
	row     vector
	times   []int
	reasons []reason
}

// A reason is something that a share of the write-ups do. Its format takes the names of up to two events.
type reason struct {
	share         float64
	format        string
	first, second int
}

// newHabits takes time in proportion to the steps, and to the square of the events.
func newHabits(s *script.Script) *habits {
	n := len(s.Events) + 1
	h := &habits{Variants: VariantsOf(s), precedes: numeric.Square[float32](n), repeating: make([]int, n), ending: make([]int, n), times: make([]int, n)}
	sequences := s.Sequences()
	for _, sequence := range sequences {
		h.ending[h.take(sequence)]++
		for _, c := range h.row {
			h.repeating[c.Index] += min(h.times[c.Index]-1, 1)
		}
		h.stray += float64(h.times[script.None]) / float64(len(s.Assigned))
	}
	for a := 1; a < n; a++ {
		for b := 1; b < n; b++ {
			h.precedes[a][b] = float32(math.Log((float64(s.TimesBefore(a, b)) + 0.5) / (float64(max(s.TimesBefore(a, b), s.TimesBefore(b, a))) + 0.5)))
		}
	}
	const enough = 2000
	h.fitLengths(sample(sequences, enough))
	return h
}

// take makes a write-up the current one, and returns its last event.
func (h *habits) take(sequence []int) (last int) {
	clear(h.times)
	h.row, h.reasons = eventsOf(h.row, sequence), h.reasons[:0]
	for _, e := range sequence {
		h.times[e]++
		last = cmp.Or(e, last)
	}
	return last
}

func (h *habits) profile(sequence []int) Profile {
	p, cost := h.assess(sequence)
	if p.Variant == None {
		return Profile{Variant: None, Odd: "no step has an event"}
	}
	// The limits keep a length at which every write-up is odd from excusing them.
	usual := min(max(h.intercept+h.slope*math.Log(float64(len(sequence))), 0.5), 2)
	p.Typicality, p.Odd = math.Exp(-cost/usual), h.explain()
	return p
}

// assess also returns how far the write-up is from the usual, in nats a step.
func (h *habits) assess(sequence []int) (p Profile, cost float64) {
	p.Last = h.take(sequence)
	if p.Variant = h.likeliest(h.row); p.Variant == None {
		return p, 0
	}
	p.Repeats = len(sequence) - h.times[script.None] - len(h.row)
	return p, -h.order(sequence) - h.content(h.All[p.Variant], p.Last)/float64(len(sequence)+1)
}

// fitLengths finds how cost goes with length: long write-ups have more detail, and short ones lack more.
func (h *habits) fitLengths(sequences [][]int) {
	var lengths, costs []float64
	for _, sequence := range sequences {
		if p, cost := h.assess(sequence); p.Variant != None {
			lengths, costs = append(lengths, math.Log(float64(len(sequence)))), append(costs, cost)
		}
	}
	// The oddest fifth, whatever their lengths, would hide the trend.
	stat.SortWeighted(costs, lengths)
	costs, lengths = costs[:len(costs)*4/5], lengths[:len(costs)*4/5]
	if h.intercept = 1; floats.Sum(costs) > 0 && slices.Min(lengths) < slices.Max(lengths) {
		floats.Scale(1/stat.Mean(costs, nil), costs)
		h.intercept, h.slope = stat.LinearRegression(lengths, costs, nil, false)
	}
}

// order returns the mean of precedes over all pairs of events, plus that over neighbouring
// steps, which counts twice as each step has two neighbours.
func (h *habits) order(sequence []int) float64 {
	pairs, first, second := 0.0, script.None, script.None
	for j, b := range h.row {
		for _, a := range h.row[:j] {
			if pairs += float64(h.precedes[a.Index][b.Index]); h.precedes[a.Index][b.Index] < h.precedes[first][second] {
				first, second = a.Index, b.Index
			}
		}
	}
	if first != script.None {
		h.weigh(reason{float64(h.script.TimesBefore(first, second)) / float64(h.script.Together(first, second)), `"%s" comes before "%s"`, first, second})
	}
	neighbours, last := 0.0, script.None
	for _, e := range sequence {
		neighbours, last = neighbours+float64(h.precedes[last][e]), cmp.Or(e, last)
	}
	return pairs/float64(max(len(h.row)*(len(h.row)-1)/2, 1)) + 2*neighbours/float64(max(len(sequence)-1, 1))
}

// content sums what is rare in the events that the write-up has, lacks, repeats and ends with.
func (h *habits) content(variant Variant, last int) (sum float64) {
	for e := 1; e < len(h.times); e++ {
		if h.times[e] == 0 {
			sum += h.weigh(reason{1 - variant.Shares[e], `lacks "%s"`, e, 0})
			continue
		}
		having := float64(max(h.script.Events[e-1].ESDs, 1))
		sum += h.weigh(reason{having / float64(len(h.Assigned)), `has the rare "%s"`, e, 0})
		if h.times[e] > 1 {
			sum += float64(h.times[e]-1) * h.weigh(reason{float64(h.repeating[e]) / having, `repeats "%s"`, e, 0})
		}
		if e == last {
			sum += h.weigh(reason{float64(h.ending[e]) / having, `ends at "%s"`, e, 0})
		}
	}
	if strays := h.times[script.None]; strays > len(h.row) && h.stray < usualFrom {
		h.weigh(reason{0, "many steps have no event", 0, 0})
	}
	return sum + float64(h.times[script.None])*h.rarity(h.stray)
}

// rarity is 0 for what is usual, and below that the log of how far a share falls short.
func (h *habits) rarity(share float64) float64 {
	if share >= usualFrom {
		return 0
	}
	return math.Log(max(share, 0.5/float64(len(h.Assigned)+2)) / usualFrom)
}

// weigh returns a reason's rarity, and keeps the reason if it is worth giving.
func (h *habits) weigh(r reason) float64 {
	if r.share <= oddUpTo {
		h.reasons = append(h.reasons, r)
	}
	return h.rarity(r.share)
}

// explain words the rarest few reasons.
func (h *habits) explain() string {
	const most = 3
	slices.SortStableFunc(h.reasons, func(a, b reason) int { return cmp.Compare(a.share, b.share) })
	var texts []string
	for _, r := range h.reasons[:min(most, len(h.reasons))] {
		names := []any{h.script.Name(r.first), h.script.Name(r.second)}
		texts = append(texts, fmt.Sprintf(r.format, names[:strings.Count(r.format, "%s")]...))
	}
	return strings.Join(texts, "; ")
}
