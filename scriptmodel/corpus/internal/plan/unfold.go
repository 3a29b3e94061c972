package plan

import (
	"cmp"
	"html"
	"slices"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"
	"golang.org/x/text/unicode/norm"

	"github.com/scriptmodel/toolkit/scriptmodel/corpus/internal/chat"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus/internal/columns"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus/internal/decode"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus/internal/grid"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus/internal/lines"
)

// expand replaces each column of objects by a column for each of their keys, so that
// nested answers are found as any others are.
func (p *planner) expand() {
	t := *p.Table
	for _, c := range p.Table.Columns {
		if parts := p.parts(c); parts != nil {
			t.Columns, p.err = slices.Concat(t.Columns, parts.Columns), cmp.Or(p.err, parts.Err)
			p.take(c)
		}
	}
	if p.Table = &t; len(t.Columns) > grid.MaxColumns {
		p.err = grid.TooMany(t.At, "columns", grid.MaxColumns)
	}
}

// parts returns nil unless a column holds objects. It allows for the keys and
// buttons that jsPsych records in the same column, but not for steps.
func (p *planner) parts(c *grid.Column) *grid.Table {
	object := func(cell string) gjson.Result {
		if c.Key == "answertaskanswers" { // Mechanical Turk puts a list around its one object.
			cell = strings.TrimSuffix(strings.TrimPrefix(cell, "["), "]")
		}
		if !strings.HasPrefix(cell, "{") || cell == "{}" {
			return gjson.Result{}
		}
		return grid.Literal(cell)
	}
	objects, phrases := 0, 0
	for _, cell := range c.Cells[:min(len(c.Cells), sampled)] {
		if object(cell).IsObject() {
			objects++
		} else if strings.Contains(cell, " ") {
			phrases++
		}
	}
	if objects <= phrases || c.Key == "text" && objects == 1 || !byRow(c) || p.Table.Text != nil {
		return nil
	}
	// jsPsych calls the answers on every page Q0, Q1 and so on. A rating or a comment is no list of steps.
	parts, paged := &grid.Table{At: p.Table.At}, p.find("trial_type") != nil
	for row, cell := range c.Cells {
		if parts.Start(p.Table.Rows[row]); !paged || !object(cell).Get("Q0").Exists() || object(cell).Get("Q1").Type == gjson.String || objects == len(c.Cells) {
			parts.SetObject(c.Name, object(cell))
		}
	}
	return parts
}

// An unfolder lays out the steps of a table with a row per write-up as the rows of another.
type unfolder struct {
	*planner
	steps *grid.Table
	// row is the write-up's.
	row int
	// hasObjects is set once a step was an object, and hasSections once a list was
	// in parts, each of which may number its steps from 1.
	hasObjects, hasSections bool
}

func (p *planner) unfold(s source) {
	outer := p.Table
	u := &unfolder{planner: p, steps: &grid.Table{At: outer.At}}
	read, shape := u.cellReader(s.Columns[0]), "a write-up in each cell"
	if len(s.Columns) > 1 {
		read, shape = u.boxReader(s), "a write-up in each row"
	}
	for ; u.row < len(outer.Rows) && cmp.Or(p.err, u.steps.Err) == nil; u.row++ {
		u.steps.Open(outer.Rows[u.row])
		read(outer.Rows[u.row])
	}
	if p.err = cmp.Or(p.err, u.steps.Err); len(u.steps.Rows) == 0 {
		p.fail("there are no steps: the column %s is empty", quote(s.Columns[0]))
	}
	if p.err != nil {
		return
	}
	if p.want.Speaker != columns.None && len(s.Columns) == 1 && !u.hasObjects {
		lines.SplitSpeakers(u.steps)
	}
	// The write-ups' own columns go along, and keep what purpose they have.
	for i, c := range u.steps.Adopt(outer.Columns) {
		p.taken[c] = p.taken[outer.Columns[i]]
	}
	p.Table, p.Shape = u.steps, shape
	if u.hasSections {
		p.want.Position = cmp.Or(p.want.Position, columns.None)
	}
	if p.reserve(); u.hasObjects || s.key != "" {
		u.steps.Text = nil
	}
	name := s.name()
	path := strings.TrimPrefix(name+".", columns.JSONList+".")
	p.chooseText(s.key, path)
	if p.Text != nil && u.steps.Text == nil {
		if name = path + p.Text.Name; p.holdsLists(p.Text) {
			p.fail("the steps under %s are lists themselves: save a plain list of write-ups", quote(p.Text))
		}
	}
	if p.Flags = append(p.Flags, grid.Flag("layout", columns.Wide)); name != columns.JSONList {
		p.Flags = append(p.Flags, grid.Flag(forSteps.flag, name))
	}
}

func (u *unfolder) note(what string) { u.Notes.Add(u.Table.Rows[u.row], u.scenario.Own(u.row), what) }

// boxReader reads a step from each box of a row.
func (u *unfolder) boxReader(s source) func(grid.Place) {
	all := u.Table.Columns
	for i, c := range s.Columns[1:] {
		if c.Key == s.Columns[i].Key {
			u.fail("two columns are named %s: rename one", quote(c))
		}
	}
	for i := slices.Index(all, s.Columns[len(s.Columns)-1]) + 1; i < len(all) && all[i].Name == ""; i++ {
		if row := len(all[i].Cells) - 1; row >= 0 {
			u.err = u.Table.Rows[row].Errorf("%s is right of the last step column: give its column a name", grid.Quote(all[i].Cells[row]))
		}
	}
	isPadding := u.padding(s.Columns)
	u.Position = &grid.Column{Key: "position"}
	return func(at grid.Place) {
		end := len(s.Columns)
		for end > 0 && isPadding(s.Columns[end-1].Cell(u.row)) {
			end--
		}
		for i, c := range s.Columns {
			switch text := c.Cell(u.row); {
			case text == "" || text == "{}":
			case i >= end || columns.IsMissing(text):
				u.note("took " + grid.Quote(text) + " for a box without an answer")
			default:
				position := i + 1
				if s.Numbers != nil {
					position = s.Numbers[i]
				}
				u.steps.Add(at, text, grid.Step)
				u.steps.Set(u.Position, strconv.Itoa(position))
			}
		}
	}
}

// IsNoAnswer is true for what people write in a box that they do not need.
func IsNoAnswer(text string) bool {
	return len(text) <= len("none") && grid.Among(strings.ToLower(text), "na n/a #n/a nan null none -")
}

var (
	missingCode = grid.Pattern(`^(?:[-−]\d+|0|9+[789]|88+|77+|[xX]+)(?:\.0+)?$`)
	symbols     = grid.Pattern(`^(?:[\pP\p{Sm}\p{Sk}$∅]+|(?i:[<\[]pad[>\]]))$`)
)

// padding returns a test for what fills a row after its last step. A symbol does. Among
// words, a code such as 99 does if it ends a row twice over, or if no row ends empty.
func (p *planner) padding(boxes []*grid.Column) func(string) bool {
	doubled, full := map[string]bool{}, true
	for row := range p.Table.Rows {
		last := boxes[len(boxes)-1].Cell(row)
		doubled[last] = doubled[last] || last == boxes[len(boxes)-2].Cell(row)
		full = full && (last != "" || boxes[0].Cell(row) == "")
	}
	words := !p.holdsNumbers(boxes[0]) && len(p.content(boxes[0]).first) > 1
	return func(text string) bool {
		return text == "" || IsNoAnswer(text) || columns.IsMissing(text) || symbols().MatchString(text) ||
			words && (full || doubled[text]) && missingCode().MatchString(norm.NFKC.String(text))
	}
}

// cellReader reads a cell that holds a whole write-up.
func (u *unfolder) cellReader(c *grid.Column) func(grid.Place) {
	// Data sets often have a list of speakers or labels beside the list of steps.
	beside := grid.Where(u.Table.Columns, func(other *grid.Column) bool {
		return other != c && (u.reserved[other] || columns.Is(other, columns.Speakers+" speakers roles timestamps")) && u.holdsLists(other)
	})
	return func(at grid.Place) {
		cell, start := c.Cell(u.row), len(u.steps.Rows)
		switch list := grid.Literal(cell); {
		case columns.IsMissing(cell) && u.holdsWriteUps(c):
		case list.IsArray() && u.holdsChats(c):
			var reader chat.Reader
			for _, v := range list.Array() {
				reader.Add(u.steps, at, v)
			}
			u.steps.Ordered = u.steps.Ordered || slices.ContainsFunc(list.Array(), chat.IsReply) // People's chats may be saved newest first.
		case list.IsArray() && u.holdsLists(c):
			u.readList(at, list, columns.Find(u.Table.Columns, "recipeInstructions") != nil || strings.Contains(cell, `"HowToStep"`), 0)
		default:
			found := lines.Cell(lines.OnePerLine(cell), u.want.Section, u.content(c).most(u.content(c).prose))
			if found.Skipped {
				u.note("skipped a part of a cell outside its steps; to read every line, give --section none")
			}
			for _, step := range found.Steps {
				u.steps.Add(at, step.Text, map[bool]grid.Kind{true: grid.Paragraph}[found.IsParagraph()])
			}
		}
		for _, other := range beside {
			if values := grid.Literal(other.Cell(u.row)).Array(); len(values) == len(u.steps.Rows)-start && len(values) > 0 {
				inner := u.steps.Column(other.Name, cmp.Or(other.Label, strings.TrimSuffix(other.Name, "s")), other.Parent)
				inner.Cells = append(inner.Cells, make([]string, max(0, start-len(inner.Cells)))...)
				for _, v := range values {
					inner.Cells = append(inner.Cells, grid.Text(v))
				}
				u.take(other)
			}
		}
	}
}

// readList reads a list of strings, of objects, or of sections that hold them. The
// steps of a web page's recipe lose their markup and numbers, and its tips are no steps.
func (u *unfolder) readList(at grid.Place, list gjson.Result, fromWeb bool, depth int) {
	items := list.Array()
	for _, v := range items {
		section := decode.StepsIn(v)
		if v.Get("itemListElement").IsObject() { // A list of one may go without its brackets.
			section = v.Get("itemListElement")
		}
		switch hasText := v.IsObject() && v.Get("text").Str != "" && !decode.IsA(v, "HowToSection"); {
		case depth == grid.MaxDepth:
			u.err = grid.TooDeep(at)
		case fromWeb && decode.IsA(v, "HowToTip"):
		case v.IsArray() && fromWeb:
			u.readList(at, v, fromWeb, depth+1)
		case v.IsArray():
			u.err = cmp.Or(u.err, at.Errorf("a step is a list, but must be a string or an object"))
		case section.Exists() && !hasText:
			u.hasSections = true
			u.readList(at, section, fromWeb, depth+1)
		case fromWeb && (!v.IsObject() || hasText || decode.IsA(v, "HowToStep")):
			var texts []string
			for _, line := range lines.Cell(html.UnescapeString(cmp.Or(v.Str, v.Get("text").Str, v.Get("description").Str, v.Get("name").Str)), columns.None, false).Steps {
				texts = append(texts, line.Text)
			}
			if len(items) > 1 { // A step that is alone may hold all the steps.
				texts = []string{strings.Join(texts, " ")}
			}
			for _, text := range texts {
				if u.steps.Add(at, text, grid.Step); len(texts) == 1 && v.Get("position").Exists() {
					u.steps.Put("position", v.Get("position").String())
				}
			}
		case v.IsObject():
			u.hasObjects = true
			u.steps.Start(at)
			u.steps.SetObject("", v)
		default:
			u.steps.Add(at, grid.Text(v), grid.Step)
		}
	}
}
