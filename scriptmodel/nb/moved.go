package nb

import (
	"cmp"
	"slices"

	"github.com/scriptmodel/toolkit/scriptmodel/internal/script"
)

// A labelling has each step's text, event and event's name.
type labelling struct {
	texts, names []string
	events       []int
}

func labellingOf(s *script.Script) *labelling {
	l := &labelling{events: s.Assigned}
	for at := range s.Text.All() {
		l.texts, l.names = append(l.texts, at.Step.Text), append(l.names, s.Name(s.Assigned[at.Index]))
	}
	return l
}

// A movement is the steps that changed their event between two fits.
type movement struct {
	Moved, Of int
	// Flows are the largest ones, and Unlisted counts the steps of the others.
	Flows    []*flow
	Unlisted int
}

// A flow is the steps that one event of the first fit shares with one of the second.
type flow struct {
	From, To string
	Steps    int
	Wordings []string
	// More says that there are other wordings too.
	More bool

	from, to int
}

// movedSteps pairs the events of two fits of the same steps, those with the
// largest overlap first, since their numbers mean nothing. A step has moved if
// its two events are no pair. Event 0, which is no event, pairs only with itself.
func movedSteps(before, after *labelling) *movement {
	const mostFlows = 30 // more would not be read
	if !slices.Equal(before.texts, after.texts) {
		return nil // the two models cut the write-ups differently
	}
	m := &movement{Of: len(before.texts)}
	pairedFrom, pairedTo := map[int]bool{0: true}, map[int]bool{0: true}
	for _, f := range flows(before, after) {
		if f.from == 0 && f.to == 0 || !pairedFrom[f.from] && !pairedTo[f.to] {
			pairedFrom[f.from], pairedTo[f.to] = true, true
			continue
		}
		if m.Moved += f.Steps; len(m.Flows) < mostFlows {
			m.Flows = append(m.Flows, f)
		} else {
			m.Unlisted += f.Steps
		}
	}
	return m
}

// flows returns the largest first.
func flows(before, after *labelling) []*flow {
	const mostWordings = 4 // they fit on two lines
	var all []*flow
	byEvents := map[[2]int]*flow{}
	for i, text := range before.texts {
		events := [2]int{before.events[i], after.events[i]}
		f := byEvents[events]
		if f == nil {
			f = &flow{From: before.nameAt(i), To: after.nameAt(i), from: events[0], to: events[1]}
			byEvents[events], all = f, append(all, f)
		}
		switch f.Steps++; {
		case slices.Contains(f.Wordings, text):
		case len(f.Wordings) < mostWordings:
			f.Wordings = append(f.Wordings, text)
		default:
			f.More = true
		}
	}
	slices.SortStableFunc(all, func(a, b *flow) int { return cmp.Compare(b.Steps, a.Steps) })
	return all
}

func (l *labelling) nameAt(step int) string {
	return script.EventLabel(l.events[step], l.names[step])
}
