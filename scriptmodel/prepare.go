package scriptmodel

import (
	"strings"

	"github.com/go-gota/gota/dataframe"

	"github.com/scriptmodel/toolkit/internal/table"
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

// Parse shows how the steps are understood. Its columns are esd, position,
// text, predicate and participants; the last two hold lemmas between spaces.
// If prose was cut, a column "sentence" says which one each step is from. The
// table, given back as input, fits as src does but for what was changed in it.
// [corpus.Corpus.WithParse] also corrects a mistake.
func Parse(src corpus.Source) (dataframe.DataFrame, error) {
	t, err := text.Read(src, text.Predicates)
	if err != nil {
		return dataframe.DataFrame{Err: err}, err
	}
	rows := table.New(table.Text("esd"), table.Int("position"), table.Text("text"), table.Text("predicate"), table.Text("participants"),
		table.Int("sentence"))
	prose := false
	for at := range t.All() {
		rows.Add(at.ID, at.Position, at.Step.Text, strings.Join(t.Words(at.Index), " "), strings.Join(t.Steps[at.Index].Heads(), " "), at.Step.Sentence)
		prose = prose || at.Step.Sentence > 0
	}
	if !prose {
		return rows.Frame().Drop("sentence"), nil
	}
	return rows.Frame(), nil
}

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
