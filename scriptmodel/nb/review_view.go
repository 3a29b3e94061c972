package nb

import (
	"fmt"
	"slices"

	"github.com/scriptmodel/toolkit/internal/note"
	"github.com/scriptmodel/toolkit/scriptmodel"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/fitting"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/script"
)

// A sheet is what the templates draw a review from.
type sheet struct {
	Turn     int
	Progress string
	Question *scriptmodel.Question
	// Before and After are the steps around the one asked about. First is the number of the first shown.
	Before, After []corpus.Step
	First         int
	Likely        []option
	Events        []option
	Drawing       panel
}

// An option is an event to choose. Key is the digit that chooses it.
type option struct {
	Event, Key  int
	Name, Label string
	Percent     float64
}

func (r *review) sheet() sheet {
	const around = 3 // steps on each side; more would not be read
	s := sheet{Turn: r.turn, Progress: r.progress(), Question: r.question}
	for i, event := range fitting.ScriptOf(r.edited).Events {
		s.Events = append(s.Events, option{Event: i + 1, Name: event.Name, Label: script.EventLabel(i+1, event.Name)})
	}
	s.Drawing.addScript(r.edited)
	if q := r.question; q != nil {
		first := max(q.Index-around, 0)
		s.Before, s.After, s.First = q.Steps[first:q.Index], q.Steps[q.Index+1:min(q.Index+1+around, len(q.Steps))], first+1
		s.Likely = likely(q)
	}
	return s
}

// likely leaves out "no event", which has a key of its own.
func likely(q *scriptmodel.Question) (options []option) {
	const most = 5
	for _, c := range q.Likely {
		if c.Event != script.None && len(options) < most {
			options = append(options, option{Key: len(options) + 1, Name: c.Name, Percent: 100 * c.Probability})
		}
	}
	return options
}

// progress says how much the last answers changed, so that a user knows when to stop.
func (r *review) progress() string {
	const round = 10
	edits := r.edits()
	answers := slices.DeleteFunc(slices.Clone(edits), func(e scriptmodel.Edit) bool { return len(e.Answers) == 0 })
	text := fmt.Sprintf("%s and %s so far.", note.Count(countChanges(answers), "answer"), note.Count(len(edits)-len(answers), "other edit"))
	if len(answers) >= round {
		changed := 0.0
		for _, e := range answers[len(answers)-round:] {
			changed += e.Changed
		}
		text += fmt.Sprintf(" The last %d answers moved %.1f%% of the steps; more are of little use once this stays small.", round, 100*changed)
	}
	return text
}

func (r *review) announcement() string {
	if r.question == nil {
		return "There is no question left."
	}
	text := fmt.Sprintf("Which event is %q?", r.question.Text)
	for _, o := range likely(r.question) {
		text += fmt.Sprintf(" %d: %s.", o.Key, o.Name)
	}
	return text
}

// still is the panel as it stays in the notebook. One that no page could use shows its question.
func (r *review) still(unused bool) output {
	code := fmt.Sprintf("// Later cells get the edited fit like this.\nfit := nb.Must(scriptmodel.Load(%q))", r.path)
	o := output{text: resultText(r.edited) + "\n" + r.progress() + "\n" + code, html: fill("code", code)}
	if unused {
		o.html = remark("This is the first question. The panel takes answers only while the cell runs in JupyterLab.").html + fill("unused", r.sheet()) + o.html
	} else {
		o.html += fill("reviewed", r.sheet())
	}
	return o
}
