package experiments

import (
	"context"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/scriptmodel/toolkit/scriptmodel"
	"github.com/scriptmodel/toolkit/scriptmodel/baselines"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus"
)

// A system is named as in the tables.
type system string

const (
	full          system = "BS" // Bayesian Scripts, as the thesis calls its model
	noGMM         system = "-GMM"
	noCovar       system = "-COVAR"
	goldCast      system = "BS, gold participants"
	extendedModel system = "extended model"
	r10           system = "R10"
	r11           system = "R11"
	sameVerb      system = "same verb"
	sameHead      system = "same head"
	position      system = "position"
)

// baseline returns nil for a system that is sampled.
func (s system) baseline() func(corpus.Source) (*scriptmodel.Result, error) {
	return map[system]func(corpus.Source) (*scriptmodel.Result, error){
		r10: baselines.R10, r11: baselines.R11,
		sameVerb: baselines.SameVerb, sameHead: baselines.SameHead, position: baselines.Position,
	}[s]
}

// ours tells our version of a system from the published one.
func (s system) ours() string {
	if s == r10 || s == r11 {
		return string(s) + "-style"
	}
	return string(s)
}

// A trial is one run of a system.
type trial struct {
	subject *subject
	system  system
	// esds is the size of a sample of the corpus, or 0 for all of it.
	esds int
	// seed counts from 0, and is 0 for a baseline.
	seed int
}

// repeats returns a trial for each seed.
func (l *lab) repeats(sub *subject, s system, esds int) []trial {
	trials := []trial{{sub, s, esds, 0}}
	for seed := 1; seed < l.Seeds && s.baseline() == nil; seed++ {
		trials = append(trials, trial{sub, s, esds, seed})
	}
	return trials
}

// trials returns all runs of the systems on the scored subjects.
func (l *lab) trials(esds int, systems ...system) []trial {
	var trials []trial
	for _, s := range systems {
		for _, sub := range l.scored {
			trials = append(trials, l.repeats(sub, s, esds)...)
		}
	}
	return trials
}

func (l *lab) try(ctx context.Context, t trial) (outcome, error) {
	r, err := l.learn(ctx, t)
	if err != nil {
		return outcome{}, err
	}
	if t.subject.pairs == nil || t.esds > 0 {
		return newOutcome(r, nil)
	}
	pairs, err := t.subject.pairs()
	if err != nil {
		return outcome{}, err
	}
	return newOutcome(r, pairs)
}

func (l *lab) learn(ctx context.Context, t trial) (_ *scriptmodel.Result, err error) {
	c, cfg := t.subject.corpus, l.Config
	if baseline := t.system.baseline(); baseline != nil {
		return baseline(c)
	}
	switch t.system {
	case noGMM:
		cfg.NoGMM = true
	case noCovar:
		cfg.NoCovar = true
	case extendedModel:
		cfg = scriptmodel.Default()
		cfg.Iterations = min(cfg.Iterations, l.Config.Iterations)
	case goldCast:
		cfg.FixedParticipants = true
		if c, err = withGoldParticipants(c); err != nil {
			return nil, err
		}
	}
	cfg.Seed, cfg.Workers = l.Config.Seed+uint64(t.seed), 1
	if t.esds > 0 {
		c = sample(c, t.esds, cfg.Seed)
	}
	return l.fit(ctx, c, cfg)
}

// sample returns n random ESDs, labelled ones first so that they can be scored.
// With one seed, a larger sample holds every smaller one.
func sample(c *corpus.Corpus, n int, seed uint64) *corpus.Corpus {
	var labelled, others []corpus.ESD
	for _, d := range rand.New(rand.NewPCG(seed, 0)).Perm(len(c.ESDs)) {
		if hasGoldEvents(c.ESDs[d]) {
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
