package edit

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"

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
// with the script, which has had the earlier edits. An unchanged row confirms its
// step, unless the table is whole.
func ReadCorrections(s *script.Script, earlier []Edit, file corpus.Input) (Edit, error) {
	d := newDraft(s)
	rows, err := d.readRows(file, earlier)
	if err != nil {
		return Edit{}, err
	}
	all, err := d.corrections(rows)
	if err != nil {
		return Edit{}, err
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

func (d *draft) corrections(rows []row) (all []correction, err error) {
	seen := map[int]target{}
	names := map[int]string{} // of new events that have a number too
	for _, r := range rows {
		to, err := d.target(d.labels[r.at.Index], r.number, r.name)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", r.place, err)
		}
		if earlier, twice := seen[r.at.Index]; !twice {
			all, seen[r.at.Index] = append(all, correction{r.at, to}), to
		} else if earlier != to {
			return nil, fmt.Errorf("%s: an earlier row gives this step another event", r.place)
		}
		names[to.number] = cmp.Or(names[to.number], to.name)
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
