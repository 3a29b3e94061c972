package aside

import (
	"math"

	"github.com/scriptmodel/toolkit/scriptmodel/internal/english"
)

const (
	// bins is how finely a place in a write-up is counted.
	bins = 20
	// reach is the standard deviation of the places that count as near, as a
	// share of the write-up.
	reach = 0.15
	// nearByChance is about the share of all places that are near a given one.
	nearByChance = 0.35
	// priorUses keeps a share of few uses from being extreme.
	priorUses = 2
	// usualShare stands in for one more write-up, so that the words of a tiny
	// corpus do not all look rare.
	usualShare = 0.1
)

// A term is a verb, a noun, or a verb with a noun or its particle.
type term struct{ verb, other string }

func termsOf(c *english.Clause) (verb, nouns, pairs []term) {
	for _, word := range c.Words {
		if word.Class == english.Head || word.Class == english.Modifier {
			nouns, pairs = append(nouns, term{other: word.Lemma}), append(pairs, term{c.Verb, word.Lemma})
		}
	}
	if c.Verb == "" {
		return nil, nouns, nil
	}
	if c.Particle != "" {
		pairs = append(pairs, term{c.Verb, c.Particle})
	}
	return []term{{verb: c.Verb}}, nouns, pairs
}

// usage counts where some write-ups have each term.
type usage struct {
	writeUps int
	terms    map[term]*uses
}

type uses struct {
	writeUps, latest int // how many have the term, and the number of the last
	total, opening   int // its uses, and those in a first sentence
	places           [bins]int32
}

func (u *usage) add(clauses []english.Clause) {
	u.writeUps++
	for i := range clauses {
		verb, nouns, pairs := termsOf(&clauses[i])
		for _, t := range append(append(verb, nouns...), pairs...) {
			n := u.terms[t]
			if n == nil {
				n = &uses{}
				u.terms[t] = n
			}
			if n.latest != u.writeUps {
				n.writeUps, n.latest = n.writeUps+1, u.writeUps
			}
			if clauses[i].Sentence == 0 {
				n.opening++
			}
			n.total++
			n.places[int(placeOf(i, len(clauses))*bins)]++
		}
	}
}

func (u *usage) of(t term) uses {
	if n := u.terms[t]; n != nil {
		return *n
	}
	return uses{}
}

// A spread tells how other write-ups use a term.
type spread struct {
	share   float64 // of the write-ups, those that have it
	near    float64 // its uses near a given place, for each write-up
	focus   float64 // of its uses, those near that place
	opening float64 // of its uses, those in a first sentence, which names the task
}

// nearness is the weight of a use by its distance in bins.
var nearness = func() (weights [bins]float64) {
	for d := range weights {
		z := float64(d) / bins / reach
		weights[d] = math.Exp(-z * z / 2)
	}
	return weights
}()

// widest returns the highest of each figure over the terms, leaving out the
// uses in own.
func (u *usage) widest(terms []term, place float64, own usage) spread {
	var s spread
	others, at := float64(u.writeUps-own.writeUps+1), int(place*bins)
	for _, t := range terms {
		all, mine := u.of(t), own.of(t)
		var near float64
		for bin := range bins {
			near += float64(all.places[bin]-mine.places[bin]) * nearness[max(bin-at, at-bin)]
		}
		total := float64(all.total - mine.total + priorUses)
		s.share = max(s.share, (float64(all.writeUps-mine.writeUps)+usualShare)/others)
		s.near = max(s.near, (near+usualShare*nearByChance)/others)
		s.focus = max(s.focus, (near+priorUses*nearByChance)/total)
		s.opening = max(s.opening, float64(all.opening-mine.opening)/total)
	}
	return s
}
