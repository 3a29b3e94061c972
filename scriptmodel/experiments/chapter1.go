package experiments

import (
	"github.com/scriptmodel/toolkit/internal/table"
	"github.com/scriptmodel/toolkit/scriptmodel/plots"
)

func (l *lab) alignedESDs() (Item, error) {
	r := l.outcomes[l.fastFoodTrial()[0]].result
	esds := l.fastFood.corpus.Head(3).ESDs
	columns, texts := []table.Column{table.Int("event")}, map[[2]int]string{}
	events := table.Ints(r.Assignments(), "event")
	for d, esd := range esds {
		columns = append(columns, table.Text("esd_"+esd.ID))
		for _, step := range esd.Steps {
			at := [2]int{events[0], d}
			if events = events[1:]; texts[at] != "" {
				texts[at] += " | "
			}
			texts[at] += step.Text
		}
	}
	rows := table.New(columns...)
	for e := range r.Events().Nrow() + 1 {
		row, used := []any{e}, false
		for d := range esds {
			row, used = append(row, texts[[2]int{e, d}]), used || texts[[2]int{e, d}] != ""
		}
		if used {
			rows.Add(row...)
		}
	}
	note := "The fitted model makes the alignment. The table has the first three ESDs; the figure has typical ones, with participants coloured by their learned types."
	return Item{Table: frame(rows), Figure: plots.Aligned(r), Data: l.dataOf(l.fastFood), Note: note}, nil
}
