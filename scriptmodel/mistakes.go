package scriptmodel

import (
	"github.com/go-gota/gota/dataframe"

	"github.com/scriptmodel/toolkit/internal/table"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/scoring"
)

func (r *Result) confusion() scoring.Confusion {
	return scoring.NewConfusion(scoring.StepsOf(r.script()))
}

// Confusion counts the labelled steps by gold label and event:
// gold, event, name, steps, share_of_gold, share_of_event.
//
// It has a row for each pair that occurs. The labels come in their usual order,
// each with its largest event first. Event 0 is no event.
func (r *Result) Confusion() dataframe.DataFrame {
	rows := table.New(table.Text("gold"), table.Int("event"), table.Text("name"), table.Int("steps"), table.Float("share_of_gold"), table.Float("share_of_event"))
	for _, cells := range r.confusion().Labels {
		for _, c := range cells {
			rows.Add(c.Gold, c.Event, r.script().Name(c.Event), c.Steps, c.OfGold, c.OfEvent)
		}
	}
	return rows.Frame()
}

// GoldScores scores each gold label by B-cubed over its steps:
// gold, steps, event, name, precision, recall, f1, wrong, confused_with.
//
// The event is the one with most of them. A low precision means that the label
// was merged with others, and a low recall that it was split. Wrong counts its
// [Result.Mistakes], and confused_with is the label that they most often went to.
func (r *Result) GoldScores() dataframe.DataFrame {
	rows := table.New(table.Text("gold"), table.Int("steps"), table.Int("event"), table.Text("name"),
		table.Float("precision"), table.Float("recall"), table.Float("f1"), table.Int("wrong"), table.Text("confused_with"))
	c := r.confusion()
	for _, s := range c.Scores() {
		rows.Add(s.Gold, s.Steps, c.Home(s.Gold), r.script().Name(c.Home(s.Gold)), s.Precision, s.Recall, s.F1, s.Wrong, s.ConfusedWith)
	}
	return rows.Frame()
}

// Mistakes lists the labelled steps that are wrong:
// esd, position, text, gold, event, name, fault, confused_with. The fault is
//
//	merged    its event's commonest label is another, which is confused_with
//	split     its event is of its own label, but another has more of that label
//	no event  it was given none
func (r *Result) Mistakes() dataframe.DataFrame {
	rows := table.New(table.Text("esd"), table.Int("position"), table.Text("text"), table.Text("gold"),
		table.Int("event"), table.Text("name"), table.Text("fault"), table.Text("confused_with"))
	s, c := r.script(), r.confusion()
	for at := range s.Text.All() {
		event := s.Assigned[at.Index]
		if fault, with := c.Judge(at.Step.Gold, event); at.Step.Gold != "" && fault != "" {
			rows.Add(at.ID, at.Position, at.Step.Text, at.Step.Gold, event, s.Name(event), string(fault), with)
		}
	}
	return rows.Frame()
}
