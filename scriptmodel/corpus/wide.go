package corpus

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/tidwall/gjson"

	"github.com/scriptmodel/toolkit/scriptmodel/corpus/internal/chat"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus/internal/columns"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus/internal/grid"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus/internal/limit"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus/internal/lines"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus/internal/message"
)

// A wideReader reads a table with a row per ESD. It lays the steps out as the
// rows of a second table, which has more columns than text if they are objects.
type wideReader struct {
	*part
	plan  *columns.Plan
	steps grid.Records
	// text is the name of the second table's column for steps that are strings.
	text string
	// hasObjects is set once a step was an object, and hasSections once a list
	// was in parts, each of which may number its steps from 1.
	hasObjects, hasSections bool
}

func (in Input) readWide(p *part, plan *columns.Plan) error {
	want := in.want(p)
	if plan.Steps != nil || plan.IsCalled(plan.Text, want.Text) {
		want.Text = ""
	}
	w := &wideReader{part: p, plan: plan, text: cmp.Or(want.Text, "text")}
	drafts, err := w.gather()
	if err != nil {
		return err
	}
	if len(w.steps.Rows) == 0 {
		p.drafts = drafts // Each has its fault.
		return nil
	}
	if !w.hasObjects {
		if err := in.refuseLabels("a table with a row per ESD"); err != nil {
			return err
		}
		want.Position, want.Time = "", ""
	}
	w.describe()
	steps, err := columns.New(message.Place{}, w.steps.Names, w.steps.Rows).PlanSteps(want)
	if err != nil {
		return fmt.Errorf("inside %s: %w", plan.Quote(max(plan.Text, 0)), err)
	}
	if steps.Text != columns.Absent && w.hasObjects && steps.HoldsLists(steps.Text) {
		return fmt.Errorf("the steps under %s are lists themselves: save a plain list of write-ups", steps.Quote(steps.Text))
	}
	if w.hasSections {
		steps.Position = columns.Absent
	}
	if w.hasObjects {
		p.say("steps from their key", steps.Table, steps.Text)
	}
	p.esdColumns = carry(plan.Table)
	return in.readSteps(p, steps, drafts, want)
}

func (w *wideReader) gather() ([]*draft, error) {
	var drafts []*draft
	isPadding := w.padding()
	for i, r := range w.plan.Rows {
		d := &draft{id: r.Cell(w.plan.ESD), scenario: r.Cell(w.plan.Scenario), row: r}
		if w.plan.Trial != columns.Absent {
			d.id += "/" + r.Cell(w.plan.Trial)
		}
		start := len(w.steps.Rows)
		w.scenario = d.scenario
		var err error
		if w.plan.Whole {
			err = w.readCell(d)
		} else {
			err = w.readBoxes(r, isPadding)
		}
		if err != nil {
			return nil, err
		}
		if d.rows = w.steps.Rows[start:]; len(d.rows) == 0 && d.err == nil {
			w.note(r.At, "skipped a row without steps")
			continue
		}
		switch {
		case d.id != "":
		case w.plan.ESD != columns.Absent && !w.plan.Whole:
			d.err = r.At.Errorf("the ESD has no id in the column %s", w.plan.Quote(w.plan.ESD))
		case w.plan.Whole && len(w.plan.Rows) > 1:
			d.id = strconv.Itoa(i + 1)
		}
		drafts = append(drafts, d)
	}
	// The rows have moved as they grew, and their table may yet add cells to them.
	rest := w.steps.Rows
	for _, d := range drafts {
		d.rows, rest = rest[:len(d.rows)], rest[len(d.rows):]
	}
	if w.scenario = ""; len(drafts) == 0 {
		return nil, fmt.Errorf("there are no steps: the column %s is empty", w.plan.Quote(append(w.plan.Steps, w.plan.Text)[0]))
	}
	return drafts, nil
}

func (w *wideReader) addStep(at message.Place, text string) error {
	if len(w.steps.Rows) == limit.Steps {
		return limit.TooMany(at, "steps", limit.Steps)
	}
	if err := w.steps.Start(at); err != nil {
		return err
	}
	return w.steps.Set(w.text, text)
}

// readBoxes reads a step from each of the row's step columns.
func (w *wideReader) readBoxes(r grid.Row, isPadding func(string) bool) error {
	boxes := w.plan.Steps
	for column := slices.Max(boxes) + 1; column < len(r.Cells) && (column >= len(w.plan.Columns) || w.plan.Columns[column].Name == ""); column++ {
		if r.Cell(column) != "" {
			return r.At.Errorf("%s is right of the last step column: give its column a name", quote(r.Cell(column)))
		}
	}
	end := len(boxes)
	for end > 0 && (r.Cell(boxes[end-1]) == "" || isPadding(r.Cell(boxes[end-1]))) {
		end--
	}
	for i, column := range boxes {
		switch text := r.Cell(column); {
		case text == "" || text == "{}":
		case i >= end || columns.IsMissing(text):
			w.note(r.At, "took "+quote(text)+" for a box without an answer")
		default:
			if err := w.addStep(r.At, text); err != nil {
				return err
			}
			if err := w.steps.Set(columns.BoxColumn, strconv.Itoa(w.plan.Positions[i])); err != nil {
				return err
			}
		}
	}
	return nil
}

func isNoAnswer(text string) bool {
	return len(text) <= len("none") && slices.Contains([]string{"na", "n/a", "#n/a", "nan", "null", "none", "-"}, strings.ToLower(text))
}

// padding returns a test for what fills a row after its last step. Among words, a
// code such as 99 does that if it ends a row twice over, or if no row ends empty.
func (w *wideReader) padding() func(string) bool {
	boxes := w.plan.Steps
	if len(boxes) < 2 || w.plan.HoldsNumbers(boxes[0]) {
		return func(text string) bool { return isNoAnswer(text) || columns.IsMissing(text) }
	}
	doubled, full := map[string]bool{}, true
	for _, r := range w.plan.Rows {
		last := r.Cell(boxes[len(boxes)-1])
		doubled[last] = doubled[last] || last == r.Cell(boxes[len(boxes)-2])
		full = full && (last != "" || r.Cell(boxes[0]) == "")
	}
	return func(text string) bool {
		return isNoAnswer(text) || columns.IsMissing(text) || text == "." || (full || doubled[text]) && missingCode().MatchString(text)
	}
}

var missingCode = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^(?:-\d+|0|9+[789]|88+|77+|[-–.?_]+)(?:\.0+)?$`) })

// readCell reads a cell that holds a whole write-up.
func (w *wideReader) readCell(d *draft) error {
	cell := d.row.Cell(w.plan.Text)
	if cell == "" || columns.IsMissing(cell) && len(w.plan.Rows) > 1 && w.plan.HoldsWriteUps(w.plan.Text) {
		return nil
	}
	if list := grid.Literal(cell); list.Kind == grid.List && w.plan.HoldsLists(w.plan.Text) {
		return w.readList(d, list)
	}
	found := lines.Cell(lines.Unjoin(cell), w.plan.HoldsParagraphs(w.plan.Text))
	d.paragraph = found.IsParagraph()
	for _, step := range found.Steps {
		if err := w.addStep(d.row.At, step.Text); err != nil {
			return err
		}
	}
	return nil
}

// readList reads a list of strings, of objects, or of sections that hold them.
func (w *wideReader) readList(d *draft, list grid.Value) error {
	if messages := gjson.Parse(list.Text).Array(); chat.IsChat(messages) {
		return w.readChat(d, messages)
	}
	for _, item := range plainSteps(list.Items, w.fromWeb) {
		at := d.row.At.Down(int(item.Line) - 1)
		var err error
		switch section := stepsIn(item); {
		case item.Kind == grid.List:
			d.err = at.Errorf("a step is a list, but must be a string or an object")
		case item.Kind != grid.Object:
			err = w.addStep(at, item.Text)
		case section.Kind == grid.List && field(item, "text").Text == "":
			w.hasSections = true
			err = w.readList(d, section)
		default:
			w.hasObjects = true
			err = w.steps.Add(at, item)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (w *wideReader) describe() {
	plan := w.plan
	w.say("a write-up in each cell of", plan.Table, plan.Text)
	w.say("a write-up in each row of", plan.Table, plan.Steps...)
	w.say("ids from", plan.Table, plan.ESD, plan.Trial)
	w.say("scenarios by", plan.Table, plan.Scenario)
	if plan.Guessed && plan.Steps != nil {
		w.note(plan.At, "took each row for an ESD, with its steps in the columns "+plan.Quote(plan.Steps...))
	}
	left := plan.Free(func(i int) bool {
		return strings.Contains(nameKey(plan.Columns[i].Name), "step") && !plan.HoldsNumbers(i)
	})
	if len(left) > 0 && plan.Steps != nil {
		w.note(plan.At, "did not read "+plan.Quote(left...)+": number a column like the others if it holds steps")
	}
}

const activityColumn = "(tool call)"

func (w *wideReader) readChat(d *draft, messages []gjson.Result) error {
	var reader chat.Reader
	for _, message := range messages {
		for _, turn := range reader.Turns(message) {
			if chat.IsPrompt(turn.Speaker) && message.Get("role").Exists() {
				continue
			}
			err := cmp.Or(w.addStep(d.row.At, turn.Text), w.steps.Set("speaker", turn.Speaker))
			if turn.Activity {
				err = cmp.Or(err, w.steps.Set(activityColumn, "yes"))
			}
			if err != nil {
				return err
			}
		}
	}
	return nil
}
