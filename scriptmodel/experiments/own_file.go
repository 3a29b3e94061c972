package experiments

import (
	"fmt"
	"strings"

	"github.com/scriptmodel/toolkit/internal/note"
	"github.com/scriptmodel/toolkit/scriptmodel"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/fitting"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/script"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/text"
)

// FromFile is a system whose labels are in a file: the table of the item
// "steps", with one more column. That is read as [scriptmodel.ReadResult] does.
func FromFile(name string, in corpus.Input, eventColumn string, noEvent ...string) System {
	return System{name, func(scenario string, c *corpus.Corpus) (scriptmodel.Grouping, error) {
		in := in
		in.Scenario = scenario
		r, err := scriptmodel.ReadResult(in, eventColumn, noEvent...)
		if err != nil {
			return scriptmodel.Grouping{}, err
		}
		g, err := regroup(fitting.ScriptOf(r), c)
		if err != nil {
			return g, fmt.Errorf("%s: %w", strings.Join(in.Paths, ", "), err)
		}
		return g, nil
	}}
}

// regroup gives c's steps the events of the same steps in s, whatever the order
// of the write-ups.
func regroup(s *script.Script, c *corpus.Corpus) (scriptmodel.Grouping, error) {
	events, texts := map[string][]int{}, map[string][]string{}
	for at := range s.Text.All() {
		events[at.ID], texts[at.ID] = append(events[at.ID], s.Assigned[at.Index]), append(texts[at.ID], at.Step.Text)
	}
	g := scriptmodel.Grouping{NoEvent: []int{script.None}}
	for _, esd := range c.ESDs {
		if len(texts[esd.ID]) != len(esd.Steps) {
			return g, fmt.Errorf("the write-up %q has %s here, but %d in the study: start from the item steps", esd.ID, note.Count(len(texts[esd.ID]), "step"), len(esd.Steps))
		}
		for j, step := range esd.Steps {
			if typed := texts[esd.ID][j]; text.Key(typed) != text.Key(step.Text) {
				return g, fmt.Errorf("step %d of the write-up %q reads %.80q here, but %.80q in the study", esd.Position(j), esd.ID, typed, step.Text)
			}
		}
		g.Events = append(g.Events, events[esd.ID])
	}
	return g, nil
}
