package order

import (
	"slices"
	"strings"

	"github.com/scriptmodel/toolkit/scriptmodel/corpus/internal/columns"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus/internal/grid"
)

// A phase is what a row says of its activity.
type phase int

const (
	unknown phase = iota
	pending
	started
	ended
)

// phaseOf knows the transitions of XES's standard lifecycle, and plain words for them.
func phaseOf(transition string) phase {
	switch strings.ToLower(transition) {
	case "schedule", "scheduled", "assign", "assigned", "reassign", "suspend", "suspended", "resume", "resumed":
		return pending
	case "start", "started", "begin", "begun", "in progress":
		return started
	case "complete", "completed", "end", "ended", "finish", "finished", "stop", "stopped", "done", "aborted", "cancelled", "failed",
		"ate_abort", "pi_abort", "withdraw", "autoskip", "manualskip":
		return ended
	}
	return unknown
}

// lifecycleColumn finds the column by its name, or by its holding only phases.
func lifecycleColumn(p *columns.Plan) int {
	found := p.Free(func(i int) bool {
		has := func(wanted phase) bool {
			return slices.ContainsFunc(p.Rows, func(r grid.Row) bool { return r.Cell(i) != "" && phaseOf(r.Cell(i)) == wanted })
		}
		return (p.Is(i, "lifecycletransition lifecycle") || !has(unknown)) && has(ended) && (has(started) || has(pending))
	})
	return append(found, columns.Absent)[0]
}

// pair makes one step of the rows of each run of an activity. It stands where the
// activity started or, if no row says so, where it ended.
func (o *Order) pair(steps []Step) []Step {
	if o.Lifecycle == columns.Absent {
		return steps
	}
	phaseAt := func(i int) phase { return phaseOf(steps[i].Cell(o.Lifecycle)) }
	dropped := make([]bool, len(steps))
	// open has the rows that stand for an activity's unfinished runs, and
	// unstarted has its last end, if that had no start.
	open, unstarted := map[string][]int{}, map[string]int{}
	for i, step := range steps {
		activity := step.Cell(o.plan.Text)
		runs := open[activity]
		waiting := slices.IndexFunc(runs, func(run int) bool { return phaseAt(run) == pending })
		switch phaseAt(i) {
		case pending:
			if dropped[i] = len(runs) > 0; !dropped[i] {
				runs = append(runs, i)
			}
		case started:
			if end, ok := unstarted[activity]; ok && !step.Time.IsZero() && steps[end].Time.Equal(step.Time) {
				dropped[i] = true // Within one tick of the clock, the end may be listed first.
				delete(unstarted, activity)
			} else if waiting >= 0 {
				dropped[runs[waiting]], runs[waiting] = true, i
			} else {
				runs = append(runs, i)
			}
		case ended:
			switch {
			case len(runs) == 0:
				unstarted[activity] = i
			case waiting == 0:
				dropped[runs[0]], runs = true, runs[1:]
			default:
				dropped[i], runs = true, runs[1:]
			}
		}
		open[activity] = runs
	}
	kept := steps[:0]
	for i, step := range steps {
		if !dropped[i] {
			kept = append(kept, step)
		}
	}
	return kept
}
