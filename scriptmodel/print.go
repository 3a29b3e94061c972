package scriptmodel

import (
	"cmp"
	"fmt"
	"strings"
	"text/tabwriter"

	"github.com/scriptmodel/toolkit/internal/plural"
	"github.com/scriptmodel/toolkit/internal/table"
)

// String returns the script for a reader: its events in order, how many
// write-ups have each, who takes part, and the verdict. From ten write-ups on,
// events of a single step are only counted; [Result.Events] has them all.
func (r *Result) String() string {
	var out strings.Builder
	c, t := r.text.Corpus, r.tally()
	fmt.Fprintf(&out, "%s: %s from %s in %s\n", table.Printable(cmp.Or(c.Name, "Script")),
		plural.Count(len(r.script.Events), "event"), plural.Count(len(r.text.Steps), "step"), plural.Count(len(c.ESDs), "write-up"))
	if c.Origin != "" {
		fmt.Fprintf(&out, "Data: %s\n", table.Printable(c.Origin))
	}
	if r.script.System != "" {
		fmt.Fprintf(&out, "System: %s\n", table.Printable(r.script.System))
	}

	w := tabwriter.NewWriter(&out, 0, 0, 2, ' ', 0)
	fmt.Fprint(w, "\n  #\tevent\twrite-ups\torder\tparticipants\n")
	heads := r.participantHeads()
	oneOffs := 0
	for e, parts := range r.parts() {
		if r.isOneOff(t, e) {
			oneOffs++
			continue
		}
		var names []string
		for _, p := range parts[:min(len(parts), 3)] {
			if 5*p.steps >= t.steps[e] {
				names = append(names, heads[p.participant-1][0].Word)
			}
		}
		fmt.Fprintf(w, "%3d\t%s\t%8.0f%%\t%s\t%s\n", e+1, table.Printable(r.script.name(e+1)), 100*float64(t.esds[e])/float64(len(c.ESDs)),
			strictness(r.flexibility(t, e).Value), table.Printable(cmp.Or(strings.Join(names, ", "), "-")))
	}
	_ = w.Flush() // a Builder never fails
	if oneOffs > 0 {
		fmt.Fprintf(&out, "Not listed: %s of a single step.\n", plural.Count(oneOffs, "event"))
	}
	if len(r.chains) > 0 {
		fmt.Fprintf(&out, "\n%s\n", r.Verdict())
	}
	return out.String()
}

// isOneOff reports whether an event is one step that no user has named. Among
// few ESDs even a usual event may be that, so it takes ten to tell.
func (r *Result) isOneOff(t *orderTally, e int) bool {
	if t.steps[e] > 1 || len(r.text.Corpus.ESDs) < 10 {
		return false
	}
	for at := range allSteps(r.text.Corpus) {
		if at.step.Seed == r.script.Events[e].Name {
			return false
		}
	}
	return true
}

func strictness(flexibility float64) string {
	switch {
	case flexibility >= 0.15:
		return "free"
	case flexibility >= 0.05:
		return "loose"
	}
	return "fixed"
}
