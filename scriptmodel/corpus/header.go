package corpus

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// A header says what a table's columns are for.
type header struct {
	row
	// height counts the rows above the data, but for empty ones.
	height int

	esd, scenario int
	// With a row per step:
	text, position, predicate, participants, seed, gold, mentions int
	// With a row per ESD:
	steps []int
	// guessed is set if nothing in the step columns' names says "step".
	guessed bool
}

// evidence counts what speaks for a row being the header, and not a title.
func (h header) evidence() int {
	n := 0
	if h.text != absent || h.predicate != absent || len(h.steps) > 0 {
		n += 2
	}
	if h.esd != absent {
		n++
	}
	if len(h.steps) > 0 && !h.guessed {
		n++
	}
	return n
}

// certain is the evidence of a header that no data row would have by chance.
const certain = 3

// findHeader picks the header from a table's top rows. With an error it still
// returns the likeliest one.
func (in Input) findHeader(top []row, oneOfMany bool) (header, error) {
	if len(top) == 0 {
		return header{text: absent, predicate: absent, esd: absent}, errors.New("the table is empty")
	}
	// A title has fewer cells than the header, and data may look like names.
	widths := make([]int, len(top))
	for i, r := range top {
		widths[i] = len(r.filled())
	}
	enough := min(3, slices.Max(widths))
	likely := slices.IndexFunc(widths, func(n int) bool { return n >= enough })
	best, err := in.parseHeader(top[likely], true)
	best.height = likely + 1
	for i, r := range top {
		h, e := in.parseHeader(r, false)
		sure := h.evidence() >= certain
		if sure && (i < likely || best.evidence() < certain) || i < likely && h.evidence() > best.evidence() {
			best, err, likely = h, e, i
			best.height = i + 1
		}
	}
	if err == nil {
		err = best.check(top[best.height:], oneOfMany)
	}
	if err != nil {
		return best, fmt.Errorf("%s: %w", best.at, err)
	}
	best.height += best.subheadings(top[best.height:])
	return best, nil
}

// parseHeader takes r for the header. Only if guess is set may any numbered
// columns, such as Q1 and Q2, be the steps.
func (in Input) parseHeader(r row, guess bool) (header, error) {
	s := newColumnSet(r.cells)
	h := header{row: r, text: absent, predicate: absent, participants: absent}
	h.seed, h.gold, h.mentions = s.named(in.SeedColumn), s.named(in.GoldColumn), s.named(in.GoldMentionsColumn)
	h.esd, h.scenario, h.position = s.named(in.ESDColumn), s.named(in.ScenarioColumn), s.named(in.PositionColumn)
	if in.Layout != Long {
		h.steps = s.numberedSteps(in.TextColumn)
	}
	if in.Layout != Wide && (in.TextColumn == "" || len(h.steps) == 0) {
		h.text = s.usual(s.named(in.TextColumn), textRole())
		if h.predicate = s.usual(absent, role{"predicates", "a rename", "predicate"}); h.predicate != absent {
			h.participants = s.usual(absent, role{"participants", "a rename", "participants"})
		}
	}
	h.esd, h.scenario = s.usual(h.esd, esdRole()), s.usual(h.scenario, scenarioRole())
	switch long := h.text != absent || h.predicate != absent; {
	case long && len(h.steps) > 0:
		s.fail("the steps could be in the column %s or in the columns %s: choose with --layout long or wide (Input.Layout)",
			quote(r.cell(max(h.text, h.predicate))), quoteAll(s.namesOf(h.steps)))
	case long:
		h.position = s.usual(h.position, positionRole())
	case len(h.steps) == 0 && guess && in.Layout != Long && in.TextColumn == "":
		h.steps, h.guessed = s.guessSteps(in.Layout == Wide), true
	}
	return h, s.err
}

// check reports a column that is needed and missing.
func (h header) check(data []row, oneOfMany bool) error {
	missing := func(r role, usual string) error {
		return fmt.Errorf("no column of %s among %s: the header needs one called %s, or name it with %s",
			r.what, quoteAll(h.filled()), usual, r.option)
	}
	switch {
	case h.guessed && len(h.steps) > 0 && len(data) > 0 && allWholeNumbers(data, h.steps[0]):
		return missing(textRole(), `"text" (the numbered columns hold numbers)`)
	case len(h.steps) > 0:
		return nil
	case h.text == absent && h.predicate == absent:
		return missing(textRole(), `"text" (or "step 1", "step 2" and so on for a row per ESD)`)
	case nameKey(h.cell(h.text)) == "step" && len(data) > 0 && allWholeNumbers(data, h.text):
		return missing(textRole(), `"text" ("step" holds numbers; transpose a table with a column per ESD)`)
	case h.esd == absent && !oneOfMany:
		return missing(esdRole(), `"esd"`)
	}
	return nil
}

func allWholeNumbers(rows []row, column int) bool {
	return !slices.ContainsFunc(rows, func(r row) bool {
		_, ok := wholeNumber(r.cell(column))
		return !ok
	})
}

// subheadings counts the rows that survey tools put below the header: the
// questions' wording, which spells out the id column's name, and import ids.
func (h header) subheadings(data []row) int {
	n := 0
	for i, r := range data[:min(2, len(data))] {
		if _, isStep := wholeNumber(r.cell(h.position)); isStep {
			break
		}
		if strings.HasPrefix(r.cell(0), `{"ImportId"`) ||
			h.esd != absent && nameKey(r.cell(h.esd)) == nameKey(h.cell(h.esd)) {
			n = i + 1
		}
	}
	return n
}
