package corpus

import (
	"fmt"
	"strings"

	"github.com/scriptmodel/toolkit/internal/note"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus/internal/grid"
)

// Summary says what was read: the counts, the flags that would repeat the reading,
// the other columns, and the first write-up. It holds that write-up's id, and so is not for reports.
func (c *Corpus) Summary() string {
	var out strings.Builder
	paragraphs := grid.Count(c.ESDs, func(esd ESD) bool { return esd.Paragraph })
	fmt.Fprintf(&out, "Read %s with ", note.Count(len(c.ESDs), "write-up"))
	switch steps := note.Count(c.NumSteps()-paragraphs, "step"); paragraphs {
	case 0:
		out.WriteString(steps)
	case len(c.ESDs):
		out.WriteString(note.Count(paragraphs, "paragraph"))
	default:
		out.WriteString(steps + " and " + note.Count(paragraphs, "paragraph"))
	}
	if c.Origin != "" {
		out.WriteString(" from " + c.Origin)
	}
	out.WriteString(".\n")
	for reading := range strings.Lines(c.Reading) {
		fmt.Fprintf(&out, "  Took %s\n", strings.TrimSpace(reading))
	}
	if len(c.Columns) > 0 {
		fmt.Fprintf(&out, "  Other columns, which only --keep-column writes to the results: %s\n", grid.QuoteAll(c.columnNames()))
	}
	if len(c.ESDs) > 0 {
		c.ESDs[0].describe(&out)
	}
	return strings.TrimSuffix(out.String(), "\n")
}

func (e ESD) describe(out *strings.Builder) {
	const mostSteps, mostLetters = 12, 200
	fmt.Fprintf(out, "  The first write-up, %s:\n", grid.Quote(e.ID))
	for i, step := range e.Steps[:min(len(e.Steps), mostSteps)] {
		text := grid.Shorten(strings.Join(strings.Fields(step.Text), " "), mostLetters)
		if step.Speaker != "" {
			text = step.Speaker + ": " + text
		}
		if !step.Time.IsZero() {
			text += step.Time.Format("  (2 Jan 2006 15:04:05)")
		}
		fmt.Fprintf(out, "  %4d  %s\n", e.Position(i), text)
	}
	if len(e.Steps) > mostSteps {
		fmt.Fprintf(out, "        and %s\n", note.Count(len(e.Steps)-mostSteps, "more step"))
	}
}
