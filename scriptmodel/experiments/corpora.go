package experiments

import (
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/scriptmodel/toolkit/internal/numeric"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/scoring"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/text"
)

// sample returns n random ESDs, labelled ones first so that they can be scored.
// With one seed, a larger sample holds every smaller one.
func sample(c *corpus.Corpus, n int, seed uint64) *corpus.Corpus {
	var labelled, others []corpus.ESD
	for _, d := range rand.New(rand.NewPCG(seed, 0)).Perm(len(c.ESDs)) {
		if scoring.HasGoldEvents(c.ESDs[d]) {
			labelled = append(labelled, c.ESDs[d])
		} else {
			others = append(others, c.ESDs[d])
		}
	}
	shuffled := *c
	shuffled.ESDs = slices.Concat(labelled, others)
	return shuffled.Head(n)
}

func hasGoldParticipants(c *corpus.Corpus) bool {
	return len(c.GoldNouns) > 0 || slices.ContainsFunc(c.ESDs, func(esd corpus.ESD) bool {
		return slices.ContainsFunc(esd.Steps, func(step corpus.Step) bool { return len(step.GoldMentions) > 0 })
	})
}

// withGoldParticipants puts each participant's gold type in the place of its
// noun. A noun without a label stays a type of its own.
func withGoldParticipants(t *text.Text) *corpus.Corpus {
	c := t.Copy()
	for at := range t.All() {
		p := &corpus.Parse{Predicate: t.Words(at.Index), Participants: t.Steps[at.Index].Heads()}
		for m, head := range p.Participants {
			if i := slices.IndexFunc(at.Step.GoldMentions, func(g corpus.Mention) bool { return g.Head == head }); i >= 0 {
				p.Participants[m] = typeWord(at.Step.GoldMentions[i].Type)
			} else if label, ok := c.GoldNouns[head]; ok {
				p.Participants[m] = typeWord(label)
			}
		}
		c.ESDs[at.ESD].Steps[at.Place].Parse = p
	}
	return c
}

// typeWord is one word that no noun can be mistaken for.
func typeWord(label string) string { return "type:" + strings.Join(strings.Fields(label), "_") }

// nounsOf lists the different participant words.
func nounsOf(t *text.Text) []string {
	var nouns []string
	for _, step := range t.Steps {
		nouns = append(nouns, step.Heads()...)
	}
	return numeric.Distinct(nouns)
}

// roomFor returns a P that lets every noun have a type of its own, within the
// default and the limit of Config.ParticipantTypes.
func roomFor(t *text.Text) int {
	const usual, most = 30, 1000
	if n := len(nounsOf(t)); n > usual {
		return min(n, most)
	}
	return 0
}
