package experiments

import (
	"github.com/scriptmodel/toolkit/internal/table"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/fitting"
	"github.com/scriptmodel/toolkit/scriptmodel/plots"
)

func (l *lab) alignedESDs() (Item, error) {
	runs := l.runs(l.fastFood, full, 0)
	if len(runs) == 0 {
		return Item{}, nil
	}
	s := fitting.ScriptOf(runs[0].result)
	esds := s.Text.Corpus.Head(3).ESDs
	columns, texts := []table.Column{table.Int("event")}, map[[2]int]string{}
	for d, events := range s.Sequences()[:len(esds)] {
		columns = append(columns, table.Text("esd_"+esds[d].ID))
		for j, e := range events {
			texts[[2]int{e, d}] = joined(" | ", texts[[2]int{e, d}], esds[d].Steps[j].Text)
		}
	}
	rows := table.New(columns...)
	for e := range len(s.Events) + 1 {
		row, used := []any{e}, false
		for d := range esds {
			row, used = append(row, texts[[2]int{e, d}]), used || texts[[2]int{e, d}] != ""
		}
		if used {
			rows.Add(row...)
		}
	}
	note := "The fitted model makes the alignment. The table has the first three ESDs; the figure has typical ones, with participants coloured by their learned types."
	return Item{Table: new(rows.Frame()), Figure: plots.Aligned(runs[0].result), Data: l.dataOf(l.fastFood), Note: note}, nil
}
