package corpus

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/scriptmodel/toolkit/internal/disk"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus/internal/dates"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus/internal/grid"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus/internal/plan"
)

// A part is the plan for one file, or for one scenario's share of it.
type part struct {
	path string
	// oneOfMany is set when the file may be one write-up among several files.
	oneOfMany bool
	plan.Plan
	// esds are made of the plan's WriteUps, in their order.
	esds []ESD
	// speakers makes one of "User" and "user".
	speakers spellings
}

// fail names the file, and in a workbook the sheet.
func (p *part) fail(err error) error {
	if p.Table.Sheet != "" {
		err = fmt.Errorf("sheet %s: %w", grid.Quote(p.Table.Sheet), err)
	}
	return fmt.Errorf("%s: %w", p.path, err)
}

func (p *part) numSteps() (n int) {
	for _, w := range p.WriteUps {
		n += len(w.Rows)
	}
	return n
}

// apply makes the write-ups. Their steps lie in one array, since a large corpus
// is most of what a fit holds in memory.
func (p *part) apply(seeds seedSet) error {
	// In shuffled rows the order of write-ups is chance too, and a fit depends on it.
	if p.Shuffled && p.Table.Starts == nil && !slices.ContainsFunc(p.WriteUps, func(w plan.WriteUp) bool { return w.ID == "" }) {
		sortByName(p.WriteUps, func(w plan.WriteUp) string { return w.ID })
	}
	steps := make([]Step, p.numSteps())
	p.esds, p.speakers = make([]ESD, len(p.WriteUps)), spellings{}
	for i, w := range p.WriteUps {
		if w.Err != nil {
			return p.fail(w.Err)
		}
		if len(w.Rows) > MaxStepsPerESD {
			return p.fail(p.Table.Rows[w.Rows[MaxStepsPerESD]].Errorf("the write-up that starts at %s has more steps than the limit of %d", w.At, MaxStepsPerESD))
		}
		esd := &p.esds[i]
		*esd, steps = ESD{ID: w.ID, Steps: steps[:len(w.Rows):len(w.Rows)], Paragraph: p.Table.Kind(w.Rows[0]) == grid.Paragraph}, steps[len(w.Rows):]
		for j, row := range w.Rows {
			step := &esd.Steps[j]
			if err := cmp.Or(p.readStep(step, row, esd.Paragraph), seeds.add(step.Text, step.Seed)); err != nil {
				return p.fail(p.Table.Rows[row].Errorf("%w", err))
			}
		}
		p.keepPositions(esd, w.Rows)
	}
	return nil
}

func (p *part) readStep(step *Step, row int, paragraph bool) (err error) {
	step.Text, step.Speaker, step.Activity = p.Text.Cell(row), p.speakers.spell(p.Speaker.Cell(row)), p.Table.Kind(row) == grid.Activity
	if step.Seed, step.Gold = p.Seed.Cell(row), p.Gold.Cell(row); strings.EqualFold(step.Gold, "no event") {
		step.Gold, step.GoldNoEvent = "", true
	}
	if p.Times != nil && dates.HasDate(p.Times[row]) {
		step.Time = p.Times[row]
	}
	if predicate, participants := p.Predicate.Cell(row), p.Participants.Cell(row); predicate != "" || participants != "" {
		step.segment(splitList(predicate), splitList(participants))
	}
	if number, _ := plan.WholeNumber(p.Sentence.Cell(row)); number > 0 {
		step.Sentence = number
	}
	isTalk := p.Speaker != nil || p.Table.Speaker != nil
	switch {
	case isTalk && len(step.Text) > grid.MaxStepBytes: // A pasted file or a long answer is no reason to refuse a chat.
		step.Text = strings.TrimSpace(strings.ToValidUTF8(step.Text[:grid.MaxStepBytes], ""))
		p.Notes.Add(p.Table.Rows[row], "", fmt.Sprintf("kept the first %d bytes of a longer message", grid.MaxStepBytes))
	case !isTalk && strings.HasPrefix(step.Text, "{") && len(grid.Literal(step.Text).Map()) > 0:
		return fmt.Errorf("the step %s is a JSON object, among steps that are text", grid.Quote(step.Text))
	case !isTalk && plan.IsNoAnswer(step.Text):
		p.Notes.Add(p.Table.Rows[row], "", "kept a step such as NA, none or - as text; delete it if it stands for no answer")
	}
	if p.Mentions != nil {
		step.GoldMentions, err = parseMentions(p.Mentions.Cell(row))
	}
	return cmp.Or(err, checkText(step.Text, paragraph))
}

// keepPositions keeps those that the file gave, if they tell the steps apart and are
// not just their count from 1.
func (p *part) keepPositions(esd *ESD, rows []int) {
	if p.Position == nil {
		return
	}
	positions, counting := make([]int, len(rows)), true
	for i, row := range rows {
		var ok bool
		if positions[i], ok = plan.WholeNumber(p.Position.Cell(row)); !ok || i > 0 && positions[i] <= positions[i-1] {
			return
		}
		counting = counting && positions[i] == i+1
	}
	for i := 0; !counting && i < len(rows); i++ {
		esd.Steps[i].Position = &positions[i]
	}
}

// segment sets the parse of a step that came already split. If it has no text,
// its words stand in.
func (s *Step) segment(predicate, participants []string) {
	const implicitSubject = "imp_protagonist" // The thesis's data calls the unspoken "you" so.
	s.Parse = &Parse{}
	for _, words := range predicate {
		s.Parse.Predicate = append(s.Parse.Predicate, strings.Fields(words)...)
	}
	for _, participant := range participants {
		if participant = strings.TrimSpace(participant); participant != "" && participant != implicitSubject {
			s.Parse.Participants = append(s.Parse.Participants, participant)
		}
	}
	s.Text = cmp.Or(s.Text, strings.Join(slices.Concat(s.Parse.Predicate, s.Parse.Participants), " "))
}

// splitList splits a cell that is no JSON list at semicolons, commas and bars or, if it
// has none, at spaces.
func splitList(cell string) (items []string) {
	const separators = ";,|"
	if list := grid.Literal(cell); list.IsArray() {
		for _, item := range list.Array() {
			items = append(items, disk.CleanText(grid.Text(item)))
		}
		return items
	}
	if !strings.ContainsAny(cell, separators) {
		return strings.Fields(cell)
	}
	return strings.FieldsFunc(cell, func(r rune) bool { return strings.ContainsRune(separators, r) })
}

// parseMentions reads "pot=vessel; water=liquid", or a list of Mentions as JSON.
func parseMentions(cell string) (mentions []Mention, err error) {
	pairs := strings.Split(cell, ";")
	if list := grid.Literal(cell); list.IsArray() {
		pairs = nil
		for _, item := range list.Array() {
			if item.IsObject() {
				item = gjson.Result{Type: gjson.String, Str: item.Get("head").Str + "=" + item.Get("type").Str}
			}
			pairs = append(pairs, grid.Text(item))
		}
	}
	for _, pair := range pairs {
		if pair = strings.TrimSpace(pair); pair == "" {
			continue
		}
		head, kind, _ := strings.Cut(pair, "=")
		m := Mention{Head: strings.ToLower(strings.TrimSpace(head)), Type: strings.TrimSpace(kind)}
		if m.Head == "" || m.Type == "" || strings.Contains(kind, "=") {
			return nil, fmt.Errorf(`the mention %s is not head=type; write a cell as "pot=vessel; water=liquid"`, grid.Quote(pair))
		}
		mentions = append(mentions, m)
	}
	return mentions, nil
}
