package contrast

import (
	"maps"
	"slices"

	"github.com/scriptmodel/toolkit/scriptmodel/internal/script"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/wordnet"
)

// actions gives each event the first of those that only word it differently, as "take the
// lift" does "take the elevator". Write-ups have one of them or the other, and their
// main words are synonyms. The groups play no part, so the tests stay valid.
func actions(s *script.Script) []int {
	const seldom = 0.1
	action, words := make([]int, len(s.Events)+1), mainWords(s)
	for b := 1; b < len(action); b++ {
		action[b] = b
		for a := 1; a < b && action[b] == b; a++ {
			apart := float64(s.Together(a, b)) <= seldom*float64(min(s.Events[a-1].ESDs, s.Events[b-1].ESDs))
			if apart && !slices.Equal(words[a], words[b]) && covers(words[a], words[b]) && covers(words[b], words[a]) {
				action[b] = action[a]
			}
		}
	}
	return action
}

// A word is a lemma with its senses as a noun and as a verb, the commonest first.
type word struct {
	lemma  string
	senses *[2][]int32
}

// mainWords lists, by event, the content words that half of its steps have, in alphabetical order.
func mainWords(s *script.Script) [][]word {
	uses, senses := make([]map[string]int, len(s.Events)+1), map[string]*[2][]int32{}
	for e := range uses {
		uses[e] = map[string]int{}
	}
	for i, e := range s.Assigned {
		for _, lemma := range s.Text.Steps[i].Content {
			uses[e][lemma]++
		}
	}
	words := make([][]word, len(uses))
	for e, event := range s.Events {
		for _, lemma := range slices.Sorted(maps.Keys(uses[e+1])) {
			if 2*uses[e+1][lemma] < event.Steps {
				continue
			}
			if senses[lemma] == nil {
				senses[lemma] = &[2][]int32{wordnet.Synsets(lemma, wordnet.Noun), wordnet.Synsets(lemma, wordnet.Verb)}
			}
			words[e+1] = append(words[e+1], word{lemma, senses[lemma]})
		}
	}
	return words
}

// covers reports whether each of the others has a synonym among the words.
func covers(words, others []word) bool {
	return !slices.ContainsFunc(others, func(other word) bool { return !slices.ContainsFunc(words, other.means) })
}

// means reports whether two words are one, or the commonest sense of either is a sense of both.
func (w word) means(other word) bool {
	for pos, ours := range w.senses {
		if theirs := other.senses[pos]; len(ours) > 0 && len(theirs) > 0 && (slices.Contains(theirs, ours[0]) || slices.Contains(ours, theirs[0])) {
			return true
		}
	}
	return w.lemma == other.lemma
}
