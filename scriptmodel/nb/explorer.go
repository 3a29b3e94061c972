package nb

import (
	"context"
	"errors"
	"time"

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
	// taken counts the actions that each open page has had applied.
	taken    map[string]int
	work     *work
	publish  func(state)
	patience patience
}

type patience struct{ firstPage, reload, lastFit, silence time.Duration }

var usualPatience = patience{
	firstPage: 30 * time.Second, // a busy browser needs some seconds, and the kernel may have no page at all
	reload:    10 * time.Second, // cells wait behind a panel that nobody can see
	lastFit:   3 * time.Second,  // most fits end within this, and Finish must not seem dead
	silence:   90 * time.Second, // a hidden tab's timers may run only once a minute
}

var (
	errNoPage   = errors.New("no page answered")
	errPageLeft = errors.New("the last page was closed")
)

func newExplorer(c *corpus.Corpus, start scriptmodel.Config) *explorer {
	return &explorer{corpus: c, choices: newChoices(start), current: panel{cfg: start}, pinned: panel{cfg: start},
		taken: map[string]int{}, patience: usualPatience}
}

// serve follows the pages' messages and fits in the background. It returns nil
// after Finish, or else why it ended.
func (e *explorer) serve(ctx context.Context, messages <-chan message) error {
	timeUp, cause := time.After(e.patience.firstPage), errNoPage
	for !e.choices.finished || !e.current.isFitOf(e.choices.current()) {
		select {
		case m := <-messages:
			e.take(m)
			switch {
			case cause == nil: // Finish has set the time
			case e.choices.finished:
				timeUp, cause = time.After(e.patience.lastFit), nil
			case len(e.taken) == 0:
				timeUp, cause = time.After(e.patience.reload), errPageLeft
			case m.Fleeting:
				timeUp, cause = time.After(e.patience.silence), errPageLeft
			default:
				timeUp = nil
			}
			e.publish(e.state())
		case p, working := <-e.schedule():
			if e.receive(p, working); working {
				e.publish(e.state())
			}
		case <-timeUp:
			return cause
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	return nil
}

// take applies the actions of a message that no earlier one brought.
func (e *explorer) take(m message) {
	if m.Leaving {
		delete(e.taken, m.Page)
		return
	}
	taken := max(e.taken[m.Page], m.First)
	for ; taken < m.First+len(m.Actions); taken++ {
		e.choices.apply(m.Actions[taken-m.First])
	}
	e.taken[m.Page] = taken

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

func (e *explorer) state() state {
	s := state{Taken: e.taken, Controls: e.choices.controls(), Memory: e.choices.memory(), Finishing: e.choices.finished}
	if s.Stale = e.current.cfg != e.choices.current(); e.current.drawn() {
		s.View = sideBySide(e.current, e.pinned, false)
	}
	switch {
	case e.choices.finished:
		s.Notice = "Finishing the fit …"
	case e.choices.recalled:
		s.Notice = "This goes on from the last run's settings and pin. Reset goes back to the cell's."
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
