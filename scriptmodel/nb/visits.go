package nb

import (
	"errors"
	"time"
)

// visits follows the pages that show a panel, and decides how long the cell waits for them.
type visits struct {
	// taken counts the actions that each open page has had applied.
	taken    map[string]int
	patience patience
	// timeUp fires when the cell should end, for the reason in cause. That is nil after Finish.
	timeUp <-chan time.Time
	cause  error
	// over says that the panel was finished or removed, and takes no more actions.
	over bool
}

type patience struct{ firstPage, reload, lastFit, silence time.Duration }

var usualPatience = patience{
	firstPage: 30 * time.Second, // a busy browser needs some seconds, and the kernel may have no page at all
	reload:    10 * time.Second, // cells wait behind a panel that nobody can see
	lastFit:   3 * time.Second,  // most fits end within this, and Finish must not seem dead
	silence:   20 * time.Second, // four times as long as a page lets pass between its messages
}

var (
	errNoPage   = errors.New("no page answered")
	errPageLeft = errors.New("the panel or its page was closed")
)

func newVisits(wait patience) *visits {
	v := &visits{taken: map[string]int{}, patience: wait}
	v.endAfter(wait.firstPage, errNoPage)
	return v
}

func (v *visits) endAfter(wait time.Duration, cause error) {
	v.timeUp, v.cause = time.After(wait), cause
}

func (v *visits) finished() bool { return v.cause == nil }

// take returns the actions of a message that no earlier one brought.
func (v *visits) take(m message) (fresh []action) {
	taken := max(v.taken[m.Page], m.First)
	for ; taken < m.First+len(m.Actions); taken++ {
		switch a := m.Actions[taken-m.First]; {
		case v.over:
		case a.Do == "finish":
			v.over = true
			v.endAfter(v.patience.lastFit, nil)
		case a.Do == "close":
			v.over = true
			v.endAfter(0, errPageLeft)
		default:
			fresh = append(fresh, a)
		}
	}
	if v.taken[m.Page] = taken; m.Leaving {
		delete(v.taken, m.Page)
	}
	switch {
	case v.over:
	case len(v.taken) == 0:
		v.endAfter(v.patience.reload, errPageLeft)
	case m.Fleeting && m.Hidden:
		v.endAfter(time.Minute+2*v.patience.silence, errPageLeft) // its timers may run only once a minute
	case m.Fleeting:
		v.endAfter(v.patience.silence, errPageLeft)
	default:
		v.timeUp = nil
	}
	return fresh
}
