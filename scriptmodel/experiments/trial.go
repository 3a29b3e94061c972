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

// variant is the default model with some flags of the command, each --name=value.
func variant(flags string) system {
	return system(strings.TrimSpace(string(extendedModel) + " " + flags))
}

func (s system) isDefault() bool { return strings.HasPrefix(string(s), string(extendedModel)) }

// isTuned tells the systems whose settings were chosen on the development scenarios.
func (s system) isTuned() bool { return s == r10 || s == r11 || s == position || s.isDefault() }

func (l *lab) isSampled(s system) bool { return s.baseline() == nil && l.own(s) == nil }

// defaultConfig returns the settings of a variant, with no more sweeps than the study's.
func (l *lab) defaultConfig(s system) (cfg scriptmodel.Config, err error) {
	cfg = scriptmodel.Default()
	for flag := range strings.FieldsSeq(strings.TrimPrefix(string(s), string(extendedModel))) {
		name, value, _ := strings.Cut(strings.TrimPrefix(flag, "--"), "=")
		if cfg, err = cfg.With(name, value); err != nil {
			return cfg, err
		}
	}
	return cfg.Until(min(cfg.Iterations, l.Config.Iterations)), nil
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
	for seed := 1; seed < l.Seeds && l.isSampled(s) && s != roomyCast; seed++ {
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
	var pairs []Pair
	if t.subject.pairs != nil && t.esds == 0 {
		var err error
		if pairs, err = t.subject.pairs(); err != nil {
			return outcome{}, err
		}
	}
	if own := l.own(t.system); own != nil {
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
		if cfg, err = l.defaultConfig(t.system); err != nil {
			return nil, err
		}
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
