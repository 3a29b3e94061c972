package text

import (
	"errors"
	"fmt"
	"slices"

	"github.com/scriptmodel/toolkit/scriptmodel/corpus"
)

// Reembed returns a cut corpus with the vectors of the very encoder that id
// describes. Package encoder sets it when it is imported, as image formats
// register themselves, so that a program without an encoder links none.
var Reembed = func(*corpus.Corpus, corpus.Encoder) (*corpus.Corpus, error) {
	return nil, errors.New(`add import _ "github.com/scriptmodel/toolkit/scriptmodel/encoder" to this program`)
}

// SetVectors gives the steps of a cut corpus a vector each.
func SetVectors(c *corpus.Corpus, vectors [][]float32, by corpus.Encoder) error {
	if err := corpus.CheckVectors(vectors, c.NumSteps()); err != nil {
		return err
	}
	c.Encoder = by
	for _, esd := range c.ESDs {
		for j := range esd.Steps {
			esd.Steps[j].Vector, vectors = vectors[0], vectors[1:]
		}
	}
	return nil
}

// takeVectors removes and returns the vectors of a cut corpus, which are many
// times the size of what is kept of them. It returns nil if no step has one.
func takeVectors(c *corpus.Corpus) (vectors [][]float32, by corpus.Encoder, err error) {
	by, c.Encoder = c.Encoder, corpus.Encoder{}
	if !slices.ContainsFunc(c.ESDs, func(esd corpus.ESD) bool {
		return slices.ContainsFunc(esd.Steps, func(step corpus.Step) bool { return step.Vector != nil })
	}) {
		return nil, corpus.Encoder{}, nil
	}
	for d := range c.ESDs {
		for j := range c.ESDs[d].Steps {
			step := &c.ESDs[d].Steps[j]
			vectors, step.Vector = append(vectors, step.Vector), nil
		}
	}
	return vectors, by, corpus.CheckVectors(vectors, len(vectors))
}

// embed finds the space of t's own vectors, if it has any.
func (t *Text) embed() error {
	vectors, by, err := takeVectors(t.Corpus)
	if vectors == nil || err != nil {
		return err
	}
	if t.Space = newSpace(vectors); t.Space == nil {
		return errors.New("all the steps have the same vector")
	}
	t.Space.Encoder = by
	t.place(vectors)
	return nil
}

// embedIn places t's steps in the space of a fit, which may be nil. If that is
// of a user's own vectors and t has none, its steps go by their words.
func (t *Text) embedIn(space *Space) error {
	vectors, by, err := takeVectors(t.Corpus)
	if err == nil && vectors == nil && space != nil && space.Encoder.Name != "" {
		var embedded *corpus.Corpus
		if embedded, err = Reembed(t.Corpus, space.Encoder); err != nil {
			return fmt.Errorf("the model needs its encoder, %s: %w", space.Encoder.Name, err)
		}
		vectors, by, err = takeVectors(embedded)
	}
	switch {
	case err != nil:
		return err
	case space == nil && vectors != nil:
		return errors.New("the model was fitted without vectors or an encoder, so it cannot use them")
	case space != nil && vectors == nil:
		t.Notes = append(t.Notes, "the model was fitted with vectors and these steps have none, so their words alone label them")
	case space != nil && by.Checksum != space.Encoder.Checksum:
		return fmt.Errorf("the model was fitted with %s, and these steps have %s", sourceOf(space.Encoder), sourceOf(by))
	case space != nil && len(vectors[0]) != len(space.Mean):
		return fmt.Errorf("the vectors have %d numbers each, and the model's had %d", len(vectors[0]), len(space.Mean))
	default:
		t.Space = space
	}
	t.place(vectors)
	return nil
}

func sourceOf(encoder corpus.Encoder) string {
	if encoder.Name == "" {
		return "vectors that were given"
	}
	return fmt.Sprintf("the vectors of encoder %s (checksum %.12s)", encoder.Name, encoder.Checksum)
}

func (t *Text) place(vectors [][]float32) {
	for i, step := range t.Steps {
		if step.Vector = nil; t.Space != nil {
			own := *step // Equal texts may have different vectors.
			own.Vector, t.Steps[i] = t.Space.project(vectors[i]), &own
		}
	}
}

// Copy returns a copy of the corpus, with what the space has kept of its vectors.
func (t *Text) Copy() *corpus.Corpus {
	c := t.Corpus.Clone()
	if t.Space != nil {
		c.Encoder = t.Space.Encoder
		for at := range t.All() {
			c.ESDs[at.ESD].Steps[at.Place].Vector = t.Space.unproject(t.Steps[at.Index].Vector)
		}
	}
	return c
}
