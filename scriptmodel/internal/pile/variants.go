package pile

import (
	"cmp"
	"math"
	"slices"

	"github.com/scriptmodel/toolkit/internal/numeric"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/script"
)

// These say what counts as a variant. They are a definition and are not fitted, since no corpus labels variants.
const (
	fewestOfVariant = 4
	mostMarkers     = 6
	// An event marks one group against another if at least markerShare of the one
	// have it, and that is markerRatio times the other's share.
	markerShare, markerRatio = 0.3, 4
	// Two variants differ in enoughMarkers, whose shares differ by enoughLead in all.
	enoughMarkers, enoughLead = 3, 2
	// In a choice between two events, each leads by at least clearLead.
	clearLead = 0.45
)

// A Variant is one way of doing a task.
type Variant struct {
	Name string
	ESDs int
	// Markers are the events that set it apart, the clearest first. One that
	// only leaves events out has none.
	Markers []int
	// Shares holds, by event, the part of its write-ups that have it.
	Shares []float64
}

// Variants are those of a script, the largest first. There is one unless its write-ups part ways.
type Variants struct {
	All []Variant
	// Assigned is the index of each fitted write-up's variant, or None if it has no event.
	Assigned []int

	script  *script.Script
	classes []class
}

// VariantsOf finds a script's variants once, in a time in proportion to the steps. They are for reading.
func VariantsOf(s *script.Script) *Variants {
	return script.Memo(s, "variants", func() *Variants { return findVariants(s) })
}

func findVariants(s *script.Script) *Variants {
	const most, rounds, nearlyAll = 600, 3, 0.8
	v, sequences, events := &Variants{script: s}, s.Sequences(), len(s.Events)+1
	var rows []vector
	for _, sequence := range sample(sequences, most) {
		if row := eventsOf(nil, sequence); len(row) > 0 {
			rows = append(rows, row)
		}
	}
	small := bisect(newGroup(numeric.Members(make([]int, len(rows)), 1)[0], rows, events), rows)
	groups := join(small, func(a, b *group) float64 { return sameVariant(a, b, s.Actions(), false) })
	if slices.ContainsFunc(groups, func(g *group) bool { return g.size() > nearlyAll*float64(len(rows)) }) || len(groups) == 1 {
		// A choice between two events makes variants only where nothing larger parts many write-ups.
		groups = join(small, func(a, b *group) float64 { return sameVariant(a, b, s.Actions(), true) })
	}
	for range rounds {
		v.learn(groups)
		labels := make([]int, len(rows))
		for d, row := range rows {
			labels[d] = v.likeliest(row)
		}
		groups = groupsOf(slices.DeleteFunc(numeric.Members(labels, len(groups)), func(own []int) bool { return own == nil }), rows, events)
	}
	v.learn(groups)
	v.count(sequences)
	v.mark()
	return v
}

// eventsOf returns the distinct events of a sequence in the order of their first steps, in the memory of row.
func eventsOf(row vector, sequence []int) vector {
	row = row[:0]
	for _, e := range sequence {
		if e != script.None && !slices.Contains(row, numeric.Entry{Index: e, Value: 1}) {
			row = append(row, numeric.Entry{Index: e, Value: 1})
		}
	}
	return row
}

func marks(share, other float64) bool { return share >= markerShare && share >= markerRatio*other }

// sameVariant is 0 for groups that differ enough, and otherwise higher the nearer they are.
// With anyChoice, one event with a clear lead on each side is enough.
func sameVariant(a, b *group, actions []int, anyChoice bool) float64 {
	markers, lead, ours, theirs, distance := 0, 0.0, 0.0, 0.0, 0.0
	// Another wording of an event is not another way.
	first, second := make([]float64, len(actions)), make([]float64, len(actions))
	for e, action := range actions {
		first[action], second[action] = first[action]+a.share(e), second[action]+b.share(e)
	}
	for e, p := range first {
		q := second[e]
		if distance += (p - q) * (p - q); marks(p, q) || marks(q, p) {
			markers, lead = markers+1, lead+math.Abs(p-q)
		}
		ours, theirs = max(ours, p-q), max(theirs, q-p)
	}
	// A small group was picked for its markers, which would be less clear in new write-ups.
	shrink := 1 - fewestOfVariant/(fewestOfVariant+min(a.size(), b.size()))
	if markers >= enoughMarkers && shrink*lead >= enoughLead || anyChoice && shrink*min(ours, theirs) >= clearLead {
		return 0
	}
	return 1 / (1 + distance)
}

func (v *Variants) learn(groups []*group) {
	v.classes = nil
	for _, g := range groups {
		v.classes = append(v.classes, newClass(g.size(), g.sum))
	}
}

func (v *Variants) likeliest(events vector) int {
	best, highest := None, math.Inf(-1)
	for k, c := range v.classes {
		if p := c.logProbability(events); p > highest && len(events) > 0 {
			best, highest = k, p
		}
	}
	return best
}

// count assigns every write-up, and numbers the variants by their sizes.
func (v *Variants) count(sequences [][]int) {
	found, order := make([]Variant, len(v.classes)), make([]int, len(v.classes))
	for k := range found {
		found[k].Shares, order[k] = make([]float64, len(v.script.Events)+1), k
	}
	var row vector
	v.Assigned = make([]int, len(sequences))
	for d, sequence := range sequences {
		row = eventsOf(row, sequence)
		if v.Assigned[d] = v.likeliest(row); v.Assigned[d] != None {
			found[v.Assigned[d]].ESDs++
			row.AddTo(found[v.Assigned[d]].Shares, 1)
		}
	}
	slices.SortStableFunc(order, func(a, b int) int { return found[b].ESDs - found[a].ESDs })
	var classes []class
	for _, k := range slices.DeleteFunc(slices.Clone(order), func(k int) bool { return found[k].ESDs == 0 }) {
		for e := range found[k].Shares {
			found[k].Shares[e] /= float64(found[k].ESDs)
		}
		v.All, classes = append(v.All, found[k]), append(classes, v.classes[k])
	}
	for d, k := range v.Assigned {
		v.Assigned[d] = slices.Index(order, k)
	}
	v.classes = classes
}

// mark names each variant after the event that it most has, or else most lacks, beside the others.
func (v *Variants) mark() {
	if len(v.All) == 1 {
		v.All[0].Name = "all write-ups"
		return
	}
	taken := map[int]bool{}
	for k := range v.All {
		own, lead := &v.All[k], make([]float64, len(v.script.Events)+1)
		for e, share := range own.Shares {
			for _, other := range v.All {
				lead[e] += (share - other.Shares[e]) * float64(other.ESDs)
			}
			if lead[e] > 0 && slices.ContainsFunc(v.All, func(other Variant) bool {
				return marks(share, other.Shares[e]) || share-other.Shares[e] >= clearLead
			}) {
				own.Markers = append(own.Markers, e)
			}
		}
		slices.SortStableFunc(own.Markers, func(a, b int) int { return cmp.Compare(lead[b]*own.Shares[b], lead[a]*own.Shares[a]) })
		own.Markers = own.Markers[:min(len(own.Markers), mostMarkers)]
		own.Name = "without " + v.script.Name(slices.Index(lead, slices.Min(lead)))
		if free := slices.DeleteFunc(slices.Clone(own.Markers), func(e int) bool { return taken[e] }); len(free) > 0 {
			first := slices.Min(free[:min(len(free), 2)]) // Of the two clearest markers, the earlier names it.
			own.Name, taken[first] = v.script.Name(first), true
		}
	}
}
