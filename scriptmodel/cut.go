package scriptmodel

import (
	"github.com/scriptmodel/toolkit/scriptmodel/corpus"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/text"
)

// Cut returns the corpus with its prose cut into steps, as every fit cuts it: a
// paragraph into sentences, and an English sentence before each action. Fitting
// the result is the same as fitting src. Use it to see the steps, to embed them,
// or to name some of them in [corpus.Corpus.WithSeeds] and [corpus.Corpus.WithParse].
func Cut(src corpus.Source) (*corpus.Corpus, error) { return text.Cut(src) }

// Cut returns new write-ups with their prose cut as [Result.Label] cuts it, in
// the light of the fitted corpus. Use it before giving them vectors.
func (r *Result) Cut(src corpus.Source) (*corpus.Corpus, error) { return r.script().Text.CutNew(src) }
