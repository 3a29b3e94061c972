// Package text reads a corpus once. The model, the baselines, the roles and
// labelling all take their words and mentions from here, and a model file stores
// them, so that a later parser cannot change what an earlier fit says.
package text

import (
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/scriptmodel/toolkit/internal/note"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/aside"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/english"
)

// A Text is a corpus with its parses, step by step in corpus order. Nothing may
// change it once it is read. Its JSON is part of the model format.
type Text struct {
	Corpus *corpus.Corpus `json:"corpus"`
	Steps  []Step         `json:"steps"`
	// Focus says which of a step's words the model counts.
	Focus Focus    `json:"focus"`
	Notes []string `json:"notes,omitempty"`
	// Space is nil unless the steps have vectors.
	Space *Space `json:"space,omitempty"`

	once   sync.Once
	parser *english.Parser

	asidesOnce sync.Once
	asides     *aside.Model
}

// Read loads, checks, cuts and parses a corpus. The owner of src cannot change
// the result. A source that is itself a Text with this focus is not read again.
func Read(src corpus.Source, focus Focus) (*Text, error) {
	if t, ok := src.(*Text); ok && t.Focus == focus {
		return t, nil
	}
	c, err := Load(src)
	if err != nil {
		return nil, err
	}
	t := &Text{Corpus: c, Focus: focus}
	if err := t.cut(c); err != nil {
		return nil, err
	}
	t.fill(t, t.parse)
	if err := t.embed(); err != nil {
		return nil, err
	}
	return t, nil
}

// ReadNew reads other write-ups in the light of t's corpus, and of no other.
// A wording that t has keeps the parse that t gave it. Unless src says which
// texts to cut, t's corpus does.
func (t *Text) ReadNew(src corpus.Source, focus Focus) (*Text, error) {
	c, err := t.CutNew(src)
	if err != nil {
		return nil, err
	}
	known := map[string]int{}
	for at := range t.All() {
		if at.Step.Parse == nil && at.Step.Sentence == 0 {
			known[at.Step.Text] = at.Index
		}
	}
	other := &Text{Corpus: c, Focus: focus}
	other.fill(t, func(step *corpus.Step) Step {
		if i, ok := known[step.Text]; ok && step.Parse == nil {
			return t.Steps[i]
		}
		return t.parse(step)
	})
	if err := other.embedIn(t.Space); err != nil {
		return nil, err
	}
	return other, nil
}

// Load makes a Text a [corpus.Source].
func (t *Text) Load() (*corpus.Corpus, error) { return t.Corpus, nil }

// Check makes sure that a Text from a file is whole.
func (t *Text) Check() error {
	if err := t.Corpus.Validate(); err != nil {
		return err
	}
	if len(t.Steps) != t.Corpus.NumSteps() {
		return errors.New("its parses do not match its corpus")
	}
	return t.checkSpace()
}

// Load returns a checked copy of a source's corpus.
func Load(src corpus.Source) (*corpus.Corpus, error) {
	if src == nil {
		return nil, errors.New("no corpus was given")
	}
	c, err := src.Load()
	if err != nil {
		return nil, err
	}
	if err := c.Validate(); err != nil {
		return nil, err
	}
	return c.Clone(), nil
}

// parse returns what a parser that has learnt from t's corpus makes of a step.
func (t *Text) parse(step *corpus.Step) Step {
	return newStep(t.english().Parse(step.Text)).corrected(step.Parse)
}

// fill parses the steps as given by parse, and prose in the light of known.
func (t *Text) fill(known *Text, parse func(*corpus.Step) Step) {
	t.Steps, t.Notes = make([]Step, t.Corpus.NumSteps()), slices.Clone(t.Corpus.Notes)
	first := map[string]int{} // equal texts share the memory of one parse
	for at := range t.All() {
		switch i, seen := first[at.Step.Text]; {
		case at.Step.Sentence > 0:
		case at.Step.Parse != nil:
			t.Steps[at.Index] = parse(at.Step)
		case seen:
			t.Steps[at.Index] = t.Steps[i]
		default:
			t.Steps[at.Index], first[at.Step.Text] = parse(at.Step), at.Index
		}
	}
	known.parseProse(t)
	var foreign, wordless []At
	stems := map[string][]string{} // a log has few texts and many steps
	for at := range t.All() {
		step := &t.Steps[at.Index]
		if step.Stems = stems[at.Step.Text]; step.Stems == nil {
			step.Stems = english.Stems(at.Step.Text)
			stems[at.Step.Text] = step.Stems
		}
		if len(step.Words(t.Focus))+len(step.Mentions) == 0 && (t.Focus == Predicates || len(step.Stems) == 0) {
			wordless = append(wordless, at)
		} else if step.Plain {
			foreign = append(foreign, at)
		}
	}
	t.note(foreign, "not understood as English; such steps are grouped by their plain words, and have no participants")
	t.note(wordless, "left with no word; such steps are placed by their position alone")
}

func (t *Text) note(steps []At, what string) {
	if len(steps) == 0 {
		return
	}
	count := fmt.Sprintf("%d steps were", len(steps))
	if len(steps) == 1 {
		count = "1 step was"
	}
	t.Notes = append(t.Notes, note.New(count+" "+what, fmt.Sprintf("first: ESD %q, step %d", steps[0].ID, steps[0].Position)))
}
