package edit

import (
	"math"
	"slices"

	"github.com/scriptmodel/toolkit/scriptmodel/internal/text"
)

const (
	// Of a step's likeness to itself, these shares are by its neighbours and its
	// place. Its words have the rest, or half of that beside a vector.
	neighbourShare, placeShare = 0.24, 0.05
	// placeBins is how finely a step's place in its ESD is told.
	placeBins = 4
)

// A cell is a number of a sparse vector.
type cell struct {
	feature int
	value   float64
}

// A profile describes a step, or the mean of some, at length 1 or less. The dot
// product of two is their likeness.
type profile []cell

// A space holds each step's profile: its words by TF-IDF, its meaning if that is
// known, the events on either side of it, and its place.
type space struct {
	steps []profile
	at    []text.At
	// places run from 0 to 1 along each ESD.
	places []float64
	// spread is the profile in hand, with a number for every feature.
	spread []float64
	held   profile
}

func newSpace(t *text.Text, labels []int) *space {
	words, size := wordProfiles(t)
	n, events := len(t.Steps), slices.Max(labels)+2
	s := &space{steps: make([]profile, n), at: make([]text.At, n), places: t.Places()}
	before, after, places, meanings := size, size+events, size+2*events, size+2*events+placeBins+1
	for at := range t.All() {
		i, length := at.Index, len(t.Corpus.ESDs[at.ESD].Steps)
		var meaning profile
		for k, x := range t.Steps[i].Vector {
			meaning = append(meaning, cell{meanings + k, float64(x)})
		}
		share := 1 - neighbourShare - placeShare
		if meaning != nil {
			share /= 2
		}
		previous, next := events-1, events-1
		if at.Place > 0 {
			previous = labels[i-1]
		}
		if at.Place < length-1 {
			next = labels[i+1]
		}
		s.at[i] = at
		bin, beyond := math.Modf(placeBins * s.places[i])
		s.steps[i] = slices.Concat(
			words[i].scaled(share), meaning.scaled(share),
			profile{{before + previous, 1}, {after + next, 1}}.scaled(neighbourShare),
			profile{{places + int(bin), 1 - beyond}, {places + int(bin) + 1, beyond}}.scaled(placeShare),
		)
	}
	s.spread = make([]float64, meanings+len(t.Steps[0].Vector))
	return s
}

func (s *space) wording(step int) string { return text.Key(s.at[step].Step.Text) }

// wordProfiles weighs the stems and content words that recur, and counts the features.
func wordProfiles(t *text.Text) ([]profile, int) {
	var vocabulary text.Vocabulary
	features := make([][]int, len(t.Steps))
	for i, step := range t.Steps {
		for kind, words := range [][]string{step.Stems, step.Content} {
			for _, word := range words {
				features[i] = append(features[i], 2*vocabulary.Add(word)+kind)
			}
		}
	}
	rarities, profiles := text.Rarities(features, 2*len(vocabulary.Values)), make([]profile, len(t.Steps))
	for i, own := range features {
		for _, feature := range own {
			if rarities[feature] > 0 {
				profiles[i] = append(profiles[i], cell{feature, rarities[feature]})
			}
		}
	}
	return profiles, len(rarities)
}

// scaled changes p so that its likeness to itself is as given, unless p is all 0.
func (p profile) scaled(likeness float64) profile {
	if length := p.length(); length > 0 {
		for i := range p {
			p[i].value *= math.Sqrt(likeness) / length
		}
	}
	return p
}

// hold takes a profile in hand, for [space.like].
func (s *space) hold(p profile) {
	for _, c := range s.held {
		s.spread[c.feature] = 0
	}
	for _, c := range p {
		s.spread[c.feature] = c.value
	}
	s.held = p
}

// like returns the likeness of p to the profile in hand.
func (s *space) like(p profile) (sum float64) {
	for _, c := range p {
		sum += c.value * s.spread[c.feature]
	}
	return sum
}

// sum adds up some steps' profiles, and leaves none in hand.
func (s *space) sum(steps []int) (total profile) {
	s.hold(nil)
	for _, i := range steps {
		for _, c := range s.steps[i] {
			if s.spread[c.feature] == 0 {
				total = append(total, cell{feature: c.feature})
			}
			s.spread[c.feature] += c.value
		}
	}
	for j, c := range total {
		total[j].value, s.spread[c.feature] = s.spread[c.feature], 0
	}
	// A feature whose sum passed through 0 is listed twice.
	return slices.DeleteFunc(total, func(c cell) bool { return c.value == 0 })
}

// centre is the direction of some steps' mean.
func (s *space) centre(steps []int) profile { return s.sum(steps).scaled(1) }

// sample returns at most n of some values, evenly spaced.
func sample[T any](all []T, n int) []T {
	if len(all) <= n {
		return all
	}
	some := make([]T, n)
	for i := range some {
		some[i] = all[i*len(all)/n]
	}
	return some
}

func (p profile) length() float64 {
	squares := 0.0
	for _, c := range p {
		squares += c.value * c.value
	}
	return math.Sqrt(squares)
}

// likenesses returns that of each of some steps to p.
func (s *space) likenesses(p profile, steps []int) []float64 {
	s.hold(p)
	like := make([]float64, len(steps))
	for k, i := range steps {
		like[k] = s.like(s.steps[i])
	}
	return like
}

// meanLikenesses returns each of some steps' mean likeness to the others of a sorted group.
func (s *space) meanLikenesses(group, steps []int) []float64 {
	like := s.likenesses(s.sum(group), steps)
	for k, i := range steps {
		others := len(group)
		if _, inside := slices.BinarySearch(group, i); inside {
			own := s.steps[i].length()
			like[k], others = like[k]-own*own, others-1
		}
		like[k] /= float64(max(others, 1))
	}
	return like
}
