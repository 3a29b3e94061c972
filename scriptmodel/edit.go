package scriptmodel

import (
	"github.com/scriptmodel/toolkit/scriptmodel/corpus"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/edit"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/script"
)

// An Edit is one change to a script, as plain data. Once it is made, its field
// Outcome says what it did.
type Edit = edit.Edit

// Edit returns a result with the edits made in turn, without a new fit. Every
// table, figure and answer of that result follows them. The edits name events as
// r does, by number or by name, and the new result numbers them afresh.
//
// To replay another result's edits, as after new write-ups arrive, pass its
// [Result.Edits]. The steps that were merged, named or answered stay so, and new
// steps join them as they fit. An edit whose steps are all gone is skipped with a note.
func (r *Result) Edit(edits ...Edit) (*Result, error) {
	edited, err := r.fit().Edit(edits)
	return newResult(edited, r.cfg), err
}

// Edits returns those made since the fit, in their order. A model file keeps them.
func (r *Result) Edits() []Edit { return r.fit().Edits() }

// Rename gives an event a name.
func Rename[E int | string](event E, name string) Edit {
	return Edit{Kind: edit.Rename, Events: pointTo(event), Name: name}
}

// Merge makes one event of several. It has the first name that a user gave any
// of them, or else that of the largest.
func Merge[E int | string](events ...E) Edit {
	return Edit{Kind: edit.Merge, Events: pointTo(events...)}
}

// Split parts an event in two, by its steps' words and neighbours.
func Split[E int | string](event E) Edit { return Edit{Kind: edit.Halve, Events: pointTo(event)} }

// SplitOff makes a named event of the steps with the examples' texts, and of
// those that are more like them than like the rest of their event.
func SplitOff(name, example string, more ...string) Edit {
	return Edit{Kind: edit.SplitOff, Events: []edit.Event{{Name: name, New: true}}, Steps: worded(append([]string{example}, more...))}
}

// MoveStep gives one step another event, and no other follows. Event 0 is none,
// and an unknown name makes a new one.
func MoveStep[E int | string](esd string, position int, event E) Edit {
	return Edit{Kind: edit.Move, Events: pointTo(event), Steps: []edit.Step{{ESD: esd, Position: position}}}
}

// SetAside gives the steps of some events no event.
func SetAside[E int | string](events ...E) Edit {
	return Edit{Kind: edit.SetAside, Events: pointTo(events...)}
}

// SetAsideSteps gives no event to the steps with these texts.
func SetAsideSteps(texts ...string) Edit {
	return Edit{Kind: edit.Move, Events: pointTo(script.None), Steps: worded(texts)}
}

// Reduce merges the most similar events until at most n are left. Two that a
// user has named stay apart, and one joins a larger event only as a last resort.
func Reduce(n int) Edit { return Edit{Kind: edit.Reduce, Count: n} }

// Corrections reads a copy of [Result.Review] or [Result.Assignments], or some
// rows of one, as an edit. A name in the column answer is an [Answer]. A changed
// cell in the column event or name moves its step, and similar steps follow
// unless the table lists them. Any other row says nothing.
//
// The column stamp tells what was changed, so the table may be from before other
// edits or a refit. One whose meaning cannot be known is refused.
func (r *Result) Corrections(file corpus.Input) (Edit, error) {
	return edit.ReadCorrections(r.script(), r.fit().IsEdited(), file)
}

// Exactly returns corrections or answers that no other steps follow.
func Exactly(corrections Edit) Edit {
	if corrections.Kind == edit.Correct || corrections.Kind == edit.Answer {
		corrections.Kind = edit.Move
	}
	return corrections
}

func pointTo[E int | string](events ...E) []edit.Event {
	pointers := make([]edit.Event, len(events))
	for i, event := range events {
		switch event := any(event).(type) {
		case int:
			pointers[i].Number = event
		case string:
			pointers[i].Name = event
		}
	}
	return pointers
}

func worded(texts []string) (steps []edit.Step) {
	for _, text := range texts {
		steps = append(steps, edit.Step{Text: text})
	}
	return steps
}
