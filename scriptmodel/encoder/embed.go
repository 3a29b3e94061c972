package encoder

import (
	"context"
	"strings"

	"github.com/scriptmodel/toolkit/scriptmodel/corpus"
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
// each step. A piece of prose is read within its sentence. A script that is
// fitted to the result remembers the encoder.
func (e *Encoder) Embed(ctx context.Context, src corpus.Source, options Options) (*corpus.Corpus, error) {
	c, err := text.Cut(src)
	if err != nil {
		return nil, err
	}
	var spans []span
	for _, esd := range c.ESDs {
		spans = appendSpans(spans, esd.Steps)
	}
	vectors, err := e.encode(ctx, spans, options)
	if err == nil {
		err = text.SetVectors(c, vectors, e.id)
	}
	if err != nil {
		return nil, err
	}
	return c, nil
}

// appendSpans adds a span for each of a write-up's steps.
func appendSpans(spans []span, steps []corpus.Step) []span {
	for len(steps) > 0 {
		if steps[0].Sentence == 0 {
			spans, steps = append(spans, span{steps[0].Text, wholeText, wholeText}), steps[1:]
			continue
		}
		var pieces []string
		for number := steps[0].Sentence; len(steps) > 0 && steps[0].Sentence == number; steps = steps[1:] {
			pieces = append(pieces, steps[0].Text)
		}
		sentence, start := strings.Join(pieces, " "), 0
		for _, piece := range pieces {
			spans = append(spans, span{sentence, start, start + len(piece)})
			start += len(piece) + 1
		}
	}
	return spans
}
