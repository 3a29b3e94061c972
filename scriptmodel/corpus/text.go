package corpus

import (
	"github.com/scriptmodel/toolkit/scriptmodel/corpus/internal/grid"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus/internal/lines"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus/internal/message"
)

func (in Input) readText(p *part, text string) error {
	if err := in.refuseLabels("plain text"); err != nil {
		return err
	}
	found, err := lines.File(text, !p.oneOfMany)
	if err != nil {
		return err
	}
	for _, number := range found.Headings {
		p.note(message.Line(number), "skipped a heading")
	}
	for _, number := range found.Joined {
		p.note(message.Line(number), "took a line for the rest of the step above; to be sure, put a bullet before each step")
	}
	amongLists := !lines.Most(found.WriteUps, lines.WriteUp.IsParagraph)
	for _, w := range found.WriteUps {
		d := &draft{row: grid.Row{At: message.Line(w.Steps[0].Number)}, paragraph: w.IsParagraph()}
		if amongLists && d.paragraph && !lines.IsProse(w.Steps[0].Text) {
			p.note(d.row.At, `took a line on its own for an ESD; start a title with "# "`)
		}
		for _, line := range w.Steps {
			if err := p.add(d, draftStep{Step: Step{Text: line.Text}, at: message.Line(line.Number)}); err != nil {
				return err
			}
		}
		p.keep(d)
	}
	if p.reading = append(p.reading, "a step a line"); !amongLists {
		p.reading[0] = "a write-up a paragraph"
	}
	return nil
}
