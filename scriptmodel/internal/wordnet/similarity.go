package wordnet

import (
	"slices"

	"github.com/scriptmodel/toolkit/internal/numeric"
)

// Features returns the synsets of a lemma and their direct hypernyms, sorted
// and without repeats, or nil if it has none. They are the ones of the feature
// vector in section 6.1.1 of Frermann (2013).
func Features(lemma string, pos POS) []int32 {
	senses := Synsets(lemma, pos)
	features := slices.Clone(senses)
	for _, sense := range senses {
		features = append(features, Hypernyms(sense)...)
	}
	slices.Sort(features)
	return slices.Compact(features)
}

// Covariance returns F F', where F has a row of [Features] for each lemma: a
// cell counts the features that two lemmas share. The matrix is singular if a
// lemma is unknown or two have the same senses.
func Covariance(lemmas []string, pos POS) [][]float64 {
	matrix := numeric.Square[float64](len(lemmas))
	holders := map[int32][]int{}
	for i, lemma := range lemmas {
		for _, feature := range Features(lemma, pos) {
			for _, j := range holders[feature] {
				matrix[i][j]++
				matrix[j][i]++
			}
			matrix[i][i]++
			holders[feature] = append(holders[feature], i)
		}
	}
	return matrix
}

// A Meaning holds what [Meaning.Lin] looks up about a lemma, for comparing it with many
// others.
type Meaning struct {
	lemma     string
	ancestors []ancestor // by rising synset
}

type ancestor struct {
	synset      int32
	information float64
	// sense is the least information of the lemma's senses below this synset,
	// which is the sense that scores best through it.
	sense float64
}

// CommonMeaning looks up the n commonest senses of a lemma.
func CommonMeaning(lemma string, pos POS, n int) Meaning {
	m := Meaning{lemma: lemma}
	senses := Synsets(lemma, pos)
	for _, sense := range senses[:min(n, len(senses))] {
		own := information(sense, pos)
		for _, synset := range ancestors(sense) {
			i, found := slices.BinarySearchFunc(m.ancestors, synset, func(a ancestor, s int32) int { return int(a.synset - s) })
			if !found {
				m.ancestors = slices.Insert(m.ancestors, i, ancestor{synset, information(synset, pos), own})
			}
			m.ancestors[i].sense = min(m.ancestors[i].sense, own)
		}
	}
	return m
}

// Lin returns Lin's similarity of two lemmas' closest senses, from 0 to 1:
//
//	2 IC(most informative common ancestor) / (IC(a) + IC(b))
//
// The information content IC comes from WordNet's sense counts, each raised by
// one. Equal lemmas score 1; otherwise an unknown lemma scores 0.
func (m Meaning) Lin(other Meaning) float64 {
	if m.lemma == other.lemma {
		return 1
	}
	best := 0.0
	for a, b := m.ancestors, other.ancestors; len(a) > 0 && len(b) > 0; {
		switch {
		case a[0].synset < b[0].synset:
			a = a[1:]
		case a[0].synset > b[0].synset:
			b = b[1:]
		default:
			if a[0].information > 0 {
				best = max(best, 2*a[0].information/(a[0].sense+b[0].sense))
			}
			a, b = a[1:], b[1:]
		}
	}
	return best
}
