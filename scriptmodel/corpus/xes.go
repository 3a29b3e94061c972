package corpus

import (
	"cmp"
	"fmt"
	"io"
	"slices"

	"github.com/scriptmodel/toolkit/internal/disk"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus/internal/columns"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus/internal/grid"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus/internal/limit"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus/internal/message"
)

// readXES reads an event log: a trace is an ESD and an event is a step.
func (in Input) readXES(p *part, r io.Reader) error {
	limited := &io.LimitedReader{R: r, N: limit.LogBytes + 1}
	text, err := disk.NewTextReader(limited, in.Encoding)
	if err != nil {
		return err
	}
	log, err := grid.XES(text)
	if limited.N == 0 {
		return fmt.Errorf("the log is larger than the limit of %d MiB", limit.LogBytes>>20)
	}
	if err != nil {
		return err
	}
	traces := columns.New(message.Place{}, log.Traces.Names, log.Traces.Rows)
	events := columns.New(message.Place{}, log.Events.Names, log.Events.Rows)
	want := standardKeys(in.want(p), traces, events)
	ids, err := traces.PlanWriteUps(want)
	if err != nil {
		return fmt.Errorf("among the traces' attributes: %w", err)
	}
	steps, err := events.PlanSteps(want)
	if err != nil {
		return fmt.Errorf("among the events' attributes: %w", err)
	}
	// A log is in the order of its times or its file. Only our own numbers its steps.
	if want.Position == "" && steps.Position != columns.Absent && (want.Text != "text" || !steps.Is(steps.Position, "position")) {
		steps.Release(steps.Position)
		steps.Position = columns.Absent
	}
	drafts := make([]*draft, len(traces.Rows))
	ends := append(log.Starts[1:], len(events.Rows))
	for i, r := range traces.Rows {
		drafts[i] = &draft{id: r.Cell(ids.ESD), scenario: r.Cell(ids.Scenario), row: r, rows: events.Rows[log.Starts[i]:ends[i]]}
		if len(drafts[i].rows) == 0 {
			p.note(r.At, "skipped an ESD without steps")
		}
	}
	p.say("steps from the events'", events, steps.Text)
	p.say("ids from the traces'", traces, ids.ESD)
	p.kind = StepsActivities
	p.esdColumns = carry(traces)
	return in.readSteps(p, steps, drafts, want)
}

// standardKeys names the attributes that XES defines, unless the user named others.
// In our own exports the activity is the event, and each has its step as "text".
func standardKeys(want columns.Want, traces, events *columns.Table) columns.Want {
	const name = "concept:name"
	if want.ESD == "case:"+name || want.ESD == "" && traces.Has(name) {
		want.ESD = name
	}
	text := slices.IndexFunc(events.Columns, func(c columns.Column) bool { return c.Name == "text" })
	if !slices.ContainsFunc(events.Rows, func(r grid.Row) bool { return r.Cell(text) == "" }) {
		want.Text = cmp.Or(want.Text, "text")
	} else if events.Has(name) {
		want.Text = cmp.Or(want.Text, name)
	}
	return want
}
