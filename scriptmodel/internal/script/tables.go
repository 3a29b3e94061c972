package script

import (
	"cmp"
	"math"
	"slices"

	"github.com/go-gota/gota/dataframe"

	"github.com/scriptmodel/toolkit/internal/disk"
	"github.com/scriptmodel/toolkit/internal/table"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/text"
)

// A Table has rows about steps or ESDs. It starts with the ESD's id, and ends
// in the input's other columns. Such tables are as long as the corpus, so they
// are written without making a dataframe.
type Table struct {
	table.Lazy
	corpus *corpus.Corpus
	// esd and place say whose step a row is about. Without place it is about the
	// whole ESD, and lacks the columns that vary within one.
	esd, place []int32
	// last counts the table's own columns that come after the input's.
	last int
}

// ESDTable returns a table with a row for each ESD, and these columns after its id.
func ESDTable(c *corpus.Corpus, columns ...table.Cells) Table {
	t := Table{corpus: c}
	for d := range c.ESDs {
		t.esd = append(t.esd, int32(d))
	}
	return t.with(columns...)
}

func (t Table) with(columns ...table.Cells) Table {
	id := table.Texts("esd", func(row int) string { return t.corpus.ESDs[t.esd[row]].ID })
	t.Lazy = table.Lazy{Rows: len(t.esd), Columns: append([]table.Cells{id}, columns...)}
	return t
}

// stepTable has a row for each of these steps, and no columns yet.
func stepTable(t *text.Text, steps []int) *Table {
	starts := make([]int, len(t.Corpus.ESDs)+1)
	for d := range t.Corpus.ESDs {
		starts[d+1] = starts[d] + len(t.Corpus.ESDs[d].Steps)
	}
	rows, d := &Table{corpus: t.Corpus, esd: make([]int32, len(steps)), place: make([]int32, len(steps))}, 0
	for row, i := range steps {
		if i < starts[d] {
			d = 0
		}
		for i >= starts[d+1] {
			d++
		}
		rows.esd[row], rows.place[row] = int32(d), int32(i-starts[d])
	}
	return rows
}

func (t *Table) step(row int) *corpus.Step { return &t.corpus.ESDs[t.esd[row]].Steps[t.place[row]] }

func (t *Table) positions() table.Cells {
	return table.Integers("position", func(row int) int { return t.corpus.ESDs[t.esd[row]].Position(int(t.place[row])) })
}

// Frame returns the table with all the input's other columns.
func (t Table) Frame() dataframe.DataFrame {
	return t.carrying(func(corpus.Column) bool { return true }).Frame()
}

// ForFile returns the table with those of the input's columns that go into files.
func (t Table) ForFile() table.Lazy {
	// The columns alone decide, so the write-ups need not be copied.
	bare := *t.corpus
	bare.ESDs = nil
	kept := bare.WithKeptColumns().Columns
	return t.carrying(func(column corpus.Column) bool { return slices.Contains(kept, column) })
}

// SaveCSV writes [Table.ForFile] atomically.
func (t Table) SaveCSV(path string) error { return disk.Stream(path, t.ForFile().WriteCSV) }

// carrying puts "input_" before a name that the table has already.
func (t Table) carrying(wanted func(corpus.Column) bool) table.Lazy {
	whole := table.Lazy{Rows: t.Rows, Columns: slices.Clip(t.Columns)}
	earlier := map[bool]int{} // columns by ESD, and by step
	for _, column := range t.corpus.Columns {
		i, name := earlier[column.ByStep], column.Name
		earlier[column.ByStep]++
		if !wanted(column) || column.ByStep && t.place == nil {
			continue
		}
		for name == "" || whole.Has(name) {
			name = "input_" + name
		}
		whole.Columns = append(whole.Columns, table.Typed(name, t.Rows, func(row int) string {
			values := t.corpus.ESDs[t.esd[row]].Values
			if column.ByStep {
				values = t.step(row).Values
			}
			if i >= len(values) {
				return ""
			}
			return values[i]
		}))
	}
	own := len(t.Columns)
	whole.Columns = slices.Concat(whole.Columns[:own-t.last], whole.Columns[own:], whole.Columns[own-t.last:own])
	return whole
}

// Assignments has a row for each step.
func (s *Script) Assignments() Table { return s.AssignmentsOf(upTo(len(s.Assigned))) }

// AssignmentsOf has a row for each of these steps.
func (s *Script) AssignmentsOf(steps []int) Table {
	rows := s.assignments(s.Text, s.Assigned, s.Confidence, steps)
	if len(s.Checked) > 0 {
		rows.last++
		rows.Columns = append(rows.Columns, table.Texts("answered_by", func(row int) string {
			if _, checked := slices.BinarySearch(s.Checked, steps[row]); !checked {
				return ""
			}
			return cmp.Or(s.Readers[steps[row]].String(), "user")
		}))
	}
	return rows
}

// Assignments has a row for each step.
func (l *Labelled) Assignments() Table {
	return l.Script.assignments(l.Text, l.Assigned, l.Confidence, upTo(len(l.Assigned)))
}

func (s *Script) assignments(t *text.Text, assigned []int, confidence []float64, steps []int) Table {
	rows, numbering := stepTable(t, steps), s.Numbering()
	whole := rows.with(rows.positions(),
		table.Texts("text", func(row int) string { return rows.step(row).Text }),
		table.Integers("event", func(row int) int { return assigned[steps[row]] }),
		table.Texts("name", func(row int) string { return s.Name(assigned[steps[row]]) }),
		table.Floats("confidence", func(row int) float64 {
			if confidence == nil {
				return math.NaN()
			}
			return confidence[steps[row]]
		}),
		table.Texts("gold", func(row int) string { return rows.step(row).Gold }),
		table.Texts("gold_status", func(row int) string { return goldStatus(rows.step(row)) }))
	for at := range t.All() {
		if at.Step.Speaker != "" {
			whole.Columns = append(whole.Columns, table.Texts("speaker", func(row int) string { return rows.step(row).Speaker }))
			break
		}
	}
	whole.last, whole.Columns = 1, append(whole.Columns, table.Texts("stamp", func(row int) string {
		e := assigned[steps[row]]
		return Stamp{numbering, HashTexts(rows.step(row).Text, s.Name(e)), e}.String()
	}))
	return whole
}

func goldStatus(step *corpus.Step) string {
	switch {
	case step.Gold != "":
		return "event"
	case step.GoldNoEvent:
		return "no event"
	}
	return "unlabelled"
}

// MentionTable has a row for each mention of a participant.
func (s *Script) MentionTable() Table {
	var steps, mentions []int
	for i, types := range s.Mentioned {
		for m := range types {
			steps, mentions = append(steps, i), append(mentions, m)
		}
	}
	rows := stepTable(s.Text, steps)
	return rows.with(rows.positions(),
		table.Texts("head", func(row int) string { return s.Text.Steps[steps[row]].Mentions[mentions[row]].Head }),
		table.Integers("participant", func(row int) int { return s.Mentioned[steps[row]][mentions[row]] }),
		table.Texts("participant_name", func(row int) string { return s.PartName(steps[row], mentions[row]) }),
		table.Integers("event", func(row int) int { return s.Assigned[steps[row]] }),
		table.Texts("name", func(row int) string { return s.Name(s.Assigned[steps[row]]) }))
}

// InversionTable has a row for each event of each ESD.
func (s *Script) InversionTable() Table {
	rows := Table{corpus: s.Text.Corpus}
	var all []Inversion
	for d, sequence := range s.Sequences() {
		for _, v := range Inversions(sequence) {
			rows.esd, all = append(rows.esd, int32(d)), append(all, v)
		}
	}
	return rows.with(
		table.Integers("event", func(row int) int { return all[row].Event }),
		table.Integers("inversions", func(row int) int { return all[row].Count }),
		table.Texts("name", func(row int) string { return s.Name(all[row].Event) }))
}
