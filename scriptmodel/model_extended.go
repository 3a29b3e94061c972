package scriptmodel

import (
	"github.com/scriptmodel/toolkit/scriptmodel/internal/cluster"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/gibbs"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/script"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/text"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/wordnet"
)

// In the extendedModel a step's nouns inform its event, the result is the
// chains' consensus, and participants are grouped afterwards.
type extendedModel struct{}

func (extendedModel) focus() text.Focus { return text.ContentWords }

func (extendedModel) wordKinds() []wordnet.POS { return []wordnet.POS{wordnet.Verb, wordnet.Noun} }

// mostUsualEventTypes bounds the time of a fit whose E nobody set.
const mostUsualEventTypes = 100

func (extendedModel) encode(enc *encoding, t *text.Text, cfg Config) error {
	// Long write-ups tell of a task with many events, and each leaves some out.
	usual := min(max(thesisEventTypes, 3*len(t.Steps)/(2*len(t.Corpus.ESDs))), mostUsualEventTypes)
	return enc.chooseEventTypes(t.Corpus, cfg, usual)
}

func (extendedModel) partitions(s *Sampler, groups [][]*gibbs.Chain) [][]int {
	partitions := make([][]int, len(groups))
	inParallel(s.cfg.Workers, len(groups), func(i int) { partitions[i] = cluster.Partition(&s.enc.data, draws(groups[i])) })
	return partitions
}

func (extendedModel) labels(s *Sampler, partition []int) script.Labels {
	events, old := script.InOrder(s.text, partition)
	l := script.Labels{Events: events, Priors: script.Priors{Word: s.cfg.Gamma}, Given: make([]script.Event, len(old))}
	if !s.cfg.NoGMM {
		l.Priors.Rho0, l.Priors.Nu0 = s.cfg.Rho0, s.cfg.Nu0
	}
	if !s.cfg.FixedParticipants {
		l.Mentioned = cluster.Participants(s.text, events)
	}
	return l
}
