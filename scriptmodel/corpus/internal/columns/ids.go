package columns

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/scriptmodel/toolkit/scriptmodel/corpus/internal/chat"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus/internal/grid"
)

// ids returns the free column that is most likely to hold ids, or Absent.
func (t *Table) ids() int { return append(t.best(esdRole(), anyColumn), Absent)[0] }

// HasCases reports whether the ids are named as in an event log.
func (p *Plan) HasCases() bool { return p.Is(p.ESD, cases) }

// MayHaveTrials is false for ids whose name says that each is one write-up.
func (p *Plan) MayHaveTrials() bool { return !p.Is(p.ESD, "esd esdid "+writeUps+cases) }

// NamesTrials reports whether a column's name says that it tells a person's write-ups apart.
func (p *Plan) NamesTrials(column int, group string) bool {
	key := p.Columns[column].key
	isCounted := func(suffix string) bool { return among(strings.TrimSuffix(key, suffix), trials) }
	return p.Is(column, trials) || slices.ContainsFunc(strings.Fields("id index n no nr num number"), isCounted) ||
		key == Key(group) && p.Is(column, scenarioRole().usual)
}

// Rival refuses ids that were found by a weak name, such as "user", and that
// scatter or merely number the rows, if another column of codes gathers them.
func (p *Plan) Rival() error {
	if !p.Is(p.ESD, people+" id") {
		return nil
	}
	ids, runs := p.Spread(p.ESD)
	if runs == ids && ids < len(p.Rows) {
		return nil
	}
	for _, column := range p.Free(p.holdsCodes) {
		values, together := p.Spread(column)
		if values > 1 && 2*values <= len(p.Rows) && p.cutsAcross(column) && (together == values || (values > ids || ids == len(p.Rows)) && p.isID(column)) {
			return p.At.Errorf("%w", esdRole().ambiguous(p.Quote(min(p.ESD, column), max(p.ESD, column))))
		}
	}
	return nil
}

// holdsCodes is true for a full column of ids such as 1001 or "T-17".
func (t *Table) holdsCodes(column int) bool {
	return !t.HoldsTimes(column) && !slices.ContainsFunc(t.Rows, func(r grid.Row) bool {
		cell := r.Cell(column)
		return !strings.ContainsAny(cell, "0123456789") || strings.ContainsAny(cell, ".,") || strings.Count(cell, " ") > 1
	})
}

// isID tells ids from counts and ratings: by their name, or by their equal length.
func (t *Table) isID(column int) bool {
	const shortest = 3
	length := len(t.Rows[0].Cell(column))
	return strings.HasSuffix(t.Columns[column].key, "id") ||
		length >= shortest && !slices.ContainsFunc(t.Rows, func(r grid.Row) bool { return len(r.Cell(column)) != length })
}

// Spread counts a column's values, and the runs of rows in which they come.
func (t *Table) Spread(column int) (values, runs int) {
	seen := map[string]bool{}
	for i, r := range t.Rows {
		if seen[r.Cell(column)] = true; i == 0 || r.Cell(column) != t.Rows[i-1].Cell(column) {
			runs++
		}
	}
	return len(seen), runs
}

// cutsAcross reports whether any value of a column goes with several ids.
func (p *Plan) cutsAcross(column int) bool {
	ids := map[string]string{}
	return slices.ContainsFunc(p.Rows, func(r grid.Row) bool {
		ids[r.Cell(column)] = cmp.Or(ids[r.Cell(column)], r.Cell(p.ESD))
		return ids[r.Cell(column)] != r.Cell(p.ESD)
	})
}

// Speaker takes the named column, or else one with a usual name that changes within a write-up.
func (p *Plan) Speaker(name string, writeUps [][]grid.Row, isLog bool) int {
	if name == "none" || name == "" && (isLog || p.HasCases()) {
		return Absent
	}
	if name != "" {
		return p.Named(name)
	}
	r := role{"speakers", "--speaker-column (Input.SpeakerColumn)", "speaker | role | from"}
	return p.one(p.best(r, func(i int) bool {
		return !p.HoldsTimes(i) && slices.ContainsFunc(writeUps, func(rows []grid.Row) bool {
			return slices.ContainsFunc(rows, func(r grid.Row) bool { return r.Cell(i) != rows[0].Cell(i) })
		})
	}), r)
}

func (t *Table) holdsChats(column int) bool {
	return len(t.Rows) > 0 && chat.IsChat(gjson.Parse(t.Rows[0].Cell(column)).Array()) && t.HoldsLists(column)
}
