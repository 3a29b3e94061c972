package nb

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/scriptmodel/toolkit/scriptmodel"
)

// A review is the state of one call of Review. Pages only show it, and send what their user did.
type review struct {
	fit  *scriptmodel.Result
	path string
	// edited is fit with the review's edits.
	edited  *scriptmodel.Result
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

// edits are those that the review has added to the fit's own.
func (r *review) edits() []scriptmodel.Edit { return r.edited.Edits()[len(r.fit.Edits()):] }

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
	edited, err := r.edited.Edit(e)
	if err != nil {
		return err
	}
	edits := edited.Edits()[len(r.fit.Edits()):]
	r.notice = "Saved: " + inWords(edits[len(edits)-1])
	return r.replay(edits)
}

func (r *review) undo() error {
	edits := r.edits()
	if len(edits) == 0 {
		return errors.New("there is nothing to undo")
	}
	r.notice = "Undone: " + inWords(edits[len(edits)-1])
	return r.replay(edits[:len(edits)-1])
}

// inWords repeats an answer, so that a user sees a slip of the finger.
func inWords(e scriptmodel.Edit) string {
	if len(e.Answers) != 1 {
		return e.Outcome + "."
	}
	a := e.Answers[0]
	return fmt.Sprintf("%.40q is %.40q. That moved %.1f%% of the steps.", a.Text, cmp.Or(a.Name, "no event"), 100*e.Changed)
}

// replay makes all edits anew on the fit, so that the same edits give the same script
// after an undo and in a later run. It saves before it shows anything.
func (r *review) replay(edits []scriptmodel.Edit) (err error) {
	edited := r.fit
	if len(edits) > 0 {
		if edited, err = r.fit.Edit(edits...); err != nil {
			return err
		}
	}
	if lost := countChanges(edits) - countChanges(edited.Edits()[len(r.fit.Edits()):]); lost > 0 {
		return fmt.Errorf("this fit lacks the steps of %d of the answers and edits in %s. To go on without those, "+
			"give that file's Edits() to the fit's Edit, and review the result in another file", lost, r.path)
	}
	if err := edited.Save(r.path); err != nil {
		return fmt.Errorf("the review cannot be saved: %w", err)
	}
	r.edited = edited
	r.ask()
	return nil
}

// countChanges counts the answers and the other edits.
func countChanges(edits []scriptmodel.Edit) (n int) {
	for _, e := range edits {
		if !e.Skipped {
			n += max(len(e.Answers), 1)
		}
	}
	return n
}

// ask chooses the next question, and draws it.
func (r *review) ask() {
	r.question = nil
	for _, q := range r.edited.Questions(len(r.skipped) + 1) {
		if !r.skipped[stepID{q.ESD, q.Position}] {
			r.question = cmp.Or(r.question, &q)
		}
	}
	r.turn++
	r.view = fill("question", r.sheet())
}
