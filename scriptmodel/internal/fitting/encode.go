package fitting

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/scriptmodel/toolkit/internal/note"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/gibbs"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/text"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/wordnet"
)

const (
	// The thesis's E and P (section 7.2).
	thesisEventTypes, thesisParticipantTypes = 25, 30

	// MaxParticipantTypes bounds P.
	MaxParticipantTypes = 1000
	// maxCovarianceWords bounds a matrix that has to be inverted.
	maxCovarianceWords = 3000
	// maxWordCells bounds words x types x chains, at 20 bytes each.
	maxWordCells = 100_000_000
)

// An encoding is a corpus and its settings as the sampler sees them.
// No gold label reaches it.
type encoding struct {
	data  gibbs.Data
	model gibbs.Model
	// At most one of these is set: the Markov chains' model, or the event of each step of a log.
	markov              *gibbs.MarkovModel
	activities          []int
	words, heads, seeds text.Vocabulary
	notes               []string
}

func encode(t *text.Text, cfg Settings) (*encoding, error) {
	enc := &encoding{model: cfg.Model}
	if t.Space != nil && cfg.MarkovShare*float64(cfg.Chains) < 1 {
		return nil, errors.New("only Markov chains read vectors, and these settings have none: fit without --vectors and --encoder, or with the default settings")
	}
	if err := modelOf(cfg).encode(enc, t, cfg); err != nil {
		return nil, err
	}
	cells := enc.data.NumWords*enc.model.EventTypes + enc.data.NumHeads*enc.model.ParticipantTypes
	if enc.markov != nil {
		cells = max(cells, (enc.markov.Bags[0].Cells()+enc.markov.Bags[1].Cells())*enc.markov.EventTypes)
	}
	if cells*cfg.Chains > maxWordCells {
		return nil, fmt.Errorf("distinct words times types times chains is %d, over the limit of %d: lower event-types or chains", cells*cfg.Chains, maxWordCells)
	}
	if !cfg.WordNet {
		return enc, nil
	}
	return enc, enc.addWordNetPriors(cfg)
}

func (enc *encoding) encodeSteps(t *text.Text) {
	data := &enc.data
	data.Steps = make([]gibbs.Step, len(t.Steps))
	for at := range t.All() {
		if at.Place == 0 {
			data.Starts = append(data.Starts, at.Index)
		}
		step := gibbs.Step{Seed: gibbs.NoSeed}
		if at.Step.Seed != "" {
			step.Seed = enc.seeds.Add(at.Step.Seed)
		}
		for _, word := range t.Words(at.Index) {
			step.Words = append(step.Words, enc.words.Add(word))
		}
		data.Steps[at.Index] = step
	}
	data.Starts = append(data.Starts, len(t.Steps))
	data.NumWords, data.NumSeeds = len(enc.words.Values), len(enc.seeds.Values)
}

func (enc *encoding) chooseEventTypes(c *corpus.Corpus, cfg Settings, usual int) (err error) {
	need, reason := enc.data.NumSeeds, fmt.Sprintf("the examples name %d events", enc.data.NumSeeds)
	longest := slices.MaxFunc(c.ESDs, func(a, b corpus.ESD) int { return cmp.Compare(len(a.Steps), len(b.Steps)) })
	if cfg.Repetition.Yes == 0 && len(longest.Steps) > need {
		need = len(longest.Steps)
		reason = fmt.Sprintf("write-up %q has %d steps, and in this model an event covers one step", longest.ID, need)
	}
	enc.model.EventTypes, err = enc.chooseSize("event-types", cfg.EventTypes, usual, need, gibbs.MaxEventTypes, reason)
	return err
}

// chooseSize grows a number of types that the user left open, and refuses one
// that the user set too low.
func (enc *encoding) chooseSize(setting string, given, usual, need, limit int, reason string) (int, error) {
	switch {
	case need > limit:
		return 0, fmt.Errorf("setting %s cannot exceed %d, but %s", setting, limit, reason)
	case given == 0 && need > usual:
		enc.notes = append(enc.notes, note.New(fmt.Sprintf("%s was raised from %d to %d", setting, usual, need), reason))
		return need, nil
	case given == 0:
		return usual, nil
	case given < need:
		return 0, fmt.Errorf("setting %s is %d, but %s: raise it to %d, or set it to 0", setting, given, reason, need)
	}
	return given, nil
}

func (enc *encoding) addWordNetPriors(cfg Settings) (err error) {
	// The shares of section 6.3.1.
	const eventSimSet, participantSimSet = 0.3, 0.1
	if enc.model.Words.Gaussian, err = wordNetPrior(enc.words.Values, cfg, eventSimSet, modelOf(cfg).wordKinds()...); err != nil {
		return err
	}
	enc.model.Heads.Gaussian, err = wordNetPrior(enc.heads.Values, cfg, participantSimSet, wordnet.Noun)
	return err
}

func wordNetPrior(words []string, cfg Settings, simSet float64, kinds ...wordnet.POS) (*gibbs.Gaussian, error) {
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
	if err == nil && cfg.ComponentUpdate {
		prior.UseSimSets(simSet)
	}
	return prior, err
}
