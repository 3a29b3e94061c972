package experiments

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/scriptmodel/toolkit/scriptmodel"
	"github.com/scriptmodel/toolkit/scriptmodel/baselines"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus"
)

// A lab is a study under way. Items that need the same fit share it.
type lab struct {
	Study
	// scored has a subject for each of the study's scenarios.
	scored                      []*subject
	coffee, fastFood, microwave *subject
	outcomes                    map[trial]outcome
	// ctx is that of the run, for the items that fit something themselves.
	ctx context.Context
}

// A subject is a loaded scenario.
type subject struct {
	name   string
	corpus *corpus.Corpus
	// pairs is nil if the subject is not scored.
	pairs func() ([]Pair, error)
}

func newLab(ctx context.Context, s Study) (*lab, error) {
	if err := s.validate(); err != nil {
		return nil, err
	}
	l := &lab{Study: s, outcomes: map[trial]outcome{}, ctx: ctx}
	var all []*subject
	for _, scenario := range slices.Concat(s.Scenarios, []Scenario{{Source: s.Coffee}, {Source: s.FastFood}, {Source: s.Microwave}}) {
		c, err := scenario.Source.Load()
		if err == nil {
			err = c.Validate()
		}
		if err != nil {
			return nil, err
		}
		all = append(all, &subject{name: c.Name, corpus: c})
	}
	n := len(s.Scenarios)
	l.scored, l.coffee, l.fastFood, l.microwave = all[:n], all[n], all[n+1], all[n+2]
	for i, sub := range l.scored {
		if sub.name = s.Scenarios[i].Name; len(s.Scenarios[i].Pairs) == 0 && !slices.ContainsFunc(sub.corpus.ESDs, hasGoldEvents) {
			return nil, fmt.Errorf("the scenario %s has neither gold events nor pairs to be scored by", sub.name)
		}
		sub.pairs = sync.OnceValues(func() ([]Pair, error) { return goldStandard(sub.corpus, s.Scenarios[i].Pairs) })
	}
	return l, nil
}

func hasGoldEvents(esd corpus.ESD) bool {
	return slices.ContainsFunc(esd.Steps, func(step corpus.Step) bool { return step.Gold != "" })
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

// conduct runs the trials, as many at once as there are cores or workers.
func (l *lab) conduct(ctx context.Context, trials []trial) error {
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(runtime.GOMAXPROCS(0))
	if l.Config.Workers > 0 {
		group.SetLimit(l.Config.Workers)
	}
	var mu sync.Mutex
	for _, t := range trials {
		group.Go(func() error {
			if err := ctx.Err(); err != nil {
				return err
			}
			o, err := l.try(ctx, t)
			if err != nil {
				return fmt.Errorf("%s on %s: %w", t.system, t.subject.name, err)
			}
			mu.Lock()
			defer mu.Unlock()
			if l.outcomes[t] = o; l.Progress != nil {
				l.Progress(len(l.outcomes), len(trials))
			}
			return nil
		})
	}
	return group.Wait()
}

// fit is scriptmodel.Fit by way of the cache.
func (l *lab) fit(ctx context.Context, c *corpus.Corpus, cfg scriptmodel.Config) (*scriptmodel.Result, error) {
	if l.Cache == "" {
		return scriptmodel.Fit(ctx, c, cfg)
	}
	sampler, err := scriptmodel.NewSampler(c, cfg)
	if err != nil {
		return nil, err
	}
	// Resuming, unlike loading alone, takes the gold labels as they are now.
	// A file that is missing or damaged is made again.
	path := filepath.Join(l.Cache, fmt.Sprintf("%s-%d.model", sampler.Key(), cfg.Iterations))
	if earlier, err := scriptmodel.Load(path); err == nil && sampler.Resume(earlier) == nil {
		return sampler.Result(), nil
	}
	if err := os.MkdirAll(l.Cache, 0o777); err != nil {
		return nil, err
	}
	if err := sampler.Run(ctx, cfg.Iterations, nil); err != nil {
		return nil, err
	}
	r := sampler.Result()
	return r, r.Save(path)
}
