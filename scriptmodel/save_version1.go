package scriptmodel

import (
	"cmp"
	"encoding/json"
	"errors"
	"regexp"
	"strconv"
	"strings"

	"github.com/scriptmodel/toolkit/internal/note"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/gibbs"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/script"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/text"
)

// A model1 is a model file of format 1. These types must never change. A field
// without a tag has its name in lower case.
type model1 struct {
	Config config1
	Text   *struct {
		Corpus *corpus1
		Steps  []struct {
			Words    []string
			Mentions []struct {
				Head, Preposition, Verb string
				Subject                 bool
			}
		}
		Notes []string
	}
	Script *struct {
		System string
		Events []struct {
			Name     string
			Examples []string
			Rho      *struct{ Value, Low, High float64 }
			Words    []struct {
				Word        string
				Count       int
				Probability float64
			}
		}
		Assigned     []int
		Confidence   []float64
		Participants [][]int
		Before       [][]bool
		CoAssignment [][]float64 `json:"co_assignment"`
		Agreement    [][]float64
		Stability    float64
		Notes        []string
	}
	Chains []chain1
}

type config1 struct {
	Extended          bool
	EventTypes        int     `json:"event_types"`
	ParticipantTypes  int     `json:"participant_types"`
	AlphaPlus         float64 `json:"alpha_plus"`
	AlphaMinus        float64 `json:"alpha_minus"`
	BetaPlus          float64 `json:"beta_plus"`
	BetaMinus         float64 `json:"beta_minus"`
	RepeatPlus        float64 `json:"repeat_plus"`
	RepeatMinus       float64 `json:"repeat_minus"`
	Rho0              float64
	Nu0               float64
	NoGMM             bool `json:"no_gmm"`
	NoCovar           bool `json:"no_covar"`
	Gamma             float64
	Delta             float64
	KEta              float64 `json:"k_eta"`
	KXi               float64 `json:"k_xi"`
	Regularization    float64
	FixedParticipants bool `json:"fixed_participants"`
	Moves             string
	PriorUpdate       string `json:"prior_update"`
	Seed              uint64
	Chains            int
	Iterations        int
	BurnIn            int `json:"burn_in"`
}

type corpus1 struct {
	Name, Origin string
	ESDs         []struct {
		ID    string
		Steps []struct {
			Text, Seed, Gold string
			Parse            *struct{ Predicate, Participants []string }
			GoldMentions     []struct{ Head, Type string } `json:"gold_mentions"`
		}
	}
	GoldNouns map[string]string `json:"gold_nouns"`
	Notes     []string
}

type chain1 struct {
	Sweeps                    int
	Generator, Orders, Events []byte
	Participants              []int
	Rho, Eta, Xi              []float64
	Trace                     []struct {
		Sweep, Events int
		LogJoint      float64 `json:"log_joint"`
		MeanRho       float64 `json:"mean_rho"`
		Inversions    float64
	}
	Draws [][]byte
}

func migrateModel1(content []byte) (savedModel, error) {
	var old model1
	if err := json.Unmarshal(content, &old); err != nil {
		return savedModel{}, err
	}
	if old.Text == nil || old.Text.Corpus == nil || old.Script == nil {
		return savedModel{}, errNoScript
	}
	t, err := old.text()
	saved := savedModel{
		Config: old.Config.migrate(), Text: t, Script: old.script(),
		Checks: checks{Agreement: old.Script.Agreement, Stability: old.Script.Stability, Notes: migrateFitNotes(old.Script.Notes)},
	}
	for _, chain := range old.Chains {
		saved.Chains = append(saved.Chains, chain.migrate())
	}
	return saved, err
}

func (m *model1) isThesis() bool { return len(m.Chains) > 0 && !m.Config.Extended }

// text keeps the words and mentions that the fit counted. The file lacks the
// rest of each parse, which today's parser supplies.
func (m *model1) text() (*text.Text, error) {
	focus := text.ContentWords
	if m.isThesis() {
		focus = text.Predicates
	}
	t, err := text.Read(m.Text.Corpus.migrate(), focus)
	if err != nil {
		return nil, err
	}
	if len(t.Steps) != len(m.Text.Steps) {
		return nil, errors.New("its parses do not match its corpus")
	}
	t = &text.Text{Corpus: t.Corpus, Steps: t.Steps, Focus: focus, Notes: migrateNotes(m.Text.Notes)}
	for i, old := range m.Text.Steps {
		step := new(*t.Steps[i])
		t.Steps[i] = step
		if m.isThesis() {
			step.Predicate = old.Words
		} else {
			step.Content = old.Words
		}
		step.Mentions = nil
		for _, mention := range old.Mentions {
			step.Mentions = append(step.Mentions, text.Mention{Head: mention.Head, Preposition: mention.Preposition, Verb: mention.Verb, Subject: mention.Subject})
		}
	}
	return t, nil
}

func (m *model1) script() *script.Script {
	old, cfg := m.Script, m.Config
	s := &script.Script{
		System: old.System, Priors: script.Priors{Word: cmp.Or(cfg.Gamma, Thesis().Gamma)}, Assigned: old.Assigned, Confidence: old.Confidence,
		Mentioned: old.Participants, PartialOrder: old.Before, CoAssignment: old.CoAssignment,
	}
	if m.isThesis() {
		s.Priors.Present, s.Priors.Absent = cfg.AlphaPlus, cfg.AlphaMinus
	} else if !cfg.NoGMM {
		s.Priors.Rho0, s.Priors.Nu0 = cfg.Rho0, cfg.Nu0
	}
	named := map[string]bool{}
	for _, esd := range m.Text.Corpus.ESDs {
		for _, step := range esd.Steps {
			named[step.Seed] = true
		}
	}
	for _, e := range old.Events {
		event := script.Event{Name: e.Name, Named: named[e.Name], Examples: e.Examples, Rho: (*script.Interval)(e.Rho)}
		for _, word := range e.Words {
			event.Words = append(event.Words, script.Word(word))
		}
		s.Events = append(s.Events, event)
	}
	return s
}

// migrateNotes sets ids and paths apart, so that a report can leave them out.
func migrateNotes(old []string) (notes []string) {
	for _, one := range old {
		notes = append(notes, note.FromVersion1(one))
	}
	return notes
}

func migrateFitNotes(old []string) (notes []string) {
	for _, one := range old {
		sentence, reason, _ := strings.Cut(one, ", because ")
		notes = append(notes, note.New(sentence, reason))
	}
	return notes
}

func (c config1) migrate() Config {
	return Config{
		Extended: c.Extended, EventTypes: c.EventTypes, ParticipantTypes: c.ParticipantTypes, AlphaPlus: c.AlphaPlus, AlphaMinus: c.AlphaMinus,
		BetaPlus: c.BetaPlus, BetaMinus: c.BetaMinus, RepeatPlus: c.RepeatPlus, RepeatMinus: c.RepeatMinus, Rho0: c.Rho0,
		Nu0: c.Nu0, NoGMM: c.NoGMM, NoCovar: c.NoCovar, Gamma: c.Gamma, Delta: c.Delta,
		KEta: c.KEta, KXi: c.KXi, Regularization: c.Regularization, FixedParticipants: c.FixedParticipants, Moves: Schedule(c.Moves),
		PriorUpdate: PriorUpdate(c.PriorUpdate), Seed: c.Seed, Chains: c.Chains, Iterations: c.Iterations, BurnIn: c.BurnIn,
	}
}

func (c *corpus1) migrate() *corpus.Corpus {
	now := &corpus.Corpus{Name: c.Name, Origin: c.Origin, GoldNouns: c.GoldNouns, Notes: migrateNotes(c.Notes)}
	// The first of several files is often named after its author.
	if m := regexp.MustCompile(` and (\d+) other files?$`).FindStringSubmatch(c.Origin); m != nil {
		others, _ := strconv.Atoi(m[1])
		now.Origin = note.Count(others+1, "file")
	}
	for _, old := range c.ESDs {
		esd := corpus.ESD{ID: old.ID}
		for _, s := range old.Steps {
			step := corpus.Step{Text: s.Text, Parse: (*corpus.Parse)(s.Parse), Seed: s.Seed, Gold: s.Gold}
			for _, mention := range s.GoldMentions {
				step.GoldMentions = append(step.GoldMentions, corpus.Mention(mention))
			}
			esd.Steps = append(esd.Steps, step)
		}
		now.ESDs = append(now.ESDs, esd)
	}
	return now
}

func (c chain1) migrate() gibbs.State {
	state := gibbs.State{
		Sweeps: c.Sweeps, Generator: c.Generator, Orders: c.Orders, Events: c.Events, Participants: c.Participants,
		Rho: c.Rho, Eta: c.Eta, Xi: c.Xi, History: gibbs.History{Draws: c.Draws},
	}
	for _, p := range c.Trace {
		state.Trace = append(state.Trace, gibbs.Point{Sweep: p.Sweep, LogJoint: p.LogJoint, Events: p.Events, MeanRho: p.MeanRho, Inversions: p.Inversions})
	}
	return state
}
