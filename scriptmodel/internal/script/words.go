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
	counters := make([]wordCounter, events+1)
	for i, e := range assigned {
		counters[e].add(t.Words(i)...)
	}
	words := make([][]Word, events)
	for e := range words {
		words[e] = counters[e+1].ranked()
	}
	return words
}

type wordCounter struct {
	seen   text.Vocabulary
	counts []Word
}

func (c *wordCounter) add(words ...string) {
	for _, word := range words {
		c.addTimes(word, 1)
	}
}

func (c *wordCounter) addTimes(word string, times int) {
	id := c.seen.Add(word)
	if id == len(c.counts) {
		c.counts = append(c.counts, Word{Word: word})
	}
	c.counts[id].Count += times
}

// ranked lists the commonest first. Ties keep the order of first use.
func (c *wordCounter) ranked() []Word {
	slices.SortStableFunc(c.counts, func(a, b Word) int { return cmp.Compare(b.Count, a.Count) })
	return c.counts
}
