package experiments

import (
	"context"

	"github.com/scriptmodel/toolkit/scriptmodel"
	"github.com/scriptmodel/toolkit/scriptmodel/baselines"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus"
)

// A system is named as in the tables.
type system string

const (
	full          system = "BS" // Bayesian Scripts, as the thesis calls its model
	noGMM         system = "BS -GMM"
	noCovar       system = "BS -COVAR"
	goldCast      system = "BS, gold participants"
	roomyCast     system = "BS, P = nouns"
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

// repeats returns a trial for each seed. A baseline needs only one, and so many
// participant types are too slow for more.
func (l *lab) repeats(sub *subject, s system, esds int) []trial {
	trials := []trial{{sub, s, esds, 0}}
	for seed := 1; seed < l.Seeds && s.baseline() == nil && s != roomyCast; seed++ {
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
	case roomyCast:
		if cfg.ParticipantTypes, err = roomFor(c); err != nil {
			return nil, err
		}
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
