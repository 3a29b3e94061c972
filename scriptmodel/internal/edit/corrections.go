package edit

import (
	"cmp"
	"fmt"
	"strconv"

	"github.com/scriptmodel/toolkit/internal/numeric"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/script"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/text"
)

// ReadCorrections makes an edit of the answers and the changed cells in a table of
// assignments, or in some of its rows. Edited tells whether s has had any edit.
func ReadCorrections(s *script.Script, edited bool, file corpus.Input) (Edit, error) {
	d := newDraft(s)
	rows, err := d.readRows(file)
	if err == nil {
		err = d.checkUnstamped(rows, edited)
	}
	if err != nil {
		return Edit{}, err
	}
	t, e := newCorrected(d, rows), Edit{Kind: Correct}
	var targets numeric.Numbering[target]
	said := map[int]any{}
	for _, r := range rows {
		step := Step{ESD: d.steps[r.step].ID, Position: d.steps[r.step].Position}
		var says any
		switch {
		case r.answer != "":
			step.Name, err = t.answer(r)
			says, e.Answers = text.Key(step.Name), append(e.Answers, step)
		case r.changed():
			var to target
			to, err = t.target(r)
			step.To = targets.Add(to)
			says, e.Steps = to, append(e.Steps, step)
		default:
			e.Unchanged = append(e.Unchanged, step)
			continue
		}
		if err != nil {
			return Edit{}, fmt.Errorf("%s: %w", r.place, err)
		} else if earlier, twice := said[r.step]; twice && earlier != says {
			return Edit{}, fmt.Errorf("%s: an earlier row gives this step another event", r.place)
		}
		said[r.step] = says
	}
	for _, to := range targets.Values {
		e.Events = append(e.Events, Event{Number: to.number, Name: cmp.Or(to.name, t.newNames[to.number]), New: to.name != "" || to.number > len(s.Events)})
	}
	if len(e.Steps) == 0 && len(e.Answers) > 0 {
		e.Kind, e.Unchanged = Answer, nil
	}
	return e, nil
}

// A target is an event of the script, or a new one by its name or else its number.
type target struct {
	number int
	name   string
}

// A corrected table may be from before the events were renumbered. Its own
// unchanged rows then tell what its numbers and names stood for.
type corrected struct {
	*draft
	numbering uint32
	steps     map[tableEvent][]int
	names     map[tableEvent]string
	numbers   map[tableName]int
	// written marks the numbers in its rows, and newNames has the names given to new ones.
	written  map[int]bool
	newNames map[int]string
	whole    bool
}

type (
	tableEvent struct {
		numbering uint32
		number    int
	}
	tableName struct {
		numbering uint32
		key       string
	}
)

func newCorrected(d *draft, rows []row) *corrected {
	t := &corrected{d, d.from.Numbering(), map[tableEvent][]int{}, map[tableEvent]string{}, map[tableName]int{}, map[int]bool{}, map[int]string{}, len(rows) >= len(d.steps)}
	for _, r := range rows {
		n, _ := wholeNumber(r.number)
		if t.written[n] = true; !r.changed() {
			e := tableEvent{r.was.Numbering, r.was.Event}
			t.steps[e], t.names[e], t.numbers[tableName{e.numbering, text.Key(r.name)}] = append(t.steps[e], r.step), r.name, e.number
		}
	}
	return t
}

// event returns the number that a row's event n has now. A new event's is above the script's.
func (t *corrected) event(r row, n int) (int, error) {
	then, count := tableEvent{r.was.Numbering, n}, len(t.from.Events)
	steps := t.steps[then]
	now := commonest(steps, t.label)
	switch stale := then.numbering != t.numbering; {
	case n == script.None, !stale && (n <= count+1 || t.written[n-1]):
		return n, nil
	case !stale:
		return 0, fmt.Errorf("there is no event %d, only 1 to %d: for a new event, write a new name or the next number", n, count)
	case t.named(t.names[then]) != script.None:
		return t.named(t.names[then]), nil
	case now != script.None && 3*len(only(steps, func(i int) bool { return t.labels[i] == now })) > 2*len(steps):
		return now, nil
	case steps == nil && t.whole && t.written[n-1]:
		return count + n, nil
	}
	return 0, fmt.Errorf("the table is from before an edit or of another fit, and does not show which event its %d has become: %s", n, useItsOwnTable)
}

// answer reads a number as that of an event, unless one is so named.
func (t *corrected) answer(r row) (string, error) {
	n, isNumber := wholeNumber(r.answer)
	if !isNumber || t.named(r.answer) != script.None {
		return r.answer, nil
	}
	e, err := t.event(r, n)
	if err != nil || e < 0 || e > len(t.from.Events) {
		return "", fmt.Errorf("the answer %s is no event of this fit: answer with a name, or with %q", r.answer, NoEvent)
	}
	return cmp.Or(t.events[e].name, NoEvent), nil
}

// target goes by whichever of a row's two cells was changed.
func (t *corrected) target(r row) (to target, err error) {
	number, name := r.newNumber, r.newName
	n, isNumber := wholeNumber(number)
	if _, err := strconv.ParseFloat(number, 64); err == nil && (n < 0 || !isNumber) {
		return to, fmt.Errorf("there is no event %s: write a whole number, or 0 for no event", number)
	} else if number != "" && !isNumber { // a name, typed in the other column
		if name != "" && !sameName(name, number) {
			return to, fmt.Errorf("the event is %q but the name is %q: change only one of them", number, name)
		}
		name = number
	}
	if isNumber {
		if to.number, err = t.event(r, n); err != nil || name == "" {
			return to, err
		}
	}
	byName, known := t.named(name), true
	if then, listed := t.numbers[tableName{r.was.Numbering, text.Key(name)}]; byName == script.None && listed {
		byName, err = t.event(r, then)
	} else if byName == script.None {
		known = sameName(name, NoEvent)
	}
	switch isNew := to.number > len(t.from.Events); {
	case isNew && !known:
		t.newNames[to.number] = name
		return to, nil
	case isNumber && (!known || to.number != byName):
		return to, fmt.Errorf("event %d is not named %q: change only one of the two cells", n, name)
	case !known:
		return target{name: name}, nil
	}
	return target{number: byName}, err
}
