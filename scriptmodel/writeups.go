package scriptmodel

import (
	"errors"
	"strconv"
	"strings"

	"github.com/go-gota/gota/dataframe"

	"github.com/scriptmodel/toolkit/internal/table"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/contrast"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/pile"
)

// WriteUps returns a row for each ESD, followed by the input's other columns:
//
//	esd
//	variant                as in [Result.Variants], or 0 if no step has an event
//	typicality             from 0 to 1, and higher for a more usual ESD of any length
//	steps, repeats         a repeat is a step whose event the ESD has had before
//	last_event, last_name
//	why_odd                up to three things that it does and few others do
func (r *Result) WriteUps() dataframe.DataFrame { return pile.WriteUps(r.script()).Frame() }

// Variants returns a row for each way of doing the task, the commonest first:
// variant, name, esds, share, marker_names, markers. The markers are the events
// that set it apart. There is one row if the ESDs differ only in optional events.
func (r *Result) Variants() dataframe.DataFrame { return pile.VariantsOf(r.script()).Table() }

// Paths returns the commonest ways through the main events, and how ESDs end:
// kind, esds, share, names, events.
//
// The kind is "path", "other paths" or "ending". A main event is one that half of
// some variant's ESDs have, and a path has each where it first occurs.
func (r *Result) Paths() dataframe.DataFrame { return pile.VariantsOf(r.script()).PathTable() }

// WriteUps returns a row for each ESD, with the columns of [Result.WriteUps] and:
//
//	nothing_missing, missing  as in [Labelled.Missing], and the likeliest event if that is under 0.5
//	unusual                   the positions of its steps in [Labelled.Unusual]
func (l *Labelled) WriteUps() dataframe.DataFrame {
	found := l.labels.Findings()
	return pile.NewWriteUps(l.labels,
		table.Floats("nothing_missing", func(d int) float64 { return found[d].Whole }),
		table.Texts("missing", func(d int) string {
			if found[d].Whole >= 0.5 {
				return ""
			}
			return l.labels.Script.Name(found[d].Gaps[0].Event)
		}),
		table.Texts("unusual", func(d int) string {
			var positions []string
			for _, odd := range found[d].Odd {
				positions = append(positions, strconv.Itoa(l.esds()[d].Position(odd.Place)))
			}
			return strings.Join(positions, "; ")
		})).Frame()
}

// Groups compares the groups of write-ups that a column of the input makes, or tests
// a column of numbers for a trend. It returns a row for each comparison, the clearest
// difference first:
//
//	kind                    "includes" the event, has it first in "order" before the other,
//	                        "length" in steps, or "repeats"
//	event, name, other, other_name
//	group, versus           versus is the other group or, of several, "all others";
//	                        numbers are shown as a higher and a lower half
//	count, esds, share      how many of the group's ESDs do so, of how many;
//	                        for an order, of those with both events
//	versus_count, versus_esds, versus_share
//	difference, difference_low, difference_high  of the shares or means, with its 95% confidence interval
//	p, p_adjusted           the second allows for all the rows
//	mean, versus_mean       of length or repeats
//	test                    "groups" or "trend"
//
// Given more columns, it compares only ESDs that agree in those. An empty name stands for
// the corpus's GroupColumn, and no more columns for its WithinColumn. ESDs without a value,
// or with NA, are left out, and groups of fewer than three are never shown.
func (r *Result) Groups(column string, within ...string) (dataframe.DataFrame, error) {
	s := r.script()
	if column == "" {
		column = s.Text.Corpus.GroupColumn
	}
	division, err := contrast.Divide(s.Text.Corpus, column, within...)
	if column == "" {
		err = errors.New("name the column whose groups are to be compared")
	}
	if err != nil {
		return dataframe.DataFrame{Err: err}, err
	}
	rows := table.New(table.Text("kind"), table.Int("event"), table.Text("name"), table.Int("other"), table.Text("other_name"),
		table.Text("group"), table.Text("versus"), table.Int("count"), table.Int("esds"), table.Float("share"),
		table.Int("versus_count"), table.Int("versus_esds"), table.Float("versus_share"),
		table.Float("difference"), table.Float("difference_low"), table.Float("difference_high"), table.Float("p"), table.Float("p_adjusted"),
		table.Float("mean"), table.Float("versus_mean"), table.Text("test"))
	test := "groups"
	if division.Trend {
		test = "trend"
	}
	for _, c := range division.Compare(s) {
		share, mean := c.Kind.IsShare(), !c.Kind.IsShare()
		rows.Add(string(c.Kind), cellIf(share, c.Event), c.Name(s), cellIf(c.Kind == contrast.Order, c.Later), s.Name(c.Later),
			division.Groups[c.Group].Name, c.Versus, cellIf(share, c.Ours.Sum), c.Ours.Of, cellIf(share, c.Ours.Mean()),
			cellIf(share, c.Theirs.Sum), c.Theirs.Of, cellIf(share, c.Theirs.Mean()), c.Difference, c.Low, c.High, c.P, c.Adjusted,
			cellIf(mean, c.Ours.Mean()), cellIf(mean, c.Theirs.Mean()), test)
	}
	return rows.Frame(), nil
}

// cellIf leaves a cell empty where it does not apply.
func cellIf(applies bool, value any) any {
	if !applies {
		return nil
	}
	return value
}
