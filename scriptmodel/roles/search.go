package roles

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"

	"github.com/scriptmodel/toolkit/scriptmodel/roles/internal/crp"
	"github.com/scriptmodel/toolkit/scriptmodel/roles/treebank"
)

// searchVersion enters Search.Key. Raise it when the same keys and settings
// come to give other roles.
const searchVersion = 1

// Fit induces the roles of every verb in the source. If ctx ends first, it
// returns the result of the rounds that were done, and ctx's error.
func Fit(ctx context.Context, src treebank.Source, cfg Config) (*Result, error) {
	s, err := NewSearch(src, cfg)
	if err != nil {
		return nil, err
	}
	err = s.Run(ctx, nil)
	return s.Result(), err
}

// A Search is a fit in progress. It starts with each key a role of its own.
type Search struct {
	// model lacks its roles, which are in partitions. Its graph is the learner's.
	model      model
	problem    *problem
	learner    *crp.Learner // nil unless the model is Coupled
	partitions []crp.Partition
	// updates counts the estimates of the graph. One comes before each round but the first.
	updates int
}

// Progress says how many rounds over all verbs are done, and how many there are.
type Progress struct {
	Round, Until int
}

// NewSearch loads the source and gives each argument its key.
func NewSearch(src treebank.Source, cfg Config) (*Search, error) {
	if err := cfg.Validate(); err != nil {
		return nil, err
	}
	sample, err := newSample(src, cfg)
	if err != nil {
		return nil, err
	}
	useBaselineKeys(sample, cfg.Model, sample)
	return newSearch(sample, cfg)
}

func newSearch(sample *sample, cfg Config) (*Search, error) {
	m := model{Config: cfg, Sample: sample}
	p, err := newProblem(m, nil)
	if err != nil {
		return nil, err
	}
	sample.Notes = append(sample.Notes, p.notes...)
	s := &Search{model: m, problem: p, partitions: make([]crp.Partition, len(p.verbs))}
	if cfg.Model == Coupled {
		s.learner = crp.NewLearner(p.verbs)
		s.model.Graph = s.learner.Graph
	}
	return s, nil
}

// rounds is the number of searches over all verbs that a fit makes.
func (c Config) rounds() int {
	switch c.Model {
	case Coupled:
		return c.Iterations + 1
	case Factored:
		return 1
	}
	return 0
}

// Run does the rounds that are left, and calls progress, unless it is nil,
// after each. If ctx ends it returns ctx's error, and can be called again.
func (s *Search) Run(ctx context.Context, progress func(Progress)) error {
	for m := &s.model; m.Rounds < m.Config.rounds(); {
		if s.learner != nil && s.updates < m.Rounds {
			s.learner.Update(s.partitions, s.problem.model.Alpha)
			s.updates++
		}
		partitions, err := s.problem.model.Search(ctx, s.problem.verbs, m.Graph, m.Config.Workers)
		if err != nil {
			return err
		}
		s.partitions = partitions
		if m.Rounds++; progress != nil {
			progress(Progress{Round: m.Rounds, Until: m.Config.rounds()})
		}
	}
	return nil
}

// Result returns the roles as of the last whole round.
func (s *Search) Result() *Result {
	m := s.model
	m.Roles, m.Graph = s.problem.lexicon(s.partitions), m.Graph.Clone()
	return newResult(m)
}

// Key returns a hash of everything that the finished Result depends on, under
// which to store it.
func (s *Search) Key() string {
	hash := sha256.New()
	// A hash takes any bytes, and valid settings hold no NaN.
	_ = json.NewEncoder(hash).Encode([]any{"roles", searchVersion, s.model.Config, s.model.Sample})
	return fmt.Sprintf("%x", hash.Sum(nil))
}
