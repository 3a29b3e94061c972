package scriptmodel

import (
	"errors"

	"github.com/go-gota/gota/dataframe"

	"github.com/scriptmodel/toolkit/internal/note"
	"github.com/scriptmodel/toolkit/internal/table"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/contrast"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/script"
)

// Groups compares the groups of write-ups that a column of the input makes. It
// returns a row for each comparison, the clearest difference first:
//
//	kind                    "includes" the event, or has it first in "order" before the other
//	event, name, other, other_name
//	group, versus           versus is the other group or, of several, "all others"
//	count, esds, share      how many of the group's ESDs do so, of how many;
//	                        for an order, of those with both events
//	versus_count, versus_esds, versus_share
//	difference, difference_low, difference_high  of the shares, with its 95% confidence interval
//	p, p_adjusted           of Fisher's exact test, and allowing for all the rows
//
// An empty name stands for the corpus's GroupColumn. ESDs without a value, or with
// NA, are left out, and groups of fewer than three count only among the others.
func (r *Result) Groups(column string) (dataframe.DataFrame, error) {
	s := r.script()
	if column == "" {
		column = s.Text.Corpus.GroupColumn
	}
	division, err := contrast.Divide(s.Text.Corpus, column)
	if column == "" {
		err = errors.New("name the column whose groups are to be compared")
	}
	if err != nil {
		return dataframe.DataFrame{Err: err}, err
	}
	rows := table.New(table.Text("kind"), table.Int("event"), table.Text("name"), table.Int("other"), table.Text("other_name"),
		table.Text("group"), table.Text("versus"), table.Int("count"), table.Int("esds"), table.Float("share"),
		table.Int("versus_count"), table.Int("versus_esds"), table.Float("versus_share"),
		table.Float("difference"), table.Float("difference_low"), table.Float("difference_high"), table.Float("p"), table.Float("p_adjusted"))
	for _, c := range division.Compare(s) {
		kind, other := "includes", any(nil)
		if c.Later != script.None {
			kind, other = "order", c.Later
		}
		ours, _, _ := c.Ours.Share()
		theirs, _, _ := c.Theirs.Share()
		difference, low, high := c.Difference()
		rows.Add(kind, c.Event, s.Name(c.Event), other, s.Name(c.Later), division.Groups[c.Group].Name, c.Versus,
			c.Ours.Yes, c.Ours.Of, ours, c.Theirs.Yes, c.Theirs.Of, theirs, difference, low, high, c.P, c.Adjusted)
	}
	return rows.Frame(), nil
}

// groupNotes say what is not compared of the groups that the input asked for, and why.
func (r *Result) groupNotes() []string {
	c := r.script().Text.Corpus
	if c.GroupColumn == "" {
		return nil
	}
	switch division, err := contrast.Divide(c, c.GroupColumn); {
	case err != nil:
		return []string{"no groups were compared: " + err.Error()}
	case division.Marked > 0:
		return []string{"did not compare " + note.Count(division.Marked, "write-up") + " whose group is NA or NaN; if that is a group, give it another name"}
	}
	return nil
}
