package corpus

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/scriptmodel/toolkit/scriptmodel/corpus/internal/columns"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus/internal/grid"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus/internal/message"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus/internal/order"
)

func (in Input) want(p *part) columns.Want {
	return columns.Want{
		ESD: in.ESDColumn, Text: in.TextColumn, Position: in.PositionColumn, Time: in.TimeColumn, Scenario: in.ScenarioColumn,
		Keep: append([]string{in.GroupColumn, in.WithinColumn}, in.Keep...), Seed: in.SeedColumn, Gold: in.GoldColumn, Mentions: in.GoldMentionsColumn,
		Long: in.Layout == Long, Wide: in.Layout == Wide, OneOfMany: p.oneOfMany,
	}
}

// readTable reads a table of any format and layout. Each layout gathers the
// rows of every ESD's steps, which readSteps then reads alike.
func (in Input) readTable(p *part, t *columns.Table) error {
	plan, err := t.Plan(in.want(p))
	if err == nil {
		err = p.checkCommas(plan)
	}
	if err != nil {
		return err
	}
	if plan.Steps == nil && !plan.Whole {
		return in.readLong(p, plan)
	}
	if plan.Whole && in.ESDColumn == "" && in.Layout != Wide && !plan.HoldsWriteUps(plan.Text) {
		if err := plan.Rival(); err != nil {
			return err
		}
	}
	return in.readWide(p, plan)
}

// say records what a table's columns were used for.
func (p *part) say(what string, t *columns.Table, used ...int) {
	used = slices.DeleteFunc(slices.Clone(used), func(i int) bool {
		return i == columns.Absent || slices.Contains([]string{columns.KeyColumn, columns.ListColumn, columns.BoxColumn}, t.Columns[i].Name)
	})
	if len(used) > 0 {
		p.reading = append(p.reading, what+" "+t.Quote(used...))
	}
}

// readSteps turns the drafts' rows, which are those of plan, into steps.
func (in Input) readSteps(p *part, plan *columns.Plan, drafts []*draft, want columns.Want) error {
	writeUps := make([][]grid.Row, len(drafts))
	for i, d := range drafts {
		writeUps[i] = d.rows
	}
	o, err := order.Choose(plan, slices.DeleteFunc(writeUps, func(rows []grid.Row) bool { return len(rows) == 0 }), want, string(in.DateOrder))
	if err != nil {
		return err
	}
	p.sayOrder(plan, o)
	speaker := plan.Speaker(in.SpeakerColumn, writeUps, p.kind == StepsActivities)
	activity := columns.Absent
	if plan.Has(activityColumn) {
		activity = plan.Named(activityColumn)
	}
	if plan.Err() != nil {
		return plan.Err()
	}
	p.say("speakers from", plan.Table, speaker)
	shuffled := false
	for _, d := range drafts {
		steps, moved, err := o.Arrange(d.rows)
		p.scenario, d.err, d.rows, shuffled = d.scenario, cmp.Or(d.err, err), nil, shuffled || moved
		for i, s := range steps {
			if i > 0 && s.Given && s.Position == steps[i-1].Position && s.Time.Equal(steps[i-1].Time) && !o.ByTime {
				p.note(s.At, "the ESD has this position twice; kept the file's order")
			}
			step, err := readStep(plan, s)
			step.Speaker, step.Activity = s.Cell(speaker), s.Cell(activity) != ""
			d.err = cmp.Or(d.err, err)
			if err := p.add(d, step); err != nil {
				return err
			}
		}
		p.keep(d)
	}
	p.scenario, p.stepColumns = "", carry(plan.Table)
	// In shuffled rows the order of ESDs is chance too, and a fit depends on it.
	if shuffled && !slices.ContainsFunc(p.drafts, func(d *draft) bool { return d.id == "" }) {
		sortByName(p.drafts, func(d *draft) string { return d.id })
	}
	return nil
}

func (p *part) sayOrder(plan *columns.Plan, o *order.Order) {
	if o.ByTime {
		p.say("order and times from", plan.Table, o.Time)
	} else {
		p.say("order from", plan.Table, o.Position)
		p.say("times from", plan.Table, o.Time)
	}
	p.say("starts and ends paired by", plan.Table, o.Lifecycle)
	p.say("parses from", plan.Table, plan.Predicate, plan.Participants, plan.Sentence)
	p.say("seeds from", plan.Table, plan.Seed)
	p.say("gold labels from", plan.Table, plan.Gold, plan.Mentions)
	if o.Doubt != "" {
		p.note(message.Place{}, o.Doubt)
	}
}

func readStep(plan *columns.Plan, s order.Step) (draftStep, error) {
	step := draftStep{at: s.At, position: s.Position, given: s.Given, cells: s.Cells,
		Step: Step{Text: s.Cell(plan.Text), Time: s.Time, Seed: s.Cell(plan.Seed), Gold: s.Cell(plan.Gold)}}
	if strings.EqualFold(step.Gold, "no event") {
		step.Gold, step.GoldNoEvent = "", true
	}
	if predicate, participants := s.Cell(plan.Predicate), s.Cell(plan.Participants); predicate+participants != "" {
		step.segment(splitList(predicate), splitList(participants))
	}
	if number, _ := order.WholeNumber(s.Cell(plan.Sentence)); number > 0 {
		step.Sentence = number
	}
	if strings.HasPrefix(step.Text, "{") && len(grid.Literal(step.Text).Items) > 0 {
		return step, s.At.Errorf("the step %s is a JSON object, among steps that are text", quote(step.Text))
	}
	var err error
	if step.GoldMentions, err = parseMentions(s.Cell(plan.Mentions)); err != nil {
		return step, s.At.Errorf("%w", err)
	}
	return step, nil
}

// parseMentions reads "pot=vessel; water=liquid", or a list of Mentions as JSON.
func parseMentions(cell string) ([]Mention, error) {
	pairs := strings.Split(cell, ";")
	if list := grid.Literal(cell); list.Kind == grid.List {
		pairs = nil
		for _, item := range list.Items {
			if item.Kind == grid.Object {
				item.Text = field(item, "head").Text + "=" + field(item, "type").Text
			}
			pairs = append(pairs, item.Text)
		}
	}
	var mentions []Mention
	for _, pair := range pairs {
		if pair = strings.TrimSpace(pair); pair == "" {
			continue
		}
		head, kind, _ := strings.Cut(pair, "=")
		m := Mention{Head: strings.ToLower(strings.TrimSpace(head)), Type: strings.TrimSpace(kind)}
		if m.Head == "" || m.Type == "" || strings.Contains(kind, "=") {
			return nil, fmt.Errorf(`the mention %s is not head=type; write a cell as "pot=vessel; water=liquid"`, quote(pair))
		}
		mentions = append(mentions, m)
	}
	return mentions, nil
}
