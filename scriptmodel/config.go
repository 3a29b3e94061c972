package scriptmodel

import (
	"fmt"

	"github.com/scriptmodel/toolkit/internal/numeric"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/fitting"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/gibbs"
)

// A Config holds the settings of a fit. Start from [Default] or [Thesis].
// Section numbers are those of Frermann (2013).
type Config struct {
	// Extended selects the extended model. In it a step's nouns inform its event
	// directly, participants are grouped afterwards, and the result is the
	// chains' consensus. Otherwise the model is the thesis's, and the result is
	// the last state of the best chain.
	Extended bool `json:"extended"`

	// MarkovShare is the share of the extended model's chains in which write-ups
	// may branch and loop. In the others they only reorder, by a Mallows model.
	MarkovShare float64 `json:"markov_share"`

	// Meaning lets the extended model read English steps with the built-in encoder.
	// Without it, steps are known by their words and by any vectors that they are given.
	Meaning bool `json:"meaning,omitempty"`

	// EventTypes is E, the most events that a chain or the result can have, up to
	// 250. At 0 it is chosen from the corpus.
	EventTypes int `json:"event_types"`
	// ParticipantTypes is P in the thesis's model, up to 1,000. At 0 it is 30,
	// or more if a step needs it.
	ParticipantTypes int `json:"participant_types"`

	// AlphaPlus and AlphaMinus are the pseudo-counts of an event occurring in an
	// ESD and of it not occurring. All pseudo-counts lie in [1e-6, 1e6].
	AlphaPlus  float64 `json:"alpha_plus"`
	AlphaMinus float64 `json:"alpha_minus"`
	// BetaPlus and BetaMinus are those of a participant type taking part in an
	// event, in the thesis's model.
	BetaPlus  float64 `json:"beta_plus"`
	BetaMinus float64 `json:"beta_minus"`
	// RepeatPlus and RepeatMinus are those of an event going on into the next
	// step and of it ending, in the extended model. A RepeatPlus of 0 gives each
	// event one step.
	RepeatPlus  float64 `json:"repeat_plus"`
	RepeatMinus float64 `json:"repeat_minus"`

	// Rho0, in [1e-6, 20], is the dispersion that the prior expects: the higher,
	// the stricter the order. Nu0 is that belief's weight, in ESDs.
	Rho0 float64 `json:"rho0"`
	Nu0  float64 `json:"nu0"`
	// NoGMM makes all orderings equally likely (section 8.2).
	NoGMM bool `json:"no_gmm"`

	// NoCovar gives each word the pseudo-count Gamma in every event and Delta in
	// every participant type. Otherwise each type draws its pseudo-counts from
	// the WordNet prior of chapter 6, and they sum to KEta or KXi.
	NoCovar bool    `json:"no_covar"`
	Gamma   float64 `json:"gamma"`
	Delta   float64 `json:"delta"`
	KEta    float64 `json:"k_eta"`
	KXi     float64 `json:"k_xi"`

	// Regularization, in [0, 10], is what the thesis's epsilon grows by every
	// 100 sweeps from sweep 500 on (section 5.4).
	Regularization float64 `json:"regularization"`
	// FixedParticipants makes each head noun a participant type of its own,
	// for runs in which the participants are given (section 8.1).
	FixedParticipants bool `json:"fixed_participants"`

	// Moves and PriorUpdate choose how the posterior is sampled.
	Moves       Schedule    `json:"moves"`
	PriorUpdate PriorUpdate `json:"prior_update"`

	// Seed decides every random choice.
	Seed uint64 `json:"seed"`
	// Chains is the number of independent chains, from 1 to 64.
	Chains int `json:"chains"`
	// Iterations is the number of sweeps of each chain. No schedule depends on
	// it, so a longer fit passes through every shorter one.
	Iterations int `json:"iterations"`
	// BurnIn is the number of first sweeps that summaries leave out.
	BurnIn int `json:"burn_in"`
	// Workers is the most chains that run at once; at 0, one for each core.
	// It does not affect the result.
	Workers int `json:"-"`
}

// A Schedule names the moves of a sweep. Both sample the same posterior.
type Schedule string

const (
	// BlockedMoves update many variables of an ESD at once, and mix far faster.
	BlockedMoves Schedule = "blocked"
	// ThesisMoves are those of section 5.3, one chosen at random for each ESD.
	ThesisMoves Schedule = "thesis"
)

// PriorUpdate names a way to sample the WordNet prior.
type PriorUpdate string

const (
	// EllipticalUpdate is elliptical slice sampling, which is exact.
	EllipticalUpdate PriorUpdate = "elliptical"
	// ComponentUpdate is the thesis's heuristic with simSets (section 6.3.1).
	ComponentUpdate PriorUpdate = "component"
)

// Thesis returns the full model of Frermann (2013), with the settings of its
// section 7.2.
func Thesis() Config {
	return Config{
		AlphaPlus: 0.7, AlphaMinus: 0.1,
		BetaPlus: 0.5, BetaMinus: 0.001,
		RepeatMinus: 1,
		Rho0:        1, Nu0: 3,
		Gamma: 0.1, Delta: 0.1, KEta: 0.7, KXi: 1,
		Regularization: 0.1,
		Moves:          BlockedMoves, PriorUpdate: EllipticalUpdate,
		Seed: 1, Chains: 1, Iterations: 6000, BurnIn: 500,
	}
}

// Default returns the extended model, with settings that need no tuning.
func Default() Config {
	cfg := Thesis()
	cfg.Extended, cfg.NoCovar, cfg.Meaning, cfg.MarkovShare = true, true, true, 1
	cfg.RepeatPlus, cfg.RepeatMinus = 1, 20
	cfg.Chains, cfg.Iterations, cfg.BurnIn = 6, 32, 12
	return cfg
}

// Preset returns [Default] for "default" and [Thesis] for "thesis".
func Preset(name string) (Config, error) {
	switch name {
	case "default":
		return Default(), nil
	case "thesis":
		return Thesis(), nil
	}
	return Config{}, fmt.Errorf("there is no preset %q: choose default or thesis", name)
}

// Until returns the same settings with Iterations set to sweeps.
func (c Config) Until(sweeps int) Config {
	c.Iterations = sweeps
	return c
}

// allowsMarkov is false under settings that only a Mallows chain can follow.
func (c Config) allowsMarkov() bool { return c.Extended && c.NoCovar && c.RepeatPlus != 0 }

// settings says what c asks of a fit.
func (c Config) settings() fitting.Settings {
	return fitting.Settings{
		Model: gibbs.Model{
			EventTypes: c.EventTypes, ParticipantTypes: c.ParticipantTypes, FixedParticipants: c.FixedParticipants,
			Realization:   gibbs.Beta{Yes: c.AlphaPlus, No: c.AlphaMinus},
			Participation: gibbs.Beta{Yes: c.BetaPlus, No: c.BetaMinus},
			Repetition:    gibbs.Beta{Yes: c.RepeatPlus, No: c.RepeatMinus},
			Words:         gibbs.WordPrior{Symmetric: c.Gamma, Scale: c.KEta},
			Heads:         gibbs.WordPrior{Symmetric: c.Delta, Scale: c.KXi},
			Rho0:          c.Rho0, Nu0: c.Nu0, Unordered: c.NoGMM, Regularization: c.Regularization,
			ThesisMoves: c.Moves == ThesisMoves, Relabel: c.Moves == BlockedMoves && !c.NoGMM, BurnIn: c.BurnIn,
		},
		Extended: c.Extended, Meaning: c.Meaning, MarkovShare: numeric.Indicator(c.allowsMarkov()) * c.MarkovShare,
		WordNet: !c.NoCovar, ComponentUpdate: c.PriorUpdate == ComponentUpdate,
		Seed: c.Seed, Chains: c.Chains, Workers: c.Workers, Notes: c.unreadNotes(),
	}
}
