package scoring

import (
	"cmp"
	"slices"

	"github.com/scriptmodel/toolkit/internal/numeric"
)

// A Cell counts the steps that have one gold label and one event.
type Cell struct {
	Gold         string
	Event, Steps int
	// OfGold and OfEvent are their shares of the label's steps, and of the
	// event's labelled steps.
	OfGold, OfEvent float64
}

// A Confusion sets a system's events against the gold labels.
type Confusion struct {
	// Labels has the cells of each gold label, the largest first. The labels
	// are in the order in which they usually come in a write-up.
	Labels [][]Cell

	// home is the event with most of a label's steps, and owner the label with
	// most of an event's. Of two with as many, it is the one met first.
	home  map[string]int
	owner map[int]string
}

// NewConfusion counts the steps.
func NewConfusion(steps []Step) Confusion {
	var kinds numeric.Numbering[Cell]
	counts, ofGold, ofEvent, place := map[int]int{}, map[string]int{}, map[int]int{}, map[string]float64{}
	for _, own := range runs(steps, func(s Step) int { return s.ESD }) {
		for j, step := range own {
			counts[kinds.Add(Cell{Gold: step.Gold, Event: step.Event})]++
			ofGold[step.Gold]++
			ofEvent[step.Event]++
			place[step.Gold] += (float64(j) + 0.5) / float64(len(own))
		}
	}
	cells := kinds.Values
	for i, cell := range cells {
		n := float64(counts[i])
		cells[i] = Cell{cell.Gold, cell.Event, counts[i], n / float64(ofGold[cell.Gold]), n / float64(ofEvent[cell.Event])}
	}
	slices.SortStableFunc(cells, func(a, b Cell) int { return b.Steps - a.Steps })

	c := Confusion{home: map[string]int{}, owner: map[int]string{}}
	var labels numeric.Numbering[string]
	for _, cell := range cells {
		at := labels.Add(cell.Gold)
		if at == len(c.Labels) {
			c.Labels = append(c.Labels, nil)
		}
		c.Labels[at] = append(c.Labels[at], cell)
		if cell.Event != 0 {
			c.home[cell.Gold], c.owner[cell.Event] = cmp.Or(c.home[cell.Gold], cell.Event), cmp.Or(c.owner[cell.Event], cell.Gold)
		}
	}
	usualPlace := func(cells []Cell) float64 { return place[cells[0].Gold] / float64(ofGold[cells[0].Gold]) }
	slices.SortStableFunc(c.Labels, func(a, b []Cell) int { return cmp.Compare(usualPlace(a), usualPlace(b)) })
	return c
}

// Home is the event that has most of a label's steps, or 0 if none has any.
func (c Confusion) Home(gold string) int { return c.home[gold] }

// A Fault is a way in which a step is wrong. A right step has the empty one.
type Fault string

// The faults.
const (
	Merged  Fault = "merged"   // its event is mostly another label's
	Split   Fault = "split"    // its event is its label's, but another has more of that label
	NoEvent Fault = "no event" // the system gave it none
)

// Judge says what is wrong with a step, and for Merged, with which label.
func (c Confusion) Judge(gold string, event int) (fault Fault, confusedWith string) {
	switch {
	case event == 0:
		return NoEvent, ""
	case c.owner[event] != gold:
		return Merged, c.owner[event]
	case c.home[gold] != event:
		return Split, ""
	}
	return "", ""
}

// A LabelScore is B-cubed over the steps of one gold label. Weighted by Steps,
// the labels' precisions and recalls average to those of [Events].
type LabelScore struct {
	Gold                  string
	Steps, Wrong          int
	Precision, Recall, F1 float64
	// ConfusedWith is the label that most of its Merged steps went to.
	ConfusedWith string
}

// Scores has an entry for each of Labels.
func (c Confusion) Scores() []LabelScore {
	scores := make([]LabelScore, len(c.Labels))
	for i, cells := range c.Labels {
		s, merged := LabelScore{Gold: cells[0].Gold}, map[string]int{}
		for _, cell := range cells {
			// Each step without an event is a cluster of one.
			precision, recall := 1.0, cell.OfGold/float64(cell.Steps)
			if cell.Event != 0 {
				precision, recall = cell.OfEvent, cell.OfGold
			}
			s.Steps += cell.Steps
			s.Precision += cell.OfGold * precision
			s.Recall += cell.OfGold * recall
			fault, with := c.Judge(cell.Gold, cell.Event)
			if fault != "" {
				s.Wrong += cell.Steps
			}
			if fault == Merged {
				if merged[with] += cell.Steps; merged[with] > merged[s.ConfusedWith] {
					s.ConfusedWith = with
				}
			}
		}
		s.F1 = harmonic(s.Precision, s.Recall)
		scores[i] = s
	}
	return scores
}
