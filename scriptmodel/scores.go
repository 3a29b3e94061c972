package scriptmodel

import (
	"github.com/go-gota/gota/dataframe"

	"github.com/scriptmodel/toolkit/internal/table"
	"github.com/scriptmodel/toolkit/scriptmodel/metrics"
)

// Metrics scores the result against the corpus's gold labels:
// task, measure, precision, recall, f1, items. The tasks are
//
//	events        B-cubed over the labelled steps
//	paraphrase    "means the same", over all pairs of them
//	ordering      "happens before", over their pairs from different ESDs
//	participants  B-cubed over mentions, with Cai and Strube's adjustment
//
// A task without gold labels has no row.
func (r *Result) Metrics() dataframe.DataFrame {
	rows := table.New(table.Text("task"), table.Text("measure"), table.Float("precision"), table.Float("recall"), table.Float("f1"), table.Int("items"))
	add := func(task, measure string, score metrics.Score, items int) {
		if items > 0 {
			rows.Add(task, measure, score.Precision, score.Recall, score.F1, items)
		}
	}
	var esds, events, clusters []int
	var gold []string
	for at := range r.script().Text.All() {
		if at.Step.Gold == "" {
			continue
		}
		e := r.script().Assigned[at.Index]
		esds, gold, events = append(esds, at.ESD), append(gold, at.Step.Gold), append(events, e)
		if e == 0 {
			e = -1 - at.Index // steps without an event are not each other's paraphrases
		}
		clusters = append(clusters, e)
	}
	add("events", "b-cubed", metrics.BCubedLabels(gold, clusters), len(gold))
	add("paraphrase", "pairs", metrics.Paraphrase(gold, clusters), len(gold))
	add("ordering", "pairs", metrics.Ordering(esds, gold, events, r.Before), len(gold))
	goldMentions, mentions := r.mentionsToScore()
	add("participants", "b-cubed", metrics.BCubed(goldMentions, mentions), len(goldMentions))
	return rows.Frame()
}

// A mentionID is the n-th mention of a head noun in a step.
type mentionID struct {
	step, n int
	head    string
}

func addMention[T any](to map[mentionID]T, step int, head string, label T) {
	for id := (mentionID{step: step, head: head}); ; id.n++ {
		if _, taken := to[id]; !taken {
			to[id] = label
			return
		}
	}
}

// mentionsToScore pairs the gold and the found mentions. With labels by
// mention it covers the ESDs that have any; with labels by noun, those nouns.
func (r *Result) mentionsToScore() (gold map[mentionID]string, found map[mentionID]int) {
	gold, found = map[mentionID]string{}, map[mentionID]int{}
	c := r.script().Text.Corpus
	labelled := make([]bool, len(c.ESDs))
	for at := range r.script().Text.All() {
		for _, m := range at.Step.GoldMentions {
			addMention(gold, at.Index, m.Head, m.Type)
			labelled[at.ESD] = true
		}
	}
	for at := range r.script().Text.All() {
		for m, p := range r.script().Mentioned[at.Index] {
			head := r.script().Text.Steps[at.Index].Mentions[m].Head
			if labelled[at.ESD] {
				addMention(found, at.Index, head, p)
			} else if label, ok := c.GoldNouns[head]; ok {
				addMention(gold, at.Index, head, label)
				addMention(found, at.Index, head, p)
			}
		}
	}
	return gold, found
}
