package experiments

import (
	"context"
	"strings"

	"github.com/scriptmodel/toolkit/internal/job"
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

// isDefault tells the default model, whose name may be followed by a flag of the command, as --name=value.
func (s system) isDefault() bool { return strings.HasPrefix(string(s), string(extendedModel)) }

// isTuned tells the systems whose settings were chosen on the development scenarios.
func (s system) isTuned() bool { return s == r10 || s == r11 || s == position || s.isDefault() }

func (l *lab) isSampled(s system) bool { return s.baseline() == nil && l.own[s] == nil }

// A trial is one run of a system.
type trial struct {
	subject *subject
	system  system
	// esds is the size of a sample of the corpus, or 0 for all of it.
	esds int
	// seed counts from 0, and is 0 for a baseline.
	seed int
}

// runs returns a system's outcome for each seed, once they have been run, and
// until then none. One run is enough for a baseline or for a subject that is only
// shown, and so many participant types are too slow for more.
func (l *lab) runs(sub *subject, s system, esds int) (outcomes []outcome) {
	seeds := l.Seeds
	switch {
	case s == goldCast && !hasGoldParticipants(sub.corpus):
		seeds = 0
	case !l.isSampled(s) || sub.pairs == nil || s == roomyCast:
		seeds = 1
	}
	for seed := range seeds {
		t := trial{sub, s, esds, seed}
		l.asked = append(l.asked, t)
		if o, done := l.outcomes[t]; done {
			outcomes = append(outcomes, o)
		}
	}
	return outcomes
}

func (l *lab) try(ctx context.Context, t trial) (_ outcome, err error) {
	var pairs []Pair
	if t.subject.pairs != nil && t.esds == 0 {
		if pairs, err = t.subject.pairs(); err != nil {
			return outcome{}, err
		}
	}
	if own := l.own[t.system]; own != nil {
		return own.try(t.subject, pairs)
	}
	r, err := l.learn(ctx, t)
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
	if t.system.isDefault() {
		cfg = scriptmodel.Default()
		if _, flag, varied := strings.Cut(string(t.system), " --"); varied {
			name, value, _ := strings.Cut(flag, "=")
			if cfg, err = cfg.With(name, value); err != nil {
				return nil, err
			}
		}
		cfg = cfg.Until(min(cfg.Iterations, l.Config.Iterations))
	}
	switch t.system {
	case noGMM:
		cfg.NoGMM = true
	case noCovar:
		cfg.NoCovar = true
	case roomyCast:
		cfg.ParticipantTypes = roomFor(t.subject.text)
	case goldCast:
		c, cfg.FixedParticipants = withGoldParticipants(t.subject.text), true
	}
	cfg.Seed, cfg.Workers = l.Config.Seed+uint64(t.seed), 1
	if t.esds > 0 {
		c = sample(c, t.esds, cfg.Seed)
	}
	return job.Fit(ctx, job.Store{Dir: l.Cache}, c, cfg, true)
}
