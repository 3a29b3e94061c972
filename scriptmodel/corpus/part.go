package corpus

import (
	"fmt"

	"github.com/scriptmodel/toolkit/internal/note"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus/internal/grid"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus/internal/limit"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus/internal/message"
)

// A part is what a reader found in one file.
type part struct {
	path string
	// oneOfMany is set when the file may be one write-up among several files.
	oneOfMany bool
	*usage
	drafts []*draft
	labels []label
	notes  []tally
	// scenario is that of the rows being read. Their notes concern no other.
	scenario string

	// reading says which columns were used.
	reading []string
	// esdColumns and stepColumns are carried along from draft.row and draftStep.cells.
	esdColumns, stepColumns []carried
	kind                    StepKind
	// merged is set if a value on an ESD's first row covers the empty cells below.
	merged bool
	// fromWeb is set for recipes, whose steps have the markup and numbers of their pages.
	fromWeb bool
}

// A draft is an ESD as its file has it: the id may be missing or used twice.
type draft struct {
	id, scenario string
	// row is where it starts, with its own cells if it has any.
	row       grid.Row
	paragraph bool
	// rows become steps.
	rows  []grid.Row
	steps []draftStep
	// err keeps its scenario from being loaded, and no other.
	err error
}

type draftStep struct {
	Step
	// position counts only if given is set.
	position int
	given    bool
	at       message.Place
	cells    []string
}

// A tally is one note for all the places at which the same thing happened.
type tally struct {
	what, scenario string
	first          message.Place
	times          int
}

func (t tally) in(file string) string {
	if t.first != (message.Place{}) {
		file += ": " + t.first.String()
	}
	if t.times > 1 {
		file += fmt.Sprintf(" and %d more", t.times-1)
	}
	return note.New(t.what, file)
}

func (p *part) note(at message.Place, what string) {
	// A scenario's rows mostly come together, so the search can be short.
	const recent = 50
	for i := max(0, len(p.notes)-recent); i < len(p.notes); i++ {
		if p.notes[i].what == what && p.notes[i].scenario == p.scenario {
			p.notes[i].times++
			return
		}
	}
	p.notes = append(p.notes, tally{what, p.scenario, at, 1})
}

// add appends a step to d. A fault of the step is left in d.err; one of the
// whole input is returned.
func (p *part) add(d *draft, step draftStep) error {
	switch fault := checkText(step.Text, d.paragraph); {
	case d.err != nil:
	case step.Text == "":
		p.note(step.at, "skipped a step without text")
	case fault != nil:
		d.err = step.at.Errorf("%w", fault)
	case len(d.steps) == MaxStepsPerESD:
		d.err = step.at.Errorf("the ESD that starts at %s has more steps than the limit of %d", d.steps[0].at, MaxStepsPerESD)
	default:
		if isNoAnswer(step.Text) {
			p.note(step.at, "kept a step such as NA, none or - as text; delete it if it stands for no answer")
		}
		d.steps = append(d.steps, step)
		return p.count(step)
	}
	return nil //nolint:nilerr // d.err fails its own scenario only.
}

// keep adds d to the part, if there is anything in it.
func (p *part) keep(d *draft) {
	if len(d.steps) > 0 || d.err != nil {
		p.drafts = append(p.drafts, d)
	}
}

// usage is what has been read so far, with earlier files.
type usage struct{ bytes, steps, words int }

func (u *usage) count(step draftStep) error {
	if u.steps++; u.steps > limit.Steps {
		return limit.TooMany(step.at, "steps", limit.Steps)
	}
	if u.words += len(step.GoldMentions); step.Parse != nil {
		u.words += len(step.Parse.Predicate) + len(step.Parse.Participants)
	}
	if u.words > limit.Values {
		return limit.TooMany(step.at, "words in predicates, participants and mentions", limit.Values)
	}
	return nil
}
