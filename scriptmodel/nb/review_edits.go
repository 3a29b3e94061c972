package nb

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/scriptmodel/toolkit/scriptmodel"
)

// A review is the state of one call of Review. Pages only show it, and send what their user did.
type review struct {
	fit  *scriptmodel.Result
	path string
	// history has the fit after each of the latest edits, so that an undo is quick.
	history []*scriptmodel.Result
	skipped map[stepID]bool

	// question is nil if there is none left.
	question *scriptmodel.Question
	// turn counts the views. An action on an earlier one, such as a key pressed twice, is dropped.
	turn         int
	view, notice string
}

type stepID struct {
	esd      string
	position int
}

// reviewer is who the outputs say gave the answers and the names.
var reviewer = scriptmodel.Reader{Name: "the notebook's user"}

func (r *review) latest() *scriptmodel.Result { return r.history[len(r.history)-1] }

// edits are those that the review has added to the fit's own.
func (r *review) edits() []scriptmodel.Edit { return r.latest().Edits()[len(r.fit.Edits()):] }

// apply leaves in the notice what came of an action.
func (r *review) apply(a action) {
	var err error
	name := strings.TrimSpace(a.Name)
	switch {
	case a.Do == "undo":
		err = r.undo()
	case a.Turn != r.turn:
	case (a.Do == "answer" || a.Do == "rename") && name == "":
		err = errors.New("type a name first")
	case a.Do == "answer" && r.question != nil:
		err = r.edit(scriptmodel.Answers(reviewer, scriptmodel.Answer{ESD: r.question.ESD, Position: r.question.Position, Name: name}))
	case a.Do == "skip" && r.question != nil:
		r.skipped[stepID{r.question.ESD, r.question.Position}], r.notice = true, "Skipped."
		r.ask()
	case a.Do == "rename":
		err = r.edit(scriptmodel.Describe(reviewer, a.Event, name, ""))
	case a.Do == "merge":
		err = r.edit(scriptmodel.Merge(a.Event, a.Other))
	case a.Do == "split":
		err = r.edit(scriptmodel.Split(a.Event))
	}
	if err != nil {
		r.notice = "Nothing changed: " + err.Error() + "."
	}
}

func (r *review) edit(e scriptmodel.Edit) error {
	const mostKept = 20 // a large corpus's scripts would fill the memory
	edited, err := r.latest().Edit(e)
	if err != nil {
		return err
	}
	r.notice = "Saved: " + edited.Edits()[len(r.latest().Edits())].Outcome + "."
	return r.become(slices.Concat(r.history[max(len(r.history)-mostKept, 0):], []*scriptmodel.Result{edited}))
}

func (r *review) undo() error {
	edits := r.edits()
	if len(edits) == 0 {
		return errors.New("there is nothing to undo")
	}
	r.notice = "Undone: " + edits[len(edits)-1].Outcome + "."
	if len(r.history) > 1 {
		return r.become(r.history[:len(r.history)-1])
	}
	earlier, err := r.fit.Edit(edits[:len(edits)-1]...)
	if err != nil {
		return err
	}
	return r.become([]*scriptmodel.Result{earlier})
}

// become saves first, so that the panel never shows a change that the file lacks.
func (r *review) become(history []*scriptmodel.Result) error {
	if err := history[len(history)-1].Save(r.path); err != nil {
		return fmt.Errorf("the review cannot be saved: %w", err)
	}
	r.history = history
	r.ask()
	return nil
}

// ask chooses the next question, and draws it.
func (r *review) ask() {
	r.question = nil
	for _, q := range r.latest().Questions(len(r.skipped) + 1) {
		if !r.skipped[stepID{q.ESD, q.Position}] {
			r.question = cmp.Or(r.question, &q)
		}
	}
	r.turn++
	r.view = fill("question", r.sheet())
}
