package experiments

import (
	"slices"
	"strings"

	"github.com/scriptmodel/toolkit/internal/table"
)

func (l *lab) exampleESDs() (Item, error) {
	rows := table.New(table.Text("scenario"), table.Int("position"), table.Text("text"), table.Text("predicate"), table.Text("participants"))
	for _, sub := range l.scored[:min(4, len(l.scored))] {
		for j, step := range sub.text.Corpus.ESDs[0].Steps {
			rows.Add(sub.name, j+1, step.Text, strings.Join(sub.text.Words(j), " "), strings.Join(sub.text.Steps[j].Heads(), " "))
		}
	}
	return Item{Table: new(rows.Frame()), Note: "The first ESD of each, with the preprocessing of section 7.2."}, nil
}

// A corpusSize is a row of Table 7.2 or 7.3.
type corpusSize struct {
	name, corpus string
	esds         int
	meanSteps    float64
}

func (l *lab) tuningScenarios() (Item, error) {
	it := sizesItem(nil, []corpusSize{
		{"Doorbell", "OMICS", 49, 3.59}, {"Laundry", "OMICS", 32, 5.69},
		{"Omelet", "R10", 25, 6.16}, {"Restaurant", "R10", 19, 10.4},
	})
	*it.Table = it.Table.Drop([]string{"esds", "mean_steps"})
	it.Data = "no data (published sizes only)"
	it.Note = "The thesis's settings are used as printed, so no scenario here tuned them. The baselines and the extended model were tuned on DeScript's cake, library, airplane, tree and bus. " + it.Note
	return it, nil
}

func (l *lab) testScenarios() (Item, error) {
	return sizesItem(l.scored, []corpusSize{
		{"Microwave", "OMICS", 59, 5.03}, {"Telephone", "OMICS", 55, 4.47}, {"Vending", "OMICS", 32, 4.53}, {"Coffee", "OMICS", 38, 5.00},
		{"Iron", "R10", 19, 8.79}, {"Scr. Eggs", "R10", 20, 10.3}, {"Fastfood", "R10", 15, 8.93},
		{"Ret. Food", "R10", 15, 5.93}, {"Shower", "R10", 21, 11.29}, {"Bus", "R10", 19, 8.53},
	}), nil
}

func sizesItem(ours []*subject, published []corpusSize) Item {
	rows := table.New(table.Text("scenario"), table.Int("esds"), table.Float("mean_steps"),
		table.Text("published_corpus"), table.Int("published_esds"), table.Float("published_mean_steps"))
	for _, sub := range ours {
		n := len(sub.corpus.ESDs)
		row := []any{sub.name, n, float64(sub.corpus.NumSteps()) / float64(n), "", nil, nil}
		if at := slices.IndexFunc(published, func(p corpusSize) bool { return p.name == sub.name }); at >= 0 {
			row[3], row[4], row[5] = published[at].corpus, published[at].esds, published[at].meanSteps
			published = slices.Delete(published, at, at+1)
		}
		rows.Add(row...)
	}
	for _, p := range published {
		rows.Add(p.name, nil, nil, p.corpus, p.esds, p.meanSteps)
	}
	return Item{Table: new(rows.Frame()), Note: "Published sizes are those of the corpora in Frermann (2013)."}
}
