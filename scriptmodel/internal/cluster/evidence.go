package cluster

import (
	"math/bits"
	"slices"

	"gonum.org/v1/gonum/floats"
)

// Evidence tells whether write-ups have a script at all. Its JSON is part of the model format.
type Evidence struct {
	// Variants counts the ESDs that are no copy of another.
	Variants int `json:"variants"`
	// Log marks a corpus whose events are its texts.
	Log bool `json:"log,omitempty"`
	// Mute marks a corpus of non-answers alone, and Lone one of a single event.
	Mute bool `json:"mute,omitempty"`
	Lone bool `json:"lone,omitempty"`
	// Words is the share of steps whose event the other half of the ESDs would
	// tell from their words, and Order the share of pairs of events that are in
	// the order which the other half prefers.
	Words float64 `json:"words"`
	Order float64 `json:"order"`
	// Only older files have these. Their ESDs fell most clearly into two groups, the smaller
	// of Minority, with a similarity of Overlap and with Trunk events in common.
	Minority int     `json:"minority"`
	Overlap  float64 `json:"overlap,omitempty"`
	Trunk    int     `json:"trunk,omitempty"`
}

// Evidence tests the events of the steps against the ESDs that they came from.
func (s *Steps) Evidence(events []int) Evidence {
	e := Evidence{Variants: s.text.Variants(), Mute: !slices.Contains(s.mute, false), Lone: slices.Max(events) == 1}
	e.Words, e.Order = s.crossValidate(events)
	return e
}

// halves returns the events of the ESDs on each side, without the others', and their profiles.
func (s *Steps) halves(events []int, side func(esd int) int) (halves [2][]int, profiles [2]*profile) {
	halves = [2][]int{slices.Clone(events), slices.Clone(events)}
	for at := range s.text.All() {
		halves[1-side(at.ESD)][at.Index] = none
	}
	return halves, [2]*profile{s.profile(nil, halves[0]), s.profile(nil, halves[1])}
}

// crossValidate predicts each half of the ESDs from the other.
func (s *Steps) crossValidate(events []int) (words, order float64) {
	var right, steps, inOrder, pairs float64
	// The parity of its bits keeps an ESD's half from following a pattern in the corpus.
	halves, profiles := s.halves(events, func(esd int) int { return bits.OnesCount(uint(esd)) % 2 })
	for h, p := range profiles {
		for i, e := range halves[1-h] {
			if e == none {
				continue
			}
			if steps++; p.closest(i) == e {
				right++
			}
		}
		k := min(profiles[0].k, profiles[1].k)
		for a := range k {
			for b, n := range profiles[1-h].before[a][:k] {
				if lead := p.before[a][b] - p.before[b][a]; lead != 0 {
					pairs, inOrder = pairs+n, inOrder+n*min(max(lead, 0), 1)
				}
			}
		}
	}
	return right / max(steps, 1), (inOrder + 1) / (pairs + 2)
}

// closest returns the cluster whose words and meaning are most like those of
// step i, which is in none of them.
func (p *profile) closest(i int) int {
	best, highest := none, 0.0
	for c := range p.k {
		dot := 0.0
		for _, term := range p.terms[i] {
			dot += term.value * p.words[term.index][c]
		}
		likeness := cosine(dot, p.wordSquares[c])
		if p.centres != nil {
			likeness += cosine(floats.Dot(p.meanings[i], p.centres[c]), p.centreSquares[c])
		}
		if likeness > highest {
			best, highest = c+1, likeness
		}
	}
	return best
}
