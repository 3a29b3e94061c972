package experiments

import (
	"context"
	"fmt"
	"slices"
	"sync"

	"github.com/scriptmodel/toolkit/scriptmodel/baselines"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/scoring"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/text"
)

// A lab is a study under way. Items that need the same fit share it.
type lab struct {
	Study
	// scored has a subject for each of the study's scenarios.
	scored                      []*subject
	coffee, fastFood, microwave *subject
	own                         map[system]*System
	outcomes                    map[trial]outcome
	// asked lists the trials that the item being built has asked for.
	asked []trial
	ctx   context.Context
}

// A subject is a loaded scenario.
type subject struct {
	name   string
	corpus *corpus.Corpus
	// text is the corpus as the thesis's model reads it.
	text *text.Text
	// pairs is nil if the subject is only shown, and not scored.
	pairs func() ([]Pair, error)
}

func newLab(ctx context.Context, s Study) (*lab, error) {
	if err := s.validate(); err != nil {
		return nil, err
	}
	l := &lab{Study: s, own: map[system]*System{}, outcomes: map[trial]outcome{}, ctx: ctx}
	for _, own := range s.Systems {
		l.own[system(own.Name)] = &own
	}
	var all []*subject
	for _, scenario := range slices.Concat(s.Scenarios, []Scenario{{Source: s.Coffee}, {Source: s.FastFood}, {Source: s.Microwave}}) {
		c, err := text.Load(scenario.Source)
		if err != nil {
			return nil, err
		}
		t, err := text.Read(c, text.Predicates)
		if err != nil {
			return nil, err
		}
		all = append(all, &subject{name: c.Name, corpus: c, text: t})
	}
	n := len(s.Scenarios)
	l.scored, l.coffee, l.fastFood, l.microwave = all[:n], all[n], all[n+1], all[n+2]
	for i, sub := range l.scored {
		if sub.name = s.Scenarios[i].Name; len(s.Scenarios[i].Pairs) == 0 && !slices.ContainsFunc(sub.corpus.ESDs, scoring.HasGoldEvents) {
			return nil, fmt.Errorf("the scenario %s has neither gold events nor pairs to be scored by", sub.name)
		}
		sub.pairs = sync.OnceValues(func() ([]Pair, error) { return goldStandard(sub.corpus, s.Scenarios[i].Pairs) })
	}
	return l, nil
}

// One draw of 60 pairs moves F1 by several points, so many are pooled.
const pairsOfEachKind, draws = 30, 20

func goldStandard(c *corpus.Corpus, given []Pair) ([]Pair, error) {
	if len(given) > 0 {
		return given, nil
	}
	aligned, err := baselines.R10(c)
	if err != nil {
		return nil, err
	}
	var pooled []Pair
	for seed := range uint64(draws) {
		pairs, err := DrawPairs(aligned, pairsOfEachKind, seed)
		if err != nil {
			return nil, err
		}
		pooled = append(pooled, pairs...)
	}
	return pooled, nil
}
