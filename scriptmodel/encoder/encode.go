package encoder

import (
	"context"
	"fmt"
	"slices"
)

// Options say how texts are encoded. None of them changes a vector.
type Options struct {
	// Workers is how many cores to use. Zero means all.
	Workers int
	// Progress, if not nil, is told how many of the distinct texts that were not
	// kept from before are done, starting with 0. Calls never overlap.
	Progress func(done, total int)
}

// A Span is Text[Start:End], read in the context of all of Text.
type Span struct {
	Text       string
	Start, End int
}

// Encode returns a vector for each text. As in sentence-transformers, a text is
// cut to the model's length: 256 tokens for [MiniLM]. A vector does not depend
// on the other texts. If ctx ends, the vectors made so far are kept for later.
func (e *Encoder) Encode(ctx context.Context, texts []string, options Options) ([][]float32, error) {
	spans := make([]Span, len(texts))
	for i, text := range texts {
		spans[i] = Span{text, wholeText, wholeText}
	}
	return e.encode(ctx, spans, options)
}

// EncodeSpans returns, for each span, the mean of the vectors that the tokens it
// touches have in their context. The mean has length 1 if the model's vectors
// do. A text too long for the model is read in a window around the span, and a
// span without tokens gets the mean of its context.
func (e *Encoder) EncodeSpans(ctx context.Context, spans []Span, options Options) ([][]float32, error) {
	for i, s := range spans {
		if s.Start < 0 || s.End < s.Start || s.End > len(s.Text) {
			return nil, fmt.Errorf("span %d: bytes %d to %d are not within its text of %d bytes", i+1, s.Start, s.End, len(s.Text))
		}
	}
	return e.encode(ctx, spans, options)
}

// wholeText, as a span's bounds, asks for the model's own pooling.
const wholeText = -1

// A request is a distinct span, and its vector once that is known.
type request struct {
	Span
	key    cacheKey
	vector []float32
	// from and to are the span's rows in its job.
	from, to int
}

func (e *Encoder) encode(ctx context.Context, spans []Span, options Options) ([][]float32, error) {
	cache, err := openCache(e.id)
	if err != nil {
		return nil, err
	}
	var requests []*request
	bySpan := map[Span]*request{}
	for _, span := range spans {
		if bySpan[span] == nil {
			bySpan[span] = &request{Span: span, key: cache.key(span)}
			requests = append(requests, bySpan[span])
		}
	}
	cache.fill(requests)
	requests = slices.DeleteFunc(requests, func(r *request) bool { return r.vector != nil })
	if len(requests) > 0 {
		err := e.run(ctx, requests, options)
		cache.keep(requests)
		if err != nil {
			return nil, err
		}
	}
	vectors := make([][]float32, len(spans))
	given := map[*request]bool{}
	for i, span := range spans {
		r := bySpan[span]
		if vectors[i] = r.vector; given[r] {
			vectors[i] = slices.Clone(r.vector)
		}
		given[r] = true
	}
	return vectors, nil
}
