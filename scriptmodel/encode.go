package scriptmodel

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/scriptmodel/toolkit/scriptmodel/corpus"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/gibbs"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/wordnet"
)

const (
	// The thesis's E and P (section 7.2).
	thesisEventTypes, thesisParticipantTypes = 25, 30

	// mostUsualEventTypes bounds the time of a fit whose E nobody set.
	mostUsualEventTypes = 100

	maxParticipantTypes = 1000
	// maxCovarianceWords bounds a matrix that has to be inverted.
	maxCovarianceWords = 3000
	// maxWordCells bounds words x types x chains, at 20 bytes each.
	maxWordCells = 100_000_000
)

// An encoding is a corpus and its settings as the sampler sees them.
// No gold label reaches it.
type encoding struct {
	data                gibbs.Data
	model               gibbs.Model
	words, heads, seeds vocabulary
	notes               []string
}

func encode(t *text, cfg Config) (*encoding, error) {
	enc := &encoding{model: gibbs.Model{
		Realization:    gibbs.Beta{Yes: cfg.AlphaPlus, No: cfg.AlphaMinus},
		Participation:  gibbs.Beta{Yes: cfg.BetaPlus, No: cfg.BetaMinus},
		Repetition:     gibbs.Beta{Yes: cfg.RepeatPlus, No: cfg.RepeatMinus},
		Words:          gibbs.WordPrior{Symmetric: cfg.Gamma, Scale: cfg.KEta},
		Heads:          gibbs.WordPrior{Symmetric: cfg.Delta, Scale: cfg.KXi},
		Rho0:           cfg.Rho0,
		Nu0:            cfg.Nu0,
		Unordered:      cfg.NoGMM,
		Regularization: cfg.Regularization,
		ThesisMoves:    cfg.Moves == ThesisMoves,
		Relabel:        cfg.Moves == BlockedMoves && !cfg.NoGMM,
		BurnIn:         cfg.BurnIn,

		FixedParticipants: cfg.FixedParticipants,
	}}
	enc.encodeSteps(t, cfg)
	if err := enc.chooseEventTypes(t.Corpus, cfg); err != nil {
		return nil, err
	}
	if err := enc.chooseParticipantTypes(t.Corpus, cfg); err != nil {
		return nil, err
	}
	cells := enc.data.NumWords*enc.model.EventTypes + enc.data.NumHeads*enc.model.ParticipantTypes
	if cells*cfg.Chains > maxWordCells {
		return nil, fmt.Errorf("distinct words times types times chains is %d, over the limit of %d: lower event-types or chains", cells*cfg.Chains, maxWordCells)
	}
	if cfg.NoCovar {
		return enc, nil
	}
	return enc, enc.addWordNetPriors(cfg)
}

func (enc *encoding) encodeSteps(t *text, cfg Config) {
	data := &enc.data
	data.Steps = make([]gibbs.Step, len(t.Steps))
	for at := range allSteps(t.Corpus) {
		if at.position == 1 {
			data.Starts = append(data.Starts, at.index)
		}
		step := gibbs.Step{Seed: gibbs.NoSeed}
		if at.step.Seed != "" {
			step.Seed = enc.seeds.id(at.step.Seed)
		}
		for _, word := range t.Steps[at.index].Words {
			step.Words = append(step.Words, enc.words.id(word))
		}
		for _, m := range t.Steps[at.index].Mentions {
			if cfg.Extended {
				break
			}
			// A type takes part once, so a fixed one cannot have two mentions.
			if head := enc.heads.id(m.Head); !cfg.FixedParticipants || !slices.Contains(step.Heads, head) {
				step.Heads = append(step.Heads, head)
			}
		}
		data.Steps[at.index] = step
	}
	data.Starts = append(data.Starts, len(t.Steps))
	data.NumWords, data.NumHeads, data.NumSeeds = len(enc.words.words), len(enc.heads.words), len(enc.seeds.words)
}

func (enc *encoding) chooseEventTypes(c *corpus.Corpus, cfg Config) (err error) {
	need, reason := enc.data.NumSeeds, fmt.Sprintf("the examples name %d events", enc.data.NumSeeds)
	longest := slices.MaxFunc(c.ESDs, func(a, b corpus.ESD) int { return cmp.Compare(len(a.Steps), len(b.Steps)) })
	if cfg.RepeatPlus == 0 && len(longest.Steps) > need {
		need = len(longest.Steps)
		reason = fmt.Sprintf("ESD %q has %d steps, and in this model an event covers one step", longest.ID, need)
	}
	usual := thesisEventTypes
	if cfg.Extended {
		// Long write-ups tell of a task with many events, and each leaves some out.
		usual = min(max(usual, 3*len(enc.data.Steps)/(2*len(c.ESDs))), mostUsualEventTypes)
	}
	enc.model.EventTypes, err = enc.chooseSize("event-types", cfg.EventTypes, usual, need, gibbs.MaxEventTypes, reason)
	return err
}

func (enc *encoding) chooseParticipantTypes(c *corpus.Corpus, cfg Config) (err error) {
	if cfg.Extended {
		return nil
	}
	need, reason, usual := 0, "", thesisParticipantTypes
	for at := range allSteps(c) {
		if n := len(enc.data.Steps[at.index].Heads); n > need {
			need = n
			reason = fmt.Sprintf("step %d of ESD %q has %d participants, and a type takes part in a step once", at.position, at.id, n)
		}
	}
	if cfg.FixedParticipants {
		need, usual = enc.data.NumHeads, enc.data.NumHeads
		reason = fmt.Sprintf("fixed-participants makes a type of each of the %d head nouns", need)
	}
	enc.model.ParticipantTypes, err = enc.chooseSize("participant-types", cfg.ParticipantTypes, usual, need, maxParticipantTypes, reason)
	return err
}

// chooseSize grows a number of types that the user left open, and refuses one
// that the user set too low.
func (enc *encoding) chooseSize(setting string, given, usual, need, limit int, reason string) (int, error) {
	switch {
	case need > limit:
		return 0, fmt.Errorf("setting %s cannot exceed %d, but %s", setting, limit, reason)
	case given == 0 && need > usual:
		enc.notes = append(enc.notes, fmt.Sprintf("%s was raised from %d to %d, because %s", setting, usual, need, reason))
		return need, nil
	case given == 0:
		return usual, nil
	case given < need:
		return 0, fmt.Errorf("setting %s is %d, but %s: raise it to %d, or set it to 0", setting, given, reason, need)
	}
	return given, nil
}

func (enc *encoding) addWordNetPriors(cfg Config) (err error) {
	// The shares of section 6.3.1.
	const eventSimSet, participantSimSet = 0.3, 0.1
	kinds := []wordnet.POS{wordnet.Verb}
	if cfg.Extended {
		kinds = append(kinds, wordnet.Noun)
	}
	if enc.model.Words.Gaussian, err = wordNetPrior(enc.words.words, cfg, eventSimSet, kinds...); err != nil {
		return err
	}
	enc.model.Heads.Gaussian, err = wordNetPrior(enc.heads.words, cfg, participantSimSet, wordnet.Noun)
	return err
}

func wordNetPrior(words []string, cfg Config, simSet float64, kinds ...wordnet.POS) (*gibbs.Gaussian, error) {
	if len(words) > maxCovarianceWords {
		return nil, fmt.Errorf("the WordNet prior takes at most %d distinct words, and the corpus has %d: set no-covar", maxCovarianceWords, len(words))
	}
	features := make([][]int32, len(words))
	for i, word := range words {
		for k, kind := range kinds {
			for _, synset := range wordnet.Features(word, kind) {
				features[i] = append(features[i], synset*int32(len(kinds))+int32(k))
			}
		}
	}
	prior, err := gibbs.NewGaussian(features)
	if err == nil && cfg.PriorUpdate == ComponentUpdate {
		prior.UseSimSets(simSet)
	}
	return prior, err
}
