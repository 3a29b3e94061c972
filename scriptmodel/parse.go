package scriptmodel

import (
	"strings"

	"github.com/go-gota/gota/dataframe"

	"github.com/scriptmodel/toolkit/internal/table"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/text"
)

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
