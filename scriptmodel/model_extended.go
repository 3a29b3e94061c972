package scriptmodel

import (
	"cmp"
	"slices"

	"github.com/scriptmodel/toolkit/internal/published"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/cluster"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/gibbs"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/script"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/text"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/wordnet"
)

// In the extendedModel all of a step's words inform its event, the result is the
// consensus of chains of two kinds, and participants are grouped afterwards.
type extendedModel struct{}

func (extendedModel) focus() text.Focus { return text.ContentWords }

func (extendedModel) wordKinds() []wordnet.POS { return []wordnet.POS{wordnet.Verb, wordnet.Noun} }

// Long write-ups tell of a task with many events, and each leaves some out. So
// where nobody sets E, it follows their mean length. Types to spare do no harm,
// since fragments are merged.
const (
	mallowsTypesPerStep = 1.5
	markovTypesPerStep  = 2.2
	fewestMarkovTypes   = 32
	// A large corpus may also have many rare events.
	stepsPerType, mostTypesBySize = 20, 48
	mostMallowsTypes              = 100
	// A Mallows chain's time is quadratic in E, so beside Markov chains it gets fewer.
	mostMallowsTypesBesideMarkov = 32
)

const (
	// bagPower is below 1 because most words are in both of a step's bags.
	bagPower = 0.7
	// plainPower is that of content words that no parser chose, and so are all the words again.
	plainPower = 0.3
)

func (extendedModel) encode(enc *encoding, t *text.Text, cfg Config) error {
	meanLength := float64(len(t.Steps)) / float64(len(t.Corpus.ESDs))
	usual := min(max(thesisEventTypes, int(mallowsTypesPerStep*meanLength)), mostMallowsTypes)
	if cfg.markovShare() == 0 {
		return enc.chooseEventTypes(t.Corpus, cfg, usual)
	}
	if err := enc.chooseEventTypes(t.Corpus, cfg, min(usual, mostMallowsTypesBesideMarkov)); err != nil {
		return err
	}
	if enc.activities = t.Activities(uint8(cmp.Or(cfg.EventTypes, gibbs.MaxEventTypes))); enc.activities != nil {
		return nil
	}
	bySize := min(max(len(t.Steps)/stepsPerType, fewestMarkovTypes), mostTypesBySize)
	usual = min(max(bySize, int(markovTypesPerStep*meanLength), enc.data.NumSeeds), gibbs.MaxEventTypes)
	enc.markov = &gibbs.MarkovModel{
		Starts: enc.data.Starts, EventTypes: cmp.Or(cfg.EventTypes, usual), Bags: bagsOf(t, &enc.data, cfg.Gamma),
		Realization: enc.model.Realization, Repetition: enc.model.Repetition, Unordered: cfg.NoGMM, BurnIn: cfg.BurnIn,
	}
	switch {
	case t.Space == nil:
	case t.Space.Encoder.Name == published.MiniLM && plainShare(t) > 0.5:
		enc.notes = append(enc.notes, "the encoder "+published.MiniLM+" knows only English, so the fit goes by the words alone: give a multilingual model's vectors instead")
	default:
		for _, step := range t.Steps {
			enc.markov.Vectors = append(enc.markov.Vectors, step.Vector)
		}
	}
	return nil
}

// plainShare is the share of steps that are not English.
func plainShare(t *text.Text) (share float64) {
	for _, step := range t.Steps {
		if step.Plain {
			share += 1 / float64(len(t.Steps))
		}
	}
	return share
}

// bagsOf returns the steps' stems, their content words, and the names of examples.
func bagsOf(t *text.Text, data *gibbs.Data, gamma float64) []*gibbs.Bag {
	bag := func(focus text.Focus, power float64) *gibbs.Bag {
		var vocabulary text.Vocabulary
		ids := make([][]int, len(t.Steps))
		for i, step := range t.Steps {
			for _, word := range step.Words(focus) {
				ids[i] = append(ids[i], vocabulary.Add(word))
			}
		}
		return gibbs.NewBag(ids, gamma, power)
	}
	plain := plainShare(t)
	bags := []*gibbs.Bag{bag(text.Stems, bagPower), bag(text.ContentWords, (1-plain)*bagPower+plain*plainPower)}
	if data.NumSeeds > 0 {
		bags = append(bags, gibbs.NewNames(data))
	}
	return bags
}

func (extendedModel) partitions(s *Sampler, steps *cluster.Steps, groups [][]gibbs.Chain) []partition {
	if s.enc.activities != nil { // every group of a log's chains would report the same
		events, confidence := steps.Activities(s.enc.activities)
		return slices.Repeat([]partition{{events, confidence}}, len(groups))
	}
	partitions := make([]partition, len(groups))
	inParallel(s.cfg.Workers, len(groups), func(i int) { partitions[i] = s.consensusOf(steps, groups[i]) })
	return partitions
}

// consensusOf only reads the chains, which other groups share.
func (s *Sampler) consensusOf(steps *cluster.Steps, chains []gibbs.Chain) (p partition) {
	fit := cluster.Fit{Draws: draws(chains), Most: s.cfg.EventTypes}
	for _, chain := range chains {
		if markov, ok := chain.(*gibbs.Markov); ok {
			fit.Worth = max(fit.Worth, markov.Worth())
		}
	}
	p.events, p.confidence = steps.Events(fit)
	return p
}

func (extendedModel) labels(s *Sampler, p partition) script.Labels {
	events, old := script.InOrder(s.text, p.events)
	l := script.Labels{Events: events, Confidence: p.confidence, Priors: script.Priors{Word: s.cfg.Gamma}, Given: make([]script.Event, len(old))}
	l.CoAssignment = cluster.CoAssignment(cluster.Join(&s.enc.data, draws(s.chains)), events)
	if !s.cfg.NoGMM {
		l.Priors.Rho0, l.Priors.Nu0 = s.cfg.Rho0, s.cfg.Nu0
	}
	if !s.cfg.FixedParticipants {
		l.Mentioned = cluster.Participants(s.text, events)
	}
	return l
}
