package experiments

import (
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/scriptmodel/toolkit/internal/numbering"
	"github.com/scriptmodel/toolkit/scriptmodel"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/scoring"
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
func withGoldParticipants(c *corpus.Corpus) (*corpus.Corpus, error) {
	parses, err := parsesOf(c)
	if err != nil {
		return nil, err
	}
	c = c.Clone()
	for _, esd := range c.ESDs {
		for j := range esd.Steps {
			step, p := &esd.Steps[j], &parses[0]
			for m, head := range p.Participants {
				if at := slices.IndexFunc(step.GoldMentions, func(g corpus.Mention) bool { return g.Head == head }); at >= 0 {
					p.Participants[m] = typeWord(step.GoldMentions[at].Type)
				} else if label, ok := c.GoldNouns[head]; ok {
					p.Participants[m] = typeWord(label)
				}
			}
			step.Parse, parses = p, parses[1:]
		}
	}
	return c, nil
}

// typeWord is one word that no noun can be mistaken for.
func typeWord(label string) string { return "type:" + strings.Join(strings.Fields(label), "_") }

// parsesOf returns every step's parse, in corpus order.
func parsesOf(c *corpus.Corpus) ([]corpus.Parse, error) {
	df, err := scriptmodel.Parse(c)
	if err != nil {
		return nil, err
	}
	participants := df.Col("participants").Records()
	parses := make([]corpus.Parse, df.Nrow())
	for i, predicate := range df.Col("predicate").Records() {
		parses[i] = corpus.Parse{Predicate: strings.Fields(predicate), Participants: strings.Fields(participants[i])}
	}
	return parses, nil
}

// nounsOf lists the different participant words.
func nounsOf(parses []corpus.Parse) []string {
	var nouns []string
	for _, p := range parses {
		nouns = append(nouns, p.Participants...)
	}
	return numbering.Distinct(nouns)
}

// roomFor returns a P that lets every noun have a type of its own, within the
// default and the limit of Config.ParticipantTypes.
func roomFor(c *corpus.Corpus) (int, error) {
	parses, err := parsesOf(c)
	if n := len(nounsOf(parses)); n > 30 {
		return min(n, 1000), err
	}
	return 0, err
}
