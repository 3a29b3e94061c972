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
// [corpus.Corpus.WithParse] corrects a mistake.
func Parse(src corpus.Source) (dataframe.DataFrame, error) {
	t, err := text.Read(src, text.Predicates)
	if err != nil {
		return dataframe.DataFrame{Err: err}, err
	}
	rows := table.New(table.Text("esd"), table.Int("position"), table.Text("text"), table.Text("predicate"), table.Text("participants"))
	for at := range t.All() {
		var heads []string
		for _, m := range t.Steps[at.Index].Mentions {
			heads = append(heads, m.Head)
		}
		rows.Add(at.ID, at.Position, at.Step.Text, strings.Join(t.Words(at.Index), " "), strings.Join(heads, " "))
	}
	return rows.Frame(), nil
}
