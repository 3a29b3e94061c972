package scoring

// A tally counts questions: those to which the system says yes, the gold
// standard does, and both do.
type tally struct{ claimed, wanted, right float64 }

func answer(gold, system bool) tally {
	count := func(yes bool) float64 {
		if yes {
			return 1
		}
		return 0
	}
	return tally{count(system), count(gold), count(gold && system)}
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
func Leads(steps []Step) map[[2]string]int {
	leads := map[[2]string]int{}
	for _, own := range runs(steps, func(s Step) int { return s.ESD }) {
		for j, later := range own {
			leads[[2]string{later.Gold, later.Gold}] = 0
			for _, earlier := range own[:j] {
				leads[[2]string{earlier.Gold, later.Gold}]++
				leads[[2]string{later.Gold, earlier.Gold}]--
			}
		}
	}
	return leads
}

// Ordering scores "happens before" over all pairs of steps from different
// write-ups. In the gold standard one label is before another if it [Leads];
// two labels of which neither does are left out. That standard stays as it is
// when a write-up is taken out.
func Ordering(steps []Step, before func(a, b int) bool) Score {
	// Steps with the same label and event are alike, and are counted together.
	type kind struct {
		gold  string
		event int
	}
	counts, kindsOf := map[kind]float64{}, map[string][]kind{}
	for _, step := range steps {
		k := kind{step.Gold, step.Event}
		if counts[k]++; counts[k] == 1 {
			kindsOf[k.gold] = append(kindsOf[k.gold], k)
		}
	}
	leads := Leads(steps)
	isTie := func(a, b string) bool { return a != b && leads[[2]string{a, b}] == 0 }

	// asked is the tally of all pairs, either way round, with one step of a
	// kind. The sums are of whole numbers, so the map's order cannot matter.
	var total tally
	asked := map[kind]*tally{}
	for k := range counts {
		asked[k] = new(tally)
	}
	for labels, lead := range leads {
		if isTie(labels[0], labels[1]) {
			continue
		}
		for _, a := range kindsOf[labels[0]] {
			withA, n := asked[a], counts[a]
			for _, b := range kindsOf[labels[1]] {
				t := answer(lead > 0, before(a.event, b.event))
				total.add(t, n*counts[b])
				withA.add(t, counts[b])
				asked[b].add(t, n)
			}
		}
	}
	scored := scoredESDs(steps)
	byESD := make([]tally, len(scored))
	for esd, own := range runs(steps, func(s Step) int { return s.ESD }) {
		for _, a := range own {
			byESD[esd].add(*asked[kind{a.Gold, a.Event}], 1)
			for _, b := range own {
				if !isTie(a.Gold, b.Gold) { // A pair within a write-up is no question.
					t := answer(leads[[2]string{a.Gold, b.Gold}] > 0, before(a.Event, b.Event))
					total.add(t, -1)
					byESD[esd].add(t, -2)
				}
			}
		}
	}
	return scoreTallies(total, byESD, scored, len(steps))
}
