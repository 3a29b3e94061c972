// Package text reads a corpus once. The model, the baselines, the roles and
// labelling all take their words and mentions from here, and a model file stores
// them, so that a later parser cannot change what an earlier fit says.
package text

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"sync"

	"github.com/scriptmodel/toolkit/internal/note"
	"github.com/scriptmodel/toolkit/internal/numeric"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/aside"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/english"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/meaning"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/weights"
)

// A Text is a corpus with its parses, step by step in corpus order. Nothing may
// change it once it is read. Its JSON is part of the model format.
type Text struct {
	Corpus *corpus.Corpus `json:"corpus"`
	// Steps has the parse of each step. Equal texts may share one.
	Steps []*Step `json:"steps"`
	// Shared is set only in a text that is [Text.Packed].
	Shared []int32 `json:"shared,omitempty"`
	// Focus says which of a step's words the model counts.
	Focus Focus    `json:"focus"`
	Notes []string `json:"notes,omitempty"`
	// Space is nil unless the steps were given vectors.
	Space *Space `json:"space,omitempty"`
	// Meaning is the checksum of the built-in encoder, if the steps are read with it.
	Meaning string `json:"meaning,omitempty"`
	// Log is set if every step is an exact activity.
	Log bool `json:"log,omitempty"`
	// Roles is set if the speakers are a few roles that recur, so that an event has one.
	Roles bool `json:"roles,omitempty"`
	// Regulars, unless nil, are the speakers who keep their names, and the rest are [Others].
	Regulars []string `json:"regulars,omitempty"`
	// Sampled lists the write-ups that a large corpus is learnt from: see [Text.Sample].
	Sampled []int `json:"sampled,omitempty"`

	learned Learned
	// fitted is the text in whose light this one was read, or nil.
	fitted *Text

	activitiesOnce sync.Once
	activities     []int
	activityTexts  []string

	sampleOnce sync.Once
	sample     *Text

	featuresOnce sync.Once
	features     *Features

	once   sync.Once
	parser *english.Parser

	asidesOnce sync.Once
	asides     *aside.Model
}

// Learned holds the trained parts that a text is read with. A nil one is the
// shipped one; only the trainer gives others.
type Learned struct {
	Weights *weights.Set
	Encoder *meaning.Encoder
}

// Weights returns those of the regressions.
func (t *Text) Weights() *weights.Set { return cmp.Or(t.learned.Weights, weights.Shipped()) }

func (t *Text) encoder() *meaning.Encoder { return cmp.Or(t.learned.Encoder, meaning.Builtin()) }

// Read loads, checks, cuts and parses a corpus. The owner of src cannot change
// the result. A source that is itself a Text with this focus is not read again.
func Read(src corpus.Source, focus Focus) (*Text, error) {
	if t, ok := src.(*Text); ok && t.Focus == focus {
		return t, nil
	}
	return Learned{}.Read(src, focus)
}

// Read is the function [Read] with these trained parts.
func (l Learned) Read(src corpus.Source, focus Focus) (*Text, error) {
	c, err := Load(src)
	if err != nil {
		return nil, err
	}
	t := &Text{Corpus: c, Focus: focus, learned: l}
	if err := t.cut(c); err != nil {
		return nil, err
	}
	t.fill(t, t.parse)
	if focus == ContentWords {
		if err := t.classify(); err != nil {
			return nil, err
		}
	}
	return t, t.embed()
}

// classify decides whether the steps are a log's, have roles, and have meanings.
func (t *Text) classify() (err error) {
	if t.Log, err = t.isLog(); err != nil {
		return err
	}
	if !t.Log {
		if t.findRoles(); t.IsEnglish() {
			t.Meaning = t.encoder().Checksum()
		}
	}
	t.chooseSample()
	return nil
}

// With returns the text taken for a log or not, and with meanings or without.
// It is t itself, with all that t has worked out, if that changes nothing.
func (t *Text) With(log, meaning bool) *Text {
	meaning = meaning && !log && t.IsEnglish()
	if log == t.Log && meaning == (t.Meaning != "") {
		return t
	}
	other := t.Over(t.Corpus)
	if other.Log, other.Meaning = log, ""; meaning {
		other.Meaning = t.encoder().Checksum()
	}
	return other
}

// Over returns t's reading of a corpus that has the same steps as t's.
func (t *Text) Over(c *corpus.Corpus) *Text {
	return &Text{Corpus: c, Steps: t.Steps, Focus: t.Focus, Notes: t.Notes, Space: t.Space, Meaning: t.Meaning, Log: t.Log, Roles: t.Roles, Regulars: t.Regulars, Sampled: t.Sampled, learned: t.learned}
}

// PlainShare is the share of steps that were not taken for English.
func (t *Text) PlainShare() (share float64) {
	for i := range t.Steps {
		if t.Steps[i].Plain {
			share += 1 / float64(len(t.Steps))
		}
	}
	return share
}

// IsEnglish reports whether most steps are.
func (t *Text) IsEnglish() bool { return t.PlainShare() <= 0.5 }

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
	other := &Text{Corpus: c, Focus: focus, Meaning: t.Meaning, Log: t.Log, Roles: t.Roles, Regulars: t.Regulars, learned: t.learned, fitted: t}
	other.fill(t, func(step *corpus.Step) Step {
		if i, ok := known[step.Text]; ok && step.Parse == nil {
			return *t.Steps[i]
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

// Packed returns the text as a file holds it: with each parse once, and in Shared the
// index of each step's.
func (t *Text) Packed() *Text {
	packed := t.Over(t.Corpus)
	var parses numeric.Numbering[*Step]
	shared := make([]int32, len(t.Steps))
	for i, step := range t.Steps {
		shared[i] = int32(parses.Add(step))
	}
	if len(parses.Values) < len(t.Steps) {
		packed.Steps, packed.Shared = parses.Values, shared
	}
	return packed
}

// Check unpacks a Text from a file, and makes sure that it is whole.
func (t *Text) Check() error {
	if err := t.Corpus.Validate(); err != nil {
		return err
	}
	if t.Shared != nil {
		steps := make([]*Step, len(t.Shared))
		for i, k := range t.Shared {
			if 0 <= k && int(k) < len(t.Steps) {
				steps[i] = t.Steps[k]
			}
		}
		t.Steps, t.Shared = steps, nil
	}
	if len(t.Steps) != t.Corpus.NumSteps() || slices.Contains(t.Steps, nil) {
		return errors.New("its parses do not match its corpus")
	}
	return errors.Join(t.checkSpace(), t.checkSample())
}

// Load returns a source's corpus, checked, and copied unless nobody else has it:
// it was just read from files, or its source has the method HandOver.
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
	switch src.(type) {
	case corpus.Input, interface{ HandOver() }:
		return c, nil
	}
	return c.Clone(), nil
}

// parse returns what a parser that has learnt from t's corpus makes of a step.
func (t *Text) parse(step *corpus.Step) Step {
	return newStep(t.english().Parse(step.Text)).corrected(step.Parse)
}

// fill parses the steps as given by parse, and prose in the light of known.
func (t *Text) fill(known *Text, parse func(*corpus.Step) Step) {
	t.Steps, t.Notes = make([]*Step, t.Corpus.NumSteps()), slices.Clone(t.Corpus.Notes)
	shared := map[string]*Step{}
	var distinct []At
	for at := range t.All() {
		alone := at.Step.Sentence > 0 || at.Step.Parse != nil
		if t.Steps[at.Index] = shared[at.Step.Text]; alone || t.Steps[at.Index] == nil {
			t.Steps[at.Index], distinct = new(Step), append(distinct, at)
		}
		if !alone {
			shared[at.Step.Text] = t.Steps[at.Index]
		}
	}
	eachInParallel(distinct, func(at At) {
		if at.Step.Sentence == 0 {
			*t.Steps[at.Index] = parse(at.Step)
		}
	})
	known.parseProse(t)
	eachInParallel(distinct, func(at At) { t.Steps[at.Index].Stems = english.Stems(at.Step.Text) })
	wordless := func(at At) bool {
		step := t.Steps[at.Index]
		return len(step.Words(t.Focus))+len(step.Mentions) == 0 && (t.Focus == Predicates || len(step.Stems) == 0)
	}
	// An order's number or an e-mail address is in no language.
	code := regexp.MustCompile(`^[!-~]*[0-9@][!-~]*$`)
	foreign := func(at At) bool { return t.Steps[at.Index].Plain && !wordless(at) && !code.MatchString(at.Step.Text) }
	t.note(foreign, "not understood as English; such steps are grouped by their plain words, and have no participants")
	t.note(wordless, "left with no word; such steps are placed by their position alone")
}

func eachInParallel(steps []At, job func(At)) {
	const size = 128
	chunks := slices.Collect(slices.Chunk(steps, size))
	numeric.InParallel(0, len(chunks), func(k int) {
		for _, at := range chunks[k] {
			job(at)
		}
	})
}

// note says how many steps are of a kind, if any are.
func (t *Text) note(is func(At) bool, what string) {
	n, first := 0, At{}
	for at := range t.All() {
		if is(at) {
			if n++; n == 1 {
				first = at
			}
		}
	}
	count := fmt.Sprintf("%d steps were", n)
	if n == 1 {
		count = "1 step was"
	}
	if n > 0 {
		t.Notes = append(t.Notes, note.New(count+" "+what, fmt.Sprintf("first: write-up %q, step %d", first.ID, first.Position)))
	}
}
