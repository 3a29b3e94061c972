// Package plan works out what a table's columns mean. Usual names, and a shape with
// only one reading, make a plan. Any other table is refused, with the flags of the
// likeliest plans, each of which has been tried on it.
package plan

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/scriptmodel/toolkit/scriptmodel/corpus/internal/columns"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus/internal/grid"
)

// A Plan says how a table with a row per step makes write-ups. Any column may be nil.
type Plan struct {
	// Table is the decoder's or, if that has a row per write-up, one made of its steps.
	Table    *grid.Table
	WriteUps []WriteUp

	Text, Speaker, Position           *grid.Column
	Predicate, Participants, Sentence *grid.Column
	Seed, Gold, Mentions              *grid.Column
	// Times has each row's time, or is nil.
	Times []time.Time
	// Others are the columns without a purpose, and those that the user keeps.
	Others []*grid.Column
	// Merged is set if a value on a write-up's first row covers the empty cells below,
	// and Shuffled if the rows were out of order.
	Merged, Shuffled bool

	// Shape says what a row or a line is, and Flags would repeat the plan.
	Shape string
	Flags []string
	Notes grid.Notes
}

// A WriteUp is as its file has it: the id may be missing or used twice.
type WriteUp struct {
	ID, Scenario string
	At           grid.Place
	// Rows are its steps, in order.
	Rows []int
	// Err keeps its scenario from being loaded, and no other.
	Err error
}

// A planner hands out columns, each to one purpose at most. It keeps its first
// error, so that it can ask for all and then check once.
type planner struct {
	Plan
	want                columns.Want
	id, trial, scenario *grid.Column
	// taken columns have a purpose, and reserved ones were named by the user.
	taken, reserved map[*grid.Column]bool
	contents        map[*grid.Column]*content
	err             error
}

// Make leaves the table as it is.
func Make(t *grid.Table, want columns.Want) (*Plan, error) {
	p, err := attempt(t, want)
	if c, ok := errors.AsType[*choice](err); ok {
		if readings := c.readings(t, 0); len(readings) > 0 {
			err = fmt.Errorf("%w. These readings work:\n  %s", err, strings.Join(readings, "\n  "))
		} else {
			err = fmt.Errorf("%w, or rename the columns", err)
		}
	}
	if err != nil && t.Sheet != "" {
		err = fmt.Errorf("sheet %s: %w", grid.Quote(t.Sheet), err)
	}
	return p, err
}

func attempt(t *grid.Table, want columns.Want) (*Plan, error) {
	if len(t.Rows) == 0 {
		return nil, errors.New("there are no steps in it")
	}
	p := &planner{want: want, taken: map[*grid.Column]bool{}, contents: map[*grid.Column]*content{}}
	p.Plan = Plan{Table: t, Shape: t.Format, Flags: slices.Clone(t.Flags), Notes: slices.Clone(t.Notes)}
	for _, stage := range []func(){p.expand, p.chooseLayout, p.chooseLabels, p.gather, p.chooseSpeaker, p.arrange} {
		if stage(); p.err != nil {
			return nil, p.err
		}
	}
	p.Others = grid.Where(p.Table.Columns, func(c *grid.Column) bool {
		return c.Name != "" && c.Name != columns.JSONKey && (!p.taken[c] || p.isKept(c))
	})
	return &p.Plan, nil
}

// A choice is an error that the user mends by choosing among options.
type choice struct {
	question string
	options  []columns.Want
}

func (c *choice) Error() string { return c.question }

// readings returns the flags of the first options that make a plan, if need be with further choices.
func (c *choice) readings(t *grid.Table, depth int) (readings []string) {
	const mostTried, mostShown, deepest = 5, 3, 2
	for _, want := range c.options[:min(len(c.options), mostTried)] {
		p, err := attempt(t, want)
		if next, ok := errors.AsType[*choice](err); ok && depth < deepest {
			more := next.readings(t, depth+1)
			readings = append(readings, more[:min(len(more), max(1, mostShown/len(c.options)))]...)
		} else if err == nil && !slices.ContainsFunc(p.WriteUps, func(w WriteUp) bool { return w.Err != nil }) {
			readings = append(readings, strings.Join(p.Flags, " "))
		}
		if len(readings) >= mostShown {
			return readings[:mostShown]
		}
	}
	return readings
}

// A purpose is what a column may be for.
type purpose struct {
	// what names it in messages, and flag and field say how to name its column.
	what, flag, field string
	in                func(*columns.Want) *string
}

var (
	forIDs       = purpose{"write-ups' ids", "esd-column", "ESDColumn", func(w *columns.Want) *string { return &w.ESD }}
	forSteps     = purpose{"steps", "text-column", "TextColumn", func(w *columns.Want) *string { return &w.Text }}
	forPositions = purpose{"positions", "position-column", "PositionColumn", func(w *columns.Want) *string { return &w.Position }}
	forTimes     = purpose{"times", "time-column", "TimeColumn", func(w *columns.Want) *string { return &w.Time }}
	forSpeakers  = purpose{"speakers", "speaker-column", "SpeakerColumn", func(w *columns.Want) *string { return &w.Speaker }}
	forScenarios = purpose{"scenarios", "scenario-column", "ScenarioColumn", func(w *columns.Want) *string { return &w.Scenario }}
	forDateOrder = purpose{"", "date-order", "DateOrder", func(w *columns.Want) *string { return &w.DateOrder }}
)

// question returns the choice among values for a flag.
func (p *planner) question(at grid.Place, u purpose, why string, values ...string) error {
	c := &choice{question: fmt.Sprintf("%s: choose with --%s (Input.%s)", why, u.flag, u.field)}
	for _, value := range values {
		want := p.want
		*u.in(&want) = value
		c.options = append(c.options, want)
	}
	return at.Errorf("%w", c)
}

func (p *planner) ask(u purpose, why string, values ...string) {
	p.err = cmp.Or(p.err, p.question(p.Table.At, u, why, values...))
}

func (p *planner) fail(format string, args ...any) {
	p.err = cmp.Or(p.err, p.Table.At.Errorf(format, args...))
}

// addFlag records the columns that a flag would name.
func (p *planner) addFlag(flag string, used ...*grid.Column) {
	used = grid.Where(used, func(c *grid.Column) bool {
		return c != nil && c.Name != "" && c.Name != columns.JSONKey && c.Name != columns.JSONList
	})
	if len(used) > 0 {
		p.Flags = append(p.Flags, grid.Flag(flag, strings.Join(grid.Names(used), ",")))
	}
}

func quote(all ...*grid.Column) string {
	return grid.QuoteAll(slices.DeleteFunc(grid.Names(all), func(name string) bool { return name == "" }))
}

// reserve keeps the columns that the user named from being taken by their usual names.
func (p *planner) reserve() {
	w := p.want
	p.reserved = map[*grid.Column]bool{}
	for _, name := range slices.Concat(strings.Split(w.ESD, ","), []string{w.ESD, w.Position, w.Time, w.Speaker, w.Scenario, w.Seed, w.Gold, w.Mentions}) {
		for _, c := range columns.Find(p.Table.Columns, name) {
			p.reserved[c] = true
		}
	}
}

func (p *planner) isKept(c *grid.Column) bool {
	return slices.ContainsFunc(p.want.Keep, func(name string) bool { return name != "" && (c.Key == grid.Key(name) || c.LabelKey == grid.Key(name)) })
}

// free returns the columns that have a name and no purpose yet, and that pass the tests.
func (p *planner) free(tests ...func(*grid.Column) bool) []*grid.Column {
	return grid.Where(p.Table.Columns, func(c *grid.Column) bool {
		return c.Name != "" && !p.taken[c] && !p.reserved[c] && !slices.ContainsFunc(tests, func(test func(*grid.Column) bool) bool { return !test(c) })
	})
}

func first(all []*grid.Column) *grid.Column { return cmp.Or(all...) }

func byRow(c *grid.Column) bool { return c.Owners == nil }

func (p *planner) notKept(c *grid.Column) bool { return !p.isKept(c) }

func (p *planner) take(c *grid.Column) *grid.Column {
	p.taken[c] = true
	return c
}

// find returns the columns without a purpose that have a name. A step's own key comes first.
func (p *planner) find(name string) []*grid.Column {
	found := columns.Find(grid.Where(p.Table.Columns, func(c *grid.Column) bool { return !p.taken[c] }), name)
	if own := grid.Where(found, byRow); len(own) > 0 {
		return own
	}
	return found
}

// named takes the column that the user named, if they named one.
func (p *planner) named(name string) *grid.Column {
	switch found := p.find(name); {
	case len(found) == 1:
		return p.take(found[0])
	case name == "" || name == columns.None:
	case len(found) > 1:
		p.fail("%d columns are named %s: rename all but one", len(found), grid.Quote(name))
	case columns.Find(p.Table.Columns, name) != nil:
		p.fail("the column %s is named for two purposes", grid.Quote(name))
	default:
		p.fail("there is no column %s, only %s", grid.Quote(name), quote(p.Table.Columns...))
	}
	return nil
}

// choose takes the column that the user named for a purpose, or else the only one
// that was found. Copies of one column are no choice to make.
func (p *planner) choose(u purpose, found []*grid.Column) *grid.Column {
	if name := *u.in(&p.want); name != "" {
		c := p.named(name)
		if c == nil && p.err == nil {
			p.Flags = append(p.Flags, grid.Flag(u.flag, name))
		}
		return c
	}
	return p.only(u, found)
}

func (p *planner) only(u purpose, found []*grid.Column) *grid.Column {
	if !areCopies(found) {
		p.ask(u, fmt.Sprintf("the %s could be in any of the columns %s", u.what, quote(found...)), grid.Names(found)...)
	}
	return p.take(first(found))
}

func areCopies(all []*grid.Column) bool {
	return !slices.ContainsFunc(all, func(c *grid.Column) bool { return c != all[0] && !slices.Equal(c.Cells, all[0].Cells) })
}

// chooseLabels takes the columns that say more about each step.
func (p *planner) chooseLabels() {
	p.Seed, p.Gold, p.Mentions = p.named(p.want.Seed), p.named(p.want.Gold), p.named(p.want.Mentions)
	for _, c := range []*grid.Column{p.Seed, p.Gold, p.Mentions} {
		if c != nil && !byRow(c) {
			p.fail("the column %s has a value for each write-up, but labels need a table with a row per step", quote(c))
		}
	}
	if p.Predicate = p.take(first(columns.Best(p.free(byRow), "predicate", nil))); p.Predicate != nil {
		p.Participants = p.take(first(columns.Best(p.free(byRow), "participants", nil)))
		p.Sentence = p.take(first(columns.Best(p.free(byRow), "sentence", p.holdsNumbers)))
	}
	p.addFlag("seed-column", p.Seed)
	p.addFlag("gold-column", p.Gold)
	p.addFlag("gold-mentions-column", p.Mentions)
}
