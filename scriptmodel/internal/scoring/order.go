package scoring

import "github.com/scriptmodel/toolkit/internal/numeric"

// A tally counts questions: those to which the system says yes, the gold
// standard does, and both do.
type tally struct{ claimed, wanted, right float64 }

func answer(gold, system bool) tally {
	return tally{numeric.Indicator(system), numeric.Indicator(gold), numeric.Indicator(gold && system)}
}

func (t *tally) add(other tally, times float64) {
	t.claimed += times * other.claimed
	t.wanted += times * other.wanted
	t.right += times * other.right
}

// scoreTallies takes the total, and the part of it that each write-up is in.
func scoreTallies(total tally, byESD []tally, scored []bool, items int) Score {
	precision := ledger{fraction{total.right, total.claimed}, make([]fraction, len(byESD))}
	recall := ledger{fraction{total.right, total.wanted}, make([]fraction, len(byESD))}
	for d, t := range byESD {
		precision.lost[d], recall.lost[d] = fraction{t.right, t.claimed}, fraction{t.right, t.wanted}
	}
	return newScore(precision, recall, scored, items)
}

// A Question is asked about two steps, such as whether they mean the same.
type Question struct {
	// ESDs are the write-ups of the two steps.
	ESDs         [2]int
	Gold, System bool
}

// Answers scores a system's yes or no to each question (Eq. 7.1 to 7.3 of
// Frermann 2013).
func Answers(questions []Question) Score {
	var scored []bool
	for _, q := range questions {
		scored = mark(mark(scored, q.ESDs[0]), q.ESDs[1])
	}
	var total tally
	byESD := make([]tally, len(scored))
	for _, q := range questions {
		t := answer(q.Gold, q.System)
		total.add(t, 1)
		byESD[q.ESDs[0]].add(t, 1)
		if q.ESDs[1] != q.ESDs[0] {
			byESD[q.ESDs[1]].add(t, 1)
		}
	}
	return scoreTallies(total, byESD, scored, len(questions))
}

// Leads counts, for each two gold labels that share a write-up, how much more
// often a step of the first precedes one of the second than follows it.
type Leads struct {
	labels numeric.Numbering[string]
	over   []map[int]int // by the labels' numbers
}

// NewLeads counts the steps.
func NewLeads(steps []Step) *Leads {
	l := &Leads{}
	for _, own := range runs(steps, func(s Step) int { return s.ESD }) {
		earlier := map[int]int{}
		for _, step := range own {
			later := l.labels.Add(step.Gold)
			if later == len(l.over) {
				l.over = append(l.over, map[int]int{later: 0})
			}
			for label, times := range earlier {
				l.over[label][later] += times
				l.over[later][label] -= times
			}
			earlier[later]++
		}
	}
	return l
}

// Of returns the lead of one of the steps' labels over another.
func (l *Leads) Of(first, second string) int {
	return l.over[l.labels.Add(first)][l.labels.Add(second)]
}

// A kind is a gold label's number and an event's. Steps of one kind are alike.
type kind struct{ label, event int }

// Ordering scores "happens before" over all pairs of steps from different
// write-ups. In the gold standard one label is before another if it [Leads];
// two labels of which neither does are left out. That standard stays as it is
// when a write-up is taken out.
func Ordering(steps []Step, before func(a, b int) bool) Score {
	leads, kinds := NewLeads(steps), make([]kind, len(steps))
	var events numeric.Numbering[int]
	for i, step := range steps {
		kinds[i] = kind{leads.labels.Add(step.Gold), events.Add(step.Event)}
	}
	precedes := func(a, b int) bool { return before(events.Values[a], events.Values[b]) }
	asked := leads.pairsWith(kinds, len(events.Values), precedes)

	var total tally
	scored := scoredESDs(steps)
	byESD := make([]tally, len(scored))
	for esd, own := range runs(steps, func(s Step) int { return s.ESD }) {
		distinct, counts := counted(kinds[:len(own)])
		kinds = kinds[len(own):]
		for i, a := range distinct {
			total.add(asked[a], counts[i]/2) // Each pair has two steps.
			byESD[esd].add(asked[a], counts[i])
			for j, b := range distinct {
				if lead := leads.over[a.label][b.label]; lead != 0 || a.label == b.label { // A pair within a write-up is no question.
					t := answer(lead > 0, precedes(a.event, b.event))
					total.add(t, -counts[i]*counts[j])
					byESD[esd].add(t, -2*counts[i]*counts[j])
				}
			}
		}
	}
	return scoreTallies(total, byESD, scored, len(steps))
}

// pairsWith tallies, for one step of each kind, its pairs with all steps, either
// way round. It first counts each label's steps that come after an event and before
// it, so that no two kinds are ever compared. The sums are of whole numbers, so a
// map's order cannot matter.
func (l *Leads) pairsWith(steps []kind, events int, precedes func(a, b int) bool) map[kind]tally {
	type cell struct {
		label int
		steps float64
	}
	cells, sizes := make([][]cell, events), make([]float64, len(l.over))
	kinds, counts := counted(steps)
	for i, k := range kinds {
		cells[k.event], sizes[k.label] = append(cells[k.event], cell{k.label, counts[i]}), sizes[k.label]+counts[i]
	}
	leading, trailing := make([][]int, len(l.over)), make([][]int, len(l.over))
	for label, over := range l.over {
		for other, lead := range over {
			if lead > 0 {
				leading[label], trailing[other] = append(leading[label], other), append(trailing[other], label)
			}
		}
	}
	asked := map[kind]tally{}
	// count takes pairs one way round: agreeing has the labels that the gold standard puts on the same side.
	count := func(onThatSide func(event, other int) bool, agreeing, opposed [][]int) {
		placed := make([]float64, len(sizes))
		for event, own := range cells {
			clear(placed)
			for other := range cells {
				if onThatSide(event, other) {
					for _, c := range cells[other] {
						placed[c.label] += c.steps
					}
				}
			}
			for _, c := range own {
				right, t := sumAt(placed, agreeing[c.label]), asked[kind{c.label, event}]
				t.add(tally{placed[c.label] + right + sumAt(placed, opposed[c.label]), sumAt(sizes, agreeing[c.label]), right}, 1)
				asked[kind{c.label, event}] = t
			}
		}
	}
	count(precedes, leading, trailing)
	count(func(a, b int) bool { return precedes(b, a) }, trailing, leading)
	return asked
}

func counted(steps []kind) (kinds []kind, counts []float64) {
	numbers, kinds := numeric.Number(steps)
	counts = make([]float64, len(kinds))
	for _, number := range numbers {
		counts[number]++
	}
	return kinds, counts
}

func sumAt(values []float64, indices []int) (sum float64) {
	for _, i := range indices {
		sum += values[i]
	}
	return sum
}
