package script

import (
	"cmp"
	"slices"

	"github.com/scriptmodel/toolkit/scriptmodel/internal/text"
)

// A Word is a lemma with its uses in an event, or as a participant's head.
type Word struct {
	Word        string  `json:"word"`
	Count       int     `json:"count"`
	Probability float64 `json:"probability"`
}

// estimateWords gives each event without words the counts of its steps' words,
// each raised by the prior.
func (s *Script) estimateWords() {
	mass := s.Priors.Word * float64(len(s.Text.Vocabulary(s.Text.Focus).Values))
	for e, words := range CountWords(s.Text, s.Assigned, len(s.Events)) {
		total := totalCount(words)
		for i, word := range words {
			words[i].Probability = (float64(word.Count) + s.Priors.Word) / (float64(total) + mass)
		}
		if s.Events[e].Words == nil {
			s.Events[e].Words = words
		}
	}
}

func totalCount(words []Word) int {
	total := 0
	for _, word := range words {
		total += word.Count
	}
	return total
}

// CountWords lists the words of each event, the commonest first.
func CountWords(t *text.Text, assigned []int, events int) [][]Word {
	bags := make([][]string, events+1)
	for i, e := range assigned {
		bags[e] = append(bags[e], t.Words(i)...)
	}
	words := make([][]Word, events)
	for e := range words {
		words[e] = byFrequency(bags[e+1])
	}
	return words
}

// byFrequency counts words. Ties keep the order of first use.
func byFrequency(words []string) []Word {
	var seen text.Vocabulary
	var counts []Word
	for _, word := range words {
		id := seen.Add(word)
		if id == len(counts) {
			counts = append(counts, Word{Word: word})
		}
		counts[id].Count++
	}
	slices.SortStableFunc(counts, func(a, b Word) int { return cmp.Compare(b.Count, a.Count) })
	return counts
}
