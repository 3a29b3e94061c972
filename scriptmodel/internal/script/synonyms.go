package script

import (
	"maps"
	"slices"

	"github.com/scriptmodel/toolkit/scriptmodel/internal/text"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/wordnet"
)

// Actions gives each event the first of those that only word it differently, as "take the
// lift" does "take the elevator". Write-ups have one of them or the other, and their
// main words are synonyms.
func (s *Script) Actions() []int { return Memo(s, "actions", s.actions) }

func (s *Script) actions() []int {
	const seldom = 0.1
	action, words := make([]int, len(s.Events)+1), s.commonWords()
	for b := 1; b < len(action); b++ {
		action[b] = b
		for a := 1; a < b && action[b] == b; a++ {
			apart := float64(s.Together(a, b)) <= seldom*float64(min(s.Events[a-1].ESDs, s.Events[b-1].ESDs))
			if apart && rewords(words[a], words[b]) && rewords(words[b], words[a]) {
				action[b] = action[a]
			}
		}
	}
	return action
}

// An eventWord is a lemma with its senses as a noun and as a verb, the commonest first.
type eventWord struct {
	lemma  string
	senses *[2][]int32
	// main marks one that half of an event's steps have.
	main bool
}

// commonWords lists, by event, the content words that a tenth of its steps have.
func (s *Script) commonWords() [][]eventWord {
	uses, senses := make([]map[string]int, len(s.Events)+1), map[string]*[2][]int32{}
	for e := range uses {
		uses[e] = map[string]int{}
	}
	steps := make([]int, len(uses))
	for i, e := range text.OfSample(s.Text, s.Assigned) {
		steps[e]++
		for _, lemma := range s.Text.Sample().Steps[i].Content {
			uses[e][lemma]++
		}
	}
	words := make([][]eventWord, len(uses))
	for e := 1; e < len(uses); e++ {
		for _, lemma := range slices.Sorted(maps.Keys(uses[e])) {
			if 10*uses[e][lemma] < steps[e] {
				continue
			}
			if senses[lemma] == nil {
				senses[lemma] = &[2][]int32{wordnet.Synsets(lemma, wordnet.Noun), wordnet.Synsets(lemma, wordnet.Verb)}
			}
			words[e] = append(words[e], eventWord{lemma, senses[lemma], 2*uses[e][lemma] >= steps[e]})
		}
	}
	return words
}

// rewords reports whether the others have every main word or a synonym of it, and for at least one only a synonym.
func rewords(words, others []eventWord) (differs bool) {
	for _, w := range words {
		if !w.main {
			continue
		}
		if !slices.ContainsFunc(others, w.means) {
			return false
		}
		differs = differs || !slices.ContainsFunc(others, func(other eventWord) bool { return other.lemma == w.lemma })
	}
	return differs
}

// means reports whether two words are one, or the commonest sense of either is a sense of both.
func (w eventWord) means(other eventWord) bool {
	for pos, ours := range w.senses {
		if theirs := other.senses[pos]; len(ours) > 0 && len(theirs) > 0 && (slices.Contains(theirs, ours[0]) || slices.Contains(ours, theirs[0])) {
			return true
		}
	}
	return w.lemma == other.lemma
}
