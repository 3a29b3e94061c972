package scriptmodel

import (
	"cmp"
	"slices"

	"github.com/go-gota/gota/dataframe"

	"github.com/scriptmodel/toolkit/internal/table"
)

// newScript returns events whose word distributions are the counts of their
// steps' words, each raised by the pseudo-count gamma.
func newScript(t *text, assigned []int, events int, gamma float64) *script {
	sc := &script{Assigned: assigned, Events: make([]event, events)}
	mass := gamma * float64(len(t.vocabulary().words))
	for e, words := range countWords(t.Steps, assigned, events) {
		total := 0
		for _, word := range words {
			total += word.Count
		}
		for i, word := range words {
			words[i].Probability = (float64(word.Count) + gamma) / (float64(total) + mass)
		}
		sc.Events[e].Words = words
	}
	return sc
}

func (t *text) vocabulary() *vocabulary {
	var v vocabulary
	for _, step := range t.Steps {
		for _, word := range step.Words {
			v.id(word)
		}
	}
	return &v
}

// countWords lists the words of each event, the commonest first.
func countWords(steps []parsedStep, assigned []int, events int) [][]eventWord {
	bags := make([][]string, events+1)
	for i, step := range steps {
		bags[assigned[i]] = append(bags[assigned[i]], step.Words...)
	}
	words := make([][]eventWord, events)
	for e := range words {
		words[e] = byFrequency(bags[e+1])
	}
	return words
}

// byFrequency counts a bag of words. Ties keep the order of first use.
func byFrequency(bag []string) []eventWord {
	var seen vocabulary
	var counts []eventWord
	for _, word := range bag {
		id := seen.id(word)
		if id == len(counts) {
			counts = append(counts, eventWord{Word: word})
		}
		counts[id].Count++
	}
	slices.SortStableFunc(counts, func(a, b eventWord) int { return cmp.Compare(b.Count, a.Count) })
	return counts
}

// TopWords returns up to n of each event's commonest words:
// event, name, rank, word, count, probability.
func (r *Result) TopWords(n int) dataframe.DataFrame {
	rows := table.New(table.Int("event"), table.Text("name"), table.Int("rank"), table.Text("word"), table.Int("count"), table.Float("probability"))
	for e, event := range r.script.Events {
		for rank, word := range event.Words[:min(max(n, 0), len(event.Words))] {
			rows.Add(e+1, event.Name, rank+1, word.Word, word.Count, word.Probability)
		}
	}
	return rows.Frame()
}
