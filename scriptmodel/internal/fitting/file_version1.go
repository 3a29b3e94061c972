package fitting

import (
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

// A file1 is a model file of format 1. The types that it shares with today's format
// have only gained fields since. A field without a tag has its name in lower case.
type file1 struct {
	Config any
	Text   *struct {
		Corpus *corpus.Corpus
		Steps  []struct {
			Words    []string
			Mentions []text.Mention
		}
		Notes []string
	}
	Script *struct {
		System string
		Events []struct {
			Name     string
			Examples []string
			Rho      *script.Interval
			Words    []script.Word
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
	Chains []gibbs.State
}

func (old *file1) migrate(cfg Settings) (f file, err error) {
	if old.Text == nil || old.Text.Corpus == nil || old.Script == nil {
		return f, errNoScript
	}
	f = file{Script: old.script(cfg), Chains: old.Chains, Checks: checks{Agreement: old.Script.Agreement, Stability: old.Script.Stability}}
	for _, one := range old.Script.Notes {
		sentence, reason, _ := strings.Cut(one, ", because ")
		f.Checks.Notes = append(f.Checks.Notes, note.New(sentence, reason))
	}
	focus := text.ContentWords
	if len(old.Chains) > 0 && !cfg.Extended {
		focus = text.Predicates
	}
	f.Text, err = old.text(focus)
	return f, err
}

// text keeps the words and mentions that the fit counted. The file lacks the
// rest of each parse, which today's parser supplies.
func (old *file1) text(focus text.Focus) (*text.Text, error) {
	c := old.Text.Corpus
	c.Notes = migrateNotes(c.Notes)
	// The first of several files is often named after its author.
	if m := regexp.MustCompile(` and (\d+) other files?$`).FindStringSubmatch(c.Origin); m != nil {
		others, _ := strconv.Atoi(m[1])
		c.Origin = note.Count(others+1, "file")
	}
	t, err := text.Read(c, focus)
	if err != nil {
		return nil, err
	}
	if len(t.Steps) != len(old.Text.Steps) {
		return nil, errors.New("its parses do not match its corpus")
	}
	t = &text.Text{Corpus: t.Corpus, Steps: t.Steps, Focus: focus, Notes: migrateNotes(old.Text.Notes)}
	for i, stored := range old.Text.Steps {
		step := new(*t.Steps[i])
		if t.Steps[i], step.Mentions = step, stored.Mentions; focus == text.Predicates {
			step.Predicate = stored.Words
		} else {
			step.Content = stored.Words
		}
	}
	return t, nil
}

func (old *file1) script(cfg Settings) *script.Script {
	stored := old.Script
	s := &script.Script{
		System: stored.System, Priors: cfg.priors(), Assigned: stored.Assigned, Confidence: stored.Confidence,
		Mentioned: stored.Participants, PartialOrder: stored.Before, CoAssignment: stored.CoAssignment,
	}
	if len(old.Chains) == 0 {
		s.Priors = script.Priors{Word: wordPrior}
	}
	named := map[string]bool{}
	for _, esd := range old.Text.Corpus.ESDs {
		for _, step := range esd.Steps {
			named[step.Seed] = true
		}
	}
	for _, e := range stored.Events {
		s.Events = append(s.Events, script.Event{Name: e.Name, Named: named[e.Name], Examples: e.Examples, Rho: e.Rho, Words: e.Words})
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
