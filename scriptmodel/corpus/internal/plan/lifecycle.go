package plan

import (
	"slices"
	"strings"

	"github.com/scriptmodel/toolkit/scriptmodel/corpus/internal/columns"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus/internal/grid"
)

// A phase is what a row says of its activity.
type phase int

const (
	foreign phase = iota // a word of the log's own
	waiting
	started
	completed
	abandoned
)

// phaseOf knows the transitions of XES's standard lifecycle. If plain is set, it
// also knows the words that tables have for them. No transition means "complete".
func phaseOf(transition string, plain bool) phase {
	switch word := strings.ToLower(transition); word {
	case "schedule", "assign", "reassign", "suspend", "resume":
		return waiting
	case "start":
		return started
	case "complete", "unknown", "":
		return completed
	case "withdraw", "autoskip", "manualskip", "ate_abort", "pi_abort":
		return abandoned
	default:
		for i, words := range []string{
			waiting: "scheduled assigned suspended resumed", started: "started begin begun inprogress",
			completed: "completed end ended finish finished stop stopped done failed", abandoned: "aborted cancelled canceled skipped withdrawn",
		} {
			if plain && grid.Among(grid.Key(word), words) {
				return phase(i)
			}
		}
	}
	return foreign
}

// isLifecycle is true for a column that holds only phases. Unless its name says so
// too, it must have starts and ends.
func (p *planner) isLifecycle(c *grid.Column) bool {
	isNamed := columns.Is(c, "lifecycletransition lifecycle")
	if !isNamed && p.Table.IsLog {
		return false
	}
	var seen [abandoned + 1]bool
	for _, cell := range c.Cells {
		if seen[phaseOf(cell, !p.Table.IsLog)] = true; seen[foreign] {
			return false
		}
	}
	return isNamed || seen[started] && slices.ContainsFunc(c.Cells, func(cell string) bool { return cell != "" && phaseOf(cell, true) == completed })
}

// pair leaves one row for each run of an activity: its start or, if no row says when
// it started, its completion. Work that never began is no step.
func (p *planner) pair(w *WriteUp, lifecycle *grid.Column) {
	instance := first(p.find("concept:instance"))
	// running counts an activity's open runs, and unstarted has its last end, if that had no start.
	running, unstarted := map[[2]string]int{}, map[[2]string]int{}
	w.Rows = slices.DeleteFunc(w.Rows, func(row int) bool {
		key := [2]string{p.Text.Cell(row), instance.Cell(row)}
		end, ended := unstarted[key]
		why := "skipped a row of work that was only scheduled, assigned, paused, skipped or withdrawn"
		switch phase := phaseOf(lifecycle.Cell(row), true); {
		case phase == started && ended && p.Times != nil && !p.Times[row].IsZero() && p.Times[end].Equal(p.Times[row]):
			delete(unstarted, key) // Within one tick of the clock, the end may be listed first.
			why = pairedNote
		case phase == started:
			running[key]++
			return false
		case phase >= completed && running[key] > 0:
			running[key]--
			why = pairedNote
		case phase == completed:
			unstarted[key] = row
			return false
		}
		p.Notes.Add(p.Table.Rows[row], w.Scenario, why)
		return true
	})
}

const pairedNote = "took the rows of an activity's start and end for one step"
