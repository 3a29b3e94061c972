package fitting

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/scriptmodel/toolkit/internal/note"
	"github.com/scriptmodel/toolkit/internal/table"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/script"
)

// String returns the script for a reader, with its verdict.
func (r *Result) String() string {
	var out strings.Builder
	s := r.Script
	c := s.Text.Corpus
	fmt.Fprintf(&out, "%s: %s from %s in %s\n", table.Printable(cmp.Or(c.Name, "Script")),
		note.Count(len(s.Events), "event"), note.Count(len(s.Assigned), "step"), note.Count(len(c.ESDs), "write-up"))
	if c.Origin != "" {
		fmt.Fprintf(&out, "Data: %s\n", table.Printable(c.Origin))
	}
	if r.Until() > r.Sweeps() {
		fmt.Fprintf(&out, "Unfinished: %d of %d sweeps\n", r.Sweeps(), r.Until())
	}
	if s.System != "" {
		fmt.Fprintf(&out, "System: %s\n", table.Printable(s.System))
	}
	for i, e := range r.edits {
		fmt.Fprintf(&out, "Edit %d: %s\n", i+1, table.Printable(e.Outcome))
	}

	w := tabwriter.NewWriter(&out, 0, 0, 2, ' ', 0)
	who := "participants"
	if slices.ContainsFunc(s.Events, func(e script.Event) bool { return e.Speaker != "" }) {
		who = "speaker"
	}
	fmt.Fprintf(w, "\n  #\tevent\twrite-ups\torder\t%s\n", who)
	oneOffs, steps := 0, 0
	for e, event := range s.Events {
		steps += event.Steps
		if s.IsOneOff(e + 1) {
			oneOffs++
			continue
		}
		fmt.Fprintf(w, "%3d\t%s\t%8.0f%%\t%s\t%s\n", e+1, table.Printable(event.Name), 100*float64(event.ESDs)/float64(len(c.ESDs)),
			event.Order, table.Printable(cmp.Or(event.Speaker, strings.Join(event.CastNames(), ", "), "-")))
	}
	_ = w.Flush() // a Builder never fails
	if oneOffs > 0 {
		fmt.Fprintf(&out, "Not listed: %s of a single step.\n", note.Count(oneOffs, "event"))
	}
	if aside := len(s.Assigned) - steps; aside > 0 {
		fmt.Fprintf(&out, "In no event: %s.\n", note.Count(aside, "step"))
	}
	if len(r.chains) > 0 {
		fmt.Fprintf(&out, "\n%s\n", r.Verdict())
	}
	return out.String()
}
