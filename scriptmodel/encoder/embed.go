package encoder

import (
	"context"

	"github.com/scriptmodel/toolkit/scriptmodel/corpus"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/lanes"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/text"
)

// Importing this package lets a model that was fitted with an encoder label new steps.
func init() {
	text.Reembed = func(c *corpus.Corpus, id corpus.Encoder) (*corpus.Corpus, error) {
		e, err := reopen(id)
		if err != nil {
			return nil, err
		}
		return e.Embed(context.Background(), c, Options{})
	}
}

// Embed is [Open] followed by [Encoder.Embed].
func Embed(ctx context.Context, src corpus.Source, nameOrFolder string, options Options) (*corpus.Corpus, error) {
	e, err := Open(nameOrFolder)
	if err != nil {
		return nil, err
	}
	return e.Embed(ctx, src, options)
}

// Embed returns the corpus with its prose cut into steps, and with a vector for
// each step. A script that is fitted to the result remembers the encoder.
//
// A piece of prose lies halfway between its wording as a list's step and its
// verb as read in the sentence. The mean of its own tokens would tell more of
// the sentence's topic than of the action.
func (e *Encoder) Embed(ctx context.Context, src corpus.Source, options Options) (*corpus.Corpus, error) {
	c, err := text.Cut(src)
	if err != nil {
		return nil, err
	}
	actions := text.Actions(c)
	spans := make([]span, len(actions))
	for i, a := range actions {
		spans[i] = span{a.Wording, wholeText, wholeText}
		if a.Sentence != "" {
			spans = append(spans, span{a.Sentence, a.Start, a.End})
		}
	}
	vectors, err := e.encode(ctx, spans, options)
	if err != nil {
		return nil, err
	}
	vectors, verbs := vectors[:len(actions)], vectors[len(actions):]
	for i, a := range actions {
		if a.Sentence != "" {
			turnHalfway(vectors[i], verbs[0])
			verbs = verbs[1:]
		}
	}
	if err := text.SetVectors(c, vectors, e.id); err != nil {
		return nil, err
	}
	return c, nil
}

// turnHalfway turns v halfway to the direction of other, and keeps its length.
func turnHalfway(v, other []float32) {
	size := lanes.Length(v)
	lanes.Normalize(v)
	lanes.Normalize(other)
	lanes.Accumulate(v, other)
	lanes.Normalize(v)
	lanes.Scale(v, float32(size))
}
