package edit

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/scriptmodel/toolkit/scriptmodel/corpus"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/script"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/text"
)

// Whoever changes more rows of a whole table than this, or a larger share, has
// read all of it, and the rows that they left must not follow. Of a longer list
// than this, they may have read only as far as their last change.
const manyRows, manyShare = 50, 0.15

// A correction is a row of a corrected table.
type correction struct {
	at text.At
	to target
}

// A target is an event of the script, or a new one by its name or else its number.
type target struct {
	number int
	name   string
}

// ReadCorrections compares a corrected table of assignments, or some of its rows,
// with the script. An unchanged row confirms its step, unless the table is whole.
func ReadCorrections(s *script.Script, file corpus.Input) (Edit, error) {
	rows, err := file.Columns("esd", "position", "text?", "event?", "name?")
	if err != nil {
		return Edit{}, err
	}
	all, err := newDraft(s).readRows(rows)
	if err != nil {
		return Edit{}, err
	}
	if len(all) == 0 {
		return Edit{}, fmt.Errorf("%s: there are no rows below the header", file.Paths[0])
	}
	unchanged := func(c correction) bool { return c.to == target{number: s.Assigned[c.at.Index]} }
	changed := slices.DeleteFunc(slices.Clone(all), unchanged)
	if err := checkNumbering(s, changed); err != nil {
		return Edit{}, fmt.Errorf("%s: %w", file.Paths[0], err)
	}
	e := Edit{Kind: Correct}
	if len(all) == len(s.Assigned) {
		if len(changed) > manyRows || float64(len(changed)) > manyShare*float64(len(all)) {
			e.Kind = Move
		}
		all = changed
	} else if len(all) > manyRows {
		for len(all) > 0 && unchanged(all[len(all)-1]) {
			all = all[:len(all)-1]
		}
	}
	var targets []target
	for _, c := range all {
		to := slices.IndexFunc(targets, func(t target) bool { return t.number == c.to.number && sameName(t.name, c.to.name) })
		if to < 0 {
			to, targets = len(targets), append(targets, c.to)
			e.Events = append(e.Events, Event{Number: c.to.number, Name: c.to.name, New: c.to.name != "" || c.to.number > len(s.Events)})
		}
		e.Steps = append(e.Steps, Step{c.at.ID, c.at.Position, c.at.Step.Text, to})
	}
	return e, nil
}

func (d *draft) readRows(rows []corpus.Row) (all []correction, err error) {
	find, seen := d.stepFinder(), map[int]target{}
	names := map[int]string{} // of new events that have a number too
	var unlike []error
	for _, row := range rows {
		esd, position, typed, number, name := row.Cells[0], row.Cells[1], row.Cells[2], strings.TrimSpace(row.Cells[3]), strings.TrimSpace(row.Cells[4])
		if strings.TrimSpace(strings.Join(row.Cells, "")) == "" {
			continue
		}
		at, ok := find(esd, position)
		if !ok {
			return nil, fmt.Errorf("%s: the fit has no write-up %q with a step at position %q", row.Place, esd, position)
		}
		if typed != "" && text.Key(typed) != text.Key(at.Step.Text) {
			unlike = append(unlike, fmt.Errorf("%s: the fit has %q there, not %q: is the table of another fit?", row.Place, at.Step.Text, typed))
		}
		to, err := d.target(d.labels[at.Index], number, name)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", row.Place, err)
		}
		if earlier, twice := seen[at.Index]; !twice {
			all, seen[at.Index] = append(all, correction{at, to}), to
		} else if earlier != to {
			return nil, fmt.Errorf("%s: an earlier row gives this step another event", row.Place)
		}
		names[to.number] = cmp.Or(names[to.number], to.name)
	}
	// A few texts may differ, since people mend spelling as they read.
	if 2*len(unlike) > len(all) {
		return nil, unlike[0]
	}
	for k, c := range all {
		if c.to.number >= len(d.events) {
			if name := cmp.Or(c.to.name, names[c.to.number]); name != "" {
				all[k].to = target{name: name}
			}
		}
	}
	return all, nil
}

// stepFinder also knows an id that a spreadsheet has made a number of, as 7 of 007.
func (d *draft) stepFinder() func(esd, position string) (text.At, bool) {
	steps, ids := map[Step]text.At{}, map[int][]string{}
	for at := range d.text.All() {
		steps[Step{ESD: at.ID, Position: at.Position}] = at
		if n, ok := wholeNumber(at.ID); ok && at.Place == 0 {
			ids[n] = append(ids[n], at.ID)
		}
	}
	return func(esd, position string) (text.At, bool) {
		if n, ok := wholeNumber(esd); ok && len(ids[n]) == 1 {
			esd = ids[n][0]
		}
		n, isNumber := wholeNumber(position)
		at, ok := steps[Step{ESD: esd, Position: n}]
		return at, ok && isNumber
	}
}

// wholeNumber also reads 3.0, as pandas writes a column with a gap.
func wholeNumber(cell string) (int, bool) {
	x, err := strconv.ParseFloat(strings.TrimSpace(cell), 64)
	return int(x), err == nil && x == math.Trunc(x) && math.Abs(x) < 1<<53
}

// target goes by whichever of a row's two cells no longer says the step's own event.
func (d *draft) target(own int, number, name string) (target, error) {
	n, isNumber := wholeNumber(number)
	if name != "" && sameName(name, d.events[own].name) && number != "" {
		name = ""
	}
	_, notNumeric := strconv.ParseFloat(number, 64)
	switch {
	case number == "" && name == "":
		return target{}, errors.New("the row has neither an event nor a name: for no event, write 0 in the column event")
	case notNumeric == nil && (n < 0 || !isNumber):
		return target{}, fmt.Errorf("there is no event %s: write a whole number, or 0 for no event", number)
	case number != "" && !isNumber: // a name, typed in the other column
		if name != "" && !sameName(name, number) {
			return target{}, fmt.Errorf("the event is %q but the name is %q: change only one of them", number, name)
		}
		name = number
	}
	byName := d.named(name)
	switch {
	case name == "":
		return target{number: n}, nil
	case isNumber && n != own && n < len(d.events) && (n == script.None || n != byName), isNumber && n >= len(d.events) && byName != script.None:
		return target{}, fmt.Errorf("event %d is not named %q: change only one of the two cells, in a table of this very fit", n, name)
	case byName != script.None:
		return target{number: byName}, nil
	case isNumber && n >= len(d.events):
		return target{n, name}, nil
	}
	return target{name: name}, nil
}

// checkNumbering refuses what is more likely a slip than a correction: a new
// number that is not the next, or a table from before the events were renumbered,
// in which an event moves whole to one that moves whole too.
func checkNumbering(s *script.Script, changed []correction) error {
	const fewestSteps = 3
	moves, added := map[[2]int]int{}, map[int]bool{len(s.Events): true}
	for _, c := range changed {
		if c.to.name == "" {
			moves[[2]int{s.Assigned[c.at.Index], c.to.number}]++
			added[c.to.number] = true
		}
	}
	whole := map[int]int{}
	for move, n := range moves {
		if from := move[0]; from != script.None && n >= fewestSteps && n == s.Events[from-1].Steps {
			whole[from] = move[1]
		}
	}
	for _, c := range changed {
		from := s.Assigned[c.at.Index]
		if n := c.to.number; n > len(s.Events) && !added[n-1] {
			return fmt.Errorf("there is no event %d, only 1 to %d: for a new event, write a new name or the next number", n, len(s.Events))
		} else if whole[whole[from]] != script.None {
			return fmt.Errorf("it calls all of event %d event %d, and all of that event %d: is the table from before another edit?", from, whole[from], whole[whole[from]])
		}
	}
	return nil
}
