package baselines

import (
	"math"
	"slices"

	"github.com/scriptmodel/toolkit/internal/numeric"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/text"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/wordnet"
)

// A vocabulary holds the words of one kind, numbered in order of first use.
type vocabulary struct {
	words []string
	// of lists each step's words, and steps counts the steps that have a word.
	of    [][]int
	steps []float64
}

func (t *reading) vocabulary(wordsOf func(*text.Step) []string) vocabulary {
	v := vocabulary{of: make([][]int, len(t.steps))}
	var words text.Vocabulary
	for i, step := range t.steps {
		for _, word := range wordsOf(step) {
			id := words.Add(word)
			if id == len(v.steps) {
				v.words, v.steps = words.Values, append(v.steps, 0)
			}
			if !slices.Contains(v.of[i], id) {
				v.steps[id]++
			}
			v.of[i] = append(v.of[i], id)
		}
	}
	return v
}

func predicate(step *text.Step) []string { return step.Predicate }

// lin returns the Lin similarity of every two words, raised to a power.
func (v vocabulary) lin(pos wordnet.POS, senses, power float64) [][]float64 {
	meanings := make([]wordnet.Meaning, len(v.words))
	for w, word := range v.words {
		meanings[w] = wordnet.CommonMeaning(word, pos, int(senses))
	}
	return symmetric(len(v.words), func(a, b int) float64 { return math.Pow(meanings[a].Lin(meanings[b]), power) })
}

// matcher returns a comparison of two steps' words: each word meets its closest
// in the other step, and the result is the weighted mean of their similarities.
func (v vocabulary) matcher(pos wordnet.POS, s settings) func(a, b int) float64 {
	lin, weights := v.lin(pos, s.Senses, s.Sharpness), make([]float64, len(v.words))
	for w, steps := range v.steps {
		weights[w] = math.Pow(math.Log1p(float64(len(v.of))/steps), s.Rarity)
	}
	return func(a, b int) float64 {
		var matched, total float64
		for _, pair := range [2][2]int{{a, b}, {b, a}} {
			for _, word := range v.of[pair[0]] {
				best := 0.0
				for _, other := range v.of[pair[1]] {
					best = max(best, lin[word][other])
				}
				matched, total = matched+weights[word]*best, total+weights[word]
			}
		}
		if total == 0 {
			return 0
		}
		return matched / total
	}
}

// similarities compares every two steps, from 0 to 1. Where a step names no
// participant, as in "pay", the predicates decide alone.
func (t *reading) similarities(s settings) [][]float64 {
	nouns := t.vocabulary((*text.Step).Heads)
	byPredicate, byParticipants := t.vocabulary(predicate).matcher(wordnet.Verb, s), nouns.matcher(wordnet.Noun, s)
	return symmetric(len(t.steps), func(a, b int) float64 {
		if len(nouns.of[a]) == 0 || len(nouns.of[b]) == 0 {
			return byPredicate(a, b)
		}
		return s.PredicateShare*byPredicate(a, b) + (1-s.PredicateShare)*byParticipants(a, b)
	})
}

func symmetric(n int, cell func(a, b int) float64) [][]float64 {
	rows := numeric.Square[float64](n)
	for a := range rows {
		for b := range a + 1 {
			rows[a][b] = cell(a, b)
			rows[b][a] = rows[a][b]
		}
	}
	return rows
}

// meanBetween is the mean similarity of a step of one group and a step of another.
func meanBetween(similarity [][]float64, group, other []int) float64 {
	sum := 0.0
	for _, a := range group {
		for _, b := range other {
			sum += similarity[a][b]
		}
	}
	return sum / float64(len(group)*len(other))
}
