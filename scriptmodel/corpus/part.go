package corpus

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/scriptmodel/toolkit/internal/note"
)

// A part is what a reader found in one file.
type part struct {
	path string
	// oneOfMany is set when the file may be one write-up among several files.
	oneOfMany bool
	usage
	drafts []*draft
	labels []label
	notes  []tally
}

// A draft is an ESD as its file has it: the id may be missing or used by
// another file, and the steps may be out of order.
type draft struct {
	id, scenario string
	steps        []draftStep
}

type draftStep struct {
	Step
	position int
	at       place
}

// A place is where a user would look in a file.
type place struct {
	unit   string // "line" or "row"
	number int
}

func atLine(number int) place { return place{"line", number} }

func (at place) String() string { return fmt.Sprintf("%s %d", at.unit, at.number) }

// A tally is one note for all the places at which the same thing happened.
type tally struct {
	what  string
	first place
	times int
}

func (t tally) in(file string) string {
	if t.first != (place{}) {
		file += ": " + t.first.String()
	}
	if t.times > 1 {
		file += fmt.Sprintf(" and %d more", t.times-1)
	}
	return note.New(t.what, file)
}

func (p *part) note(at place, what string) {
	for i := range p.notes {
		if p.notes[i].what == what {
			p.notes[i].times++
			return
		}
	}
	p.notes = append(p.notes, tally{what, at, 1})
}

// add appends a step to d, and d to the part with its first step.
func (p *part) add(d *draft, step draftStep) error {
	if step.Text == "" {
		p.note(step.at, "skipped a step without text")
		return nil
	}
	if err := checkText(step.Text, len(d.steps) == 0); err != nil {
		return fmt.Errorf("%s: %w", step.at, err)
	}
	if len(d.steps) == MaxStepsPerESD {
		return fmt.Errorf("%s: the ESD that starts at %s has more steps than the limit of %d", step.at, d.steps[0].at, MaxStepsPerESD)
	}
	if err := p.count(step); err != nil {
		return err
	}
	if slices.Contains([]string{"na", "n/a", "#n/a", "nan", "null", "none", "-"}, strings.ToLower(step.Text)) {
		p.note(step.at, "kept a step such as NA, none or - as text; delete it if it stands for no answer")
	}
	if len(d.steps) == 0 {
		p.drafts = append(p.drafts, d)
	}
	d.steps = append(d.steps, step)
	return nil
}

// sortSteps orders each draft by position, and reports whether that moved a
// step. Ties keep the file's order.
func (p *part) sortSteps() (moved bool) {
	byPosition := func(a, b draftStep) int { return cmp.Compare(a.position, b.position) }
	for _, d := range p.drafts {
		moved = moved || !slices.IsSortedFunc(d.steps, byPosition)
		slices.SortStableFunc(d.steps, byPosition)
		for i := 1; i < len(d.steps); i++ {
			if d.steps[i].position == d.steps[i-1].position {
				p.note(d.steps[i].at, "the ESD has this position twice; kept the file's order")
			}
		}
	}
	return moved
}

// clean removes the differences that nobody can see: outer spaces, no-break
// spaces, line ends, stray byte-order marks and NULs, and accents stored apart
// from their letters.
func clean(text string) string {
	text = unixLines(strings.ReplaceAll(text, "\x00", ""))
	text = strings.ReplaceAll(strings.ReplaceAll(text, "\u00a0", " "), "\ufeff", "")
	return strings.TrimSpace(norm.NFC.String(text))
}

func unixLines(text string) string {
	return strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\r", "\n")
}
