package fitting

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/scriptmodel/toolkit/internal/note"
	"github.com/scriptmodel/toolkit/internal/table"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/script"
)

// ReadResult is [NewResult] for a table with a row for each step. Every id in its event
// column is a cluster, and begins its event's name.
func ReadResult(in corpus.Input, eventColumn string, noEvent ...string) (*Result, error) {
	if eventColumn == "" {
		return nil, errors.New("name the column that holds each step's event")
	}
	in.Split = corpus.SplitNever
	c, cells, err := readEventColumn(in, eventColumn)
	if err != nil {
		return nil, err
	}
	ids, numbers := []string{""}, map[string]int{"": 0}
	for _, id := range noEvent {
		numbers[plainID(id)] = 0
	}
	g, found := Grouping{System: eventColumn, NoEvent: []int{0}}, map[string]int{}
	for _, esd := range c.ESDs {
		events := make([]int, len(esd.Steps))
		for j := range events {
			id := plainID(cells[j])
			if _, known := numbers[id]; !known {
				numbers[id], ids = len(ids), append(ids, id)
			}
			events[j] = numbers[id]
			found[id]++
		}
		g.Events, cells = append(g.Events, events), cells[len(events):]
	}
	if len(ids) == 1 {
		return nil, fmt.Errorf("%s: no step has an event in the column %q", c.Origin, eventColumn)
	}
	c.Notes = slices.Concat(c.Notes, dropMissingGold(c), noEventNotes(found, ids, noEvent, eventColumn))
	r, err := NewResult(c, g)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", c.Origin, err)
	}
	s, named := r.Script, map[int]bool{script.None: true}
	for i, number := range slices.Concat(g.Events...) {
		if e := s.Assigned[i]; !named[e] {
			named[e], s.Events[e-1].Name = true, "id "+ids[number]+": "+s.Name(e)
		}
	}
	return r, nil
}

func readEventColumn(in corpus.Input, name string) (c *corpus.Corpus, cells []string, err error) {
	if c, err = in.Load(); err != nil {
		return nil, nil, err
	}
	in.GoldColumn = name
	events, err := in.Load()
	if err != nil {
		return nil, nil, err
	}
	return c, events.Table().Col("gold").Records(), nil
}

// pandas writes whole numbers as 3.0 once a column has an empty cell.
var wholeFloat = regexp.MustCompile(`^(-?\d+)[.,]0+$`)

func plainID(cell string) string { return wholeFloat.ReplaceAllString(strings.TrimSpace(cell), "$1") }

func dropMissingGold(c *corpus.Corpus) (notes []string) {
	dropped := 0
	for _, esd := range c.ESDs {
		for j, step := range esd.Steps {
			if slices.Contains(table.MissingMarks(), step.Gold) {
				esd.Steps[j].Gold = ""
				dropped++
			}
		}
	}
	if dropped == 0 {
		return nil
	}
	return []string{fmt.Sprintf("did not score %s whose gold label is NA or NaN", note.Count(dropped, "step"))}
}

// noEventNotes point out ids that may have been meant the other way.
func noEventNotes(found map[string]int, clusters, noEvent []string, column string) (notes []string) {
	marks := append(table.MissingMarks(), "-1")
	if column == "event" { // as in a fit's own table
		marks = append(marks, "0")
	}
	for _, id := range marks {
		if slices.Contains(clusters, id) {
			notes = append(notes, fmt.Sprintf("took the id %s, of %s, for a cluster: if it means no event, say so with --no-event", id, note.Count(found[id], "step")))
		}
	}
	for _, id := range noEvent {
		if found[plainID(id)] == 0 {
			notes = append(notes, fmt.Sprintf("no step has the id %q that was given for no event", id))
		}
	}
	return notes
}
