package scoring

import (
	"slices"
	"strings"

	"github.com/scriptmodel/toolkit/scriptmodel/corpus"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/script"
)

// A TaskScore is a script's score on one task, by one measure.
type TaskScore struct {
	Task, Measure string
	Score
}

// Of scores a script on each task that its corpus has gold labels for.
func Of(s *script.Script) []TaskScore {
	return slices.Clone(script.Memo(s, "scores", func() []TaskScore { return scoresOf(s) }))
}

func scoresOf(s *script.Script) []TaskScore {
	steps := StepsOf(s)
	return slices.DeleteFunc([]TaskScore{
		{"events", "b-cubed", Events(steps)},
		{"paraphrase", "pairs", Paraphrase(steps)},
		{"ordering", "pairs", Ordering(steps, s.Before)},
		{"participants", "b-cubed", Participants(mentionsOf(s))},
	}, func(t TaskScore) bool { return t.Items == 0 || t.undefined })
}

// StepsOf returns a script's steps that have a gold label.
func StepsOf(s *script.Script) []Step {
	var steps []Step
	for at := range s.Text.All() {
		if at.Step.Gold != "" {
			steps = append(steps, Step{at.ESD, at.Step.Gold, s.Assigned[at.Index]})
		}
	}
	return steps
}

// mentionsOf pairs the gold and the found mentions of each step by their head
// nouns. With labels by mention it covers the write-ups that have any; with
// labels by noun, those nouns.
func mentionsOf(s *script.Script) []Mention {
	labelled := make([]bool, len(s.Text.Corpus.ESDs))
	for at := range s.Text.All() {
		labelled[at.ESD] = labelled[at.ESD] || len(at.Step.GoldMentions) > 0
	}
	var mentions []Mention
	for at := range s.Text.All() {
		missed := slices.Clone(at.Step.GoldMentions)
		for m, found := range s.Mentioned[at.Index] {
			head := s.Text.Steps[at.Index].Mentions[m].Head
			if twin := slices.IndexFunc(missed, func(gold corpus.Mention) bool { return strings.EqualFold(gold.Head, head) }); twin >= 0 {
				mentions = append(mentions, Mention{at.ESD, missed[twin].Type, found})
				missed = slices.Delete(missed, twin, twin+1)
			} else if labelled[at.ESD] {
				mentions = append(mentions, Mention{at.ESD, "", found})
			} else if label, ok := s.Text.Corpus.GoldNouns[head]; ok {
				mentions = append(mentions, Mention{at.ESD, label, found})
			}
		}
		for _, gold := range missed {
			mentions = append(mentions, Mention{at.ESD, gold.Type, 0})
		}
	}
	return mentions
}

// HasGoldEvents reports whether any step of a write-up is labelled with its event.
func HasGoldEvents(esd corpus.ESD) bool {
	return slices.ContainsFunc(esd.Steps, func(step corpus.Step) bool { return step.Gold != "" })
}
