package nb

import (
	"context"

	"github.com/scriptmodel/toolkit/scriptmodel"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus"
)

// An explorer is the state of one call of Explore. Pages only show it, and send
// what their user did. So a reloaded page, a moved cell and a second tab all
// agree with the fit.
type explorer struct {
	corpus  *corpus.Corpus
	choices choices
	// current and pinned are the latest drawings. After a move, current is of
	// the earlier settings until the first sweeps are done.
	current, pinned panel
	work            *work
	publish         func(state)
}

func newExplorer(c *corpus.Corpus, start scriptmodel.Config) *explorer {
	return &explorer{corpus: c, choices: newChoices(start), current: panel{cfg: start}, pinned: panel{cfg: start}}
}

// serve follows the pages' messages and fits in the background. It returns nil
// after Finish, or else why it ended.
func (e *explorer) serve(ctx context.Context, messages <-chan message, v *visits) error {
	for !v.finished() || !e.current.isFitOf(e.choices.current()) {
		select {
		case m := <-messages:
			e.apply(v.take(m))
			e.publish(e.state(v))
		case p, working := <-e.schedule():
			if !working {
				e.work = nil
				continue
			}
			e.place(p)
			e.publish(e.state(v))
		case <-v.timeUp:
			return v.cause
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	return nil
}

func (e *explorer) apply(actions []action) {
	for _, a := range actions {
		e.choices.apply(a)
	}
	if pinned := e.choices.Pinned; e.pinned.cfg != pinned {
		e.pinned = panel{cfg: pinned}
		e.place(e.current)
	}
	if e.pinned.cfg == e.choices.current() && e.pinned.drawn() {
		e.current = e.pinned
	}
}

// place puts a drawing on the sides that it belongs to. During a drag, one of
// settings that were passed on the way is better than an older one.
func (e *explorer) place(p panel) {
	current := e.choices.current()
	if p.cfg == e.pinned.cfg {
		e.pinned = p
	}
	if p.cfg == current || e.current.cfg != current && p.cfg != e.pinned.cfg {
		e.current = p
	}
}

func (e *explorer) state(v *visits) state {
	s := state{Taken: v.taken, Controls: e.choices.controls(), Memory: e.choices.memory(), Finishing: v.finished()}
	if s.Stale = e.current.cfg != e.choices.current(); e.current.drawn() {
		s.View = sideBySide(e.current, e.pinned, false)
	}
	switch {
	case v.finished():
		s.Notice = "Finishing the fit …"
	case e.choices.recalled:
		s.Notice = "This goes on from the last run's settings and pin. Reset goes back to the cell's settings."
	}
	if !s.Stale && e.current.done {
		s.Announcement = e.current.summary(e.pinned)
	}
	return s
}

// still is the panel as it stays in the notebook, where it needs no script.
func (e *explorer) still(ending output) output {
	current := e.current
	if current.cfg != e.choices.current() {
		current = panel{cfg: e.choices.current()}
	}
	return output{
		text: current.text + "\n" + ending.text,
		html: fill("controls", form{Controls: e.choices.controls(), Still: true}) + ending.html + sideBySide(current, e.pinned, true),
	}
}
