package encoder

import (
	"context"
	"fmt"
	"slices"

	"github.com/scriptmodel/toolkit/internal/numeric"
)

// Options say how texts are encoded. None of them changes a vector.
type Options struct {
	// Workers is how many cores to use. Zero means all.
	Workers int
	// Progress, if not nil, is told how many of the distinct texts that were not
	// kept from before are done, starting with 0. Calls never overlap.
	Progress func(done, total int)
}

// A span is Text[Start:End], read in the context of all of Text. Its vector is
// the mean of those of the tokens that it touches, or if there are none of all.
// A text too long for the model is read in a window around the span.
type span struct {
	Text       string
	Start, End int
}

// Encode returns a vector for each text. As in sentence-transformers, a text is
// cut to the model's length: 256 tokens for [MiniLM]. A vector does not depend
// on the other texts. If ctx ends, the vectors made so far are kept for later.
func (e *Encoder) Encode(ctx context.Context, texts []string, options Options) ([][]float32, error) {
	spans := make([]span, len(texts))
	for i, text := range texts {
		spans[i] = span{text, wholeText, wholeText}
	}
	return e.encode(ctx, spans, options)
}

// wholeText, as a span's bounds, asks for the model's own pooling.
const wholeText = -1

// A request is a distinct span, and its vector once that is known.
type request struct {
	span
	key    cacheKey
	vector []float32
	// from and to are the span's rows in the model's output.
	from, to int
}

func (e *Encoder) encode(ctx context.Context, spans []span, options Options) ([][]float32, error) {
	cache, err := openCache(e.id.Checksum)
	if err != nil {
		return nil, err
	}
	numbers, distinct := numeric.Number(spans)
	requests := make([]*request, len(distinct))
	for i, s := range distinct {
		requests[i] = &request{span: s, key: cache.key(s)}
	}
	cache.fill(requests)
	if left := slices.DeleteFunc(slices.Clone(requests), func(r *request) bool { return r.vector != nil }); len(left) > 0 {
		err := e.run(ctx, left, options)
		if cache.keep(left); err != nil {
			return nil, fmt.Errorf("encoder %s: %w", e.id.Name, err)
		}
	}
	vectors, given := make([][]float32, len(spans)), make([]bool, len(requests))
	for i, k := range numbers {
		if vectors[i] = requests[k].vector; given[k] {
			vectors[i] = slices.Clone(vectors[i])
		}
		given[k] = true
	}
	return vectors, nil
}
