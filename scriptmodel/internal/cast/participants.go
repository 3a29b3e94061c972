package cast

import "github.com/scriptmodel/toolkit/scriptmodel/internal/text"

// The types of a large corpus come from write-ups with about so many steps, and
// from the first few mentions of each noun.
const mostSteps, firstMentions = 100_000, 3

// Participants returns a type for each mention of each step, given the steps' events.
func Participants(t *text.Text, events []int) [][]int {
	var mentions []Mention
	uses, total, stride := map[string]int{}, 0, 1+len(t.Steps)/mostSteps
	for at := range t.All() {
		for _, m := range t.Steps[at.Index].Mentions {
			if total++; at.ESD%stride == 0 || uses[m.Head] < firstMentions {
				uses[m.Head]++
				mentions = append(mentions, Mention{
					ESD: at.ESD, Step: at.Index, Event: events[at.Index],
					Head: m.Head, Preposition: m.Preposition, Verb: m.Verb, Subject: m.Subject,
				})
			}
		}
	}
	typeOf := map[string]int{}
	for i, p := range cast(mentions, t.Weights(), coreSize) {
		typeOf[mentions[i].Head] = p
	}
	byStep, types := make([][]int, len(t.Steps)), make([]int, total)
	for i, step := range t.Steps {
		byStep[i], types = types[:len(step.Mentions)], types[len(step.Mentions):]
		for j, m := range step.Mentions {
			byStep[i][j] = typeOf[m.Head]
		}
	}
	return byStep
}
