package scriptmodel

import (
	"github.com/scriptmodel/toolkit/scriptmodel/corpus"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/text"
)

// WithVectors returns the corpus, cut as by [Cut], with a vector for each step in
// the order of [Result.Assignments]. The vectors may come from any embedding
// model, and a fit takes them as evidence beside the words. A wrong count, a NaN
// or an infinity is refused by row.
func WithVectors(src corpus.Source, vectors [][]float32) (*corpus.Corpus, error) {
	c, err := text.Cut(src)
	if err != nil {
		return nil, err
	}
	if err := text.SetVectors(c, vectors, corpus.Encoder{}); err != nil {
		return nil, err
	}
	return c, nil
}

// Encoder returns the name of the encoder that the script was fitted with, or "".
func (r *Result) Encoder() string {
	if space := r.script().Text.Space; space != nil {
		return space.Encoder.Name
	}
	return ""
}
