package cast

import "github.com/scriptmodel/toolkit/scriptmodel/internal/text"

// Participants returns a type for each mention of each step, given the steps' events.
func Participants(t *text.Text, events []int) [][]int {
	var mentions []Mention
	for at := range t.All() {
		for _, m := range t.Steps[at.Index].Mentions {
			mentions = append(mentions, Mention{
				ESD: at.ESD, Step: at.Index, Event: events[at.Index],
				Head: m.Head, Preposition: m.Preposition, Verb: m.Verb, Subject: m.Subject,
			})
		}
	}
	types := Cast(mentions)
	byStep := make([][]int, len(t.Steps))
	for i, step := range t.Steps {
		byStep[i], types = types[:len(step.Mentions)], types[len(step.Mentions):]
	}
	return byStep
}
