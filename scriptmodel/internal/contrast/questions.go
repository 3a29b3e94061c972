package contrast

import (
	"slices"

	"github.com/scriptmodel/toolkit/internal/numeric"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/script"
)

// A Kind is what is asked of each ESD.
type Kind string

// The kinds, by the names that tables give them.
const (
	Includes Kind = "includes" // whether it has Event
	Order    Kind = "order"    // whether Event first comes before Later, if it has both
	Length   Kind = "length"   // how many steps it has
	Repeats  Kind = "repeats"  // how many of them have an event that it has had before
)

// IsShare reports whether the answers are yes or no.
func (k Kind) IsShare() bool { return k == Includes || k == Order }

// A Question is what a [Comparison] is about, with each group's answers.
type Question struct {
	Kind         Kind
	Event, Later int
	// Wordings are other events that count as Event, since they only word it differently.
	Wordings []int
	Counts   []Count
}

// Name is that of Event, with those of its other wordings.
func (q Question) Name(s *script.Script) string {
	name := s.Name(q.Event)
	for _, e := range q.Wordings {
		name += " / " + s.Name(e)
	}
	return name
}

// An answer is one ESD's. Lists of answers are sorted by stratum, and then by ESD.
type answer struct{ esd, value int }

// Questions asks of every event, of each two that come in both orders, and of length and repeats.
func (d *Division) Questions(s *script.Script) (all []Question) {
	d.ask(s, func(q Question, _ []answer) { all = append(all, q) })
	return all
}

// ask passes on each question with its answers, which last until the next.
func (d *Division) ask(s *script.Script, use func(Question, []answer)) {
	put := func(q Question, answers []answer) {
		q.Counts = make([]Count, len(d.Groups))
		for _, a := range answers {
			q.Counts[d.group[a.esd]].Sum += a.value
			q.Counts[d.group[a.esd]].Of++
		}
		use(q, answers)
	}
	action := s.Actions() // The groups play no part in it, so the tests stay valid.
	firsts, lengths, repeats := d.read(s, action)
	wordings, answers := numeric.Groups(action)[1:], make([]answer, 0, len(lengths))
	for _, same := range wordings {
		put(Question{Kind: Includes, Event: same[0], Wordings: same[1:]}, includes(answers, lengths, firsts[same[0]]))
	}
	for i, a := range wordings {
		for _, b := range wordings[i+1:] {
			if everBefore(s, a, b) && everBefore(s, b, a) {
				put(Question{Kind: Order, Event: a[0], Later: b[0], Wordings: a[1:]}, d.orders(answers, firsts[a[0]], firsts[b[0]]))
			}
		}
	}
	put(Question{Kind: Length}, lengths)
	put(Question{Kind: Repeats}, repeats)
}

// read returns, of the ESDs that are compared, where each action first occurs, their lengths and their repeats.
func (d *Division) read(s *script.Script, action []int) (firsts [][]answer, lengths, repeats []answer) {
	firsts = make([][]answer, len(action))
	sequences := s.Sequences()
	for _, esd := range slices.Concat(numeric.Groups(d.stratum)...) {
		if d.group[esd] == leftOut {
			continue
		}
		again := 0
		for place, e := range sequences[esd] {
			if own := firsts[action[e]]; len(own) == 0 || own[len(own)-1].esd != esd {
				firsts[action[e]] = append(own, answer{esd, place})
			} else if e != script.None {
				again++
			}
		}
		lengths, repeats = append(lengths, answer{esd, len(sequences[esd])}), append(repeats, answer{esd, again})
	}
	return firsts, lengths, repeats
}

func everBefore(s *script.Script, firsts, seconds []int) bool {
	return slices.ContainsFunc(firsts, func(a int) bool {
		return slices.ContainsFunc(seconds, func(b int) bool { return s.TimesBefore(a, b) > 0 })
	})
}

// includes appends, for each of all the ESDs, whether it is among those having an event.
func includes(answers, all, having []answer) []answer {
	for _, a := range all {
		if a.value = 0; len(having) > 0 && having[0].esd == a.esd {
			a.value, having = 1, having[1:]
		}
		answers = append(answers, a)
	}
	return answers
}

// orders appends, for each ESD in both lists of places, whether its place in the first is earlier.
func (d *Division) orders(answers, first, second []answer) []answer {
	for len(first) > 0 && len(second) > 0 {
		switch a, b := first[0], second[0]; {
		case a.esd == b.esd:
			answers, first, second = append(answers, answer{a.esd, int(numeric.Indicator(a.value < b.value))}), first[1:], second[1:]
		case d.stratum[a.esd] < d.stratum[b.esd] || d.stratum[a.esd] == d.stratum[b.esd] && a.esd < b.esd:
			first = first[1:]
		default:
			second = second[1:]
		}
	}
	return answers
}
