// Package script holds the one value that every table, figure and answer comes
// from. [Estimate] makes a [Script] of labelled steps, whoever labelled them: the
// chains' consensus, one chain, a baseline or a user.
//
// Events count from 1 in the script's order, and [None] is no event. Participant
// types count from 1, the most mentioned first. Steps are indexed as in the text.
package script

import (
	"fmt"
	"sync"

	"github.com/scriptmodel/toolkit/scriptmodel/internal/ordering"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/text"
)

// None is the label of a step that belongs to no event.
const None = 0

// A Script never changes, and is safe for concurrent use: its fields are for
// reading. To edit one, change its [Script.Labels] and estimate another.
//
// Its JSON is part of the model format. That holds what a later way of
// estimating might change; [Restore] counts the rest again.
type Script struct {
	Text *text.Text `json:"-"`
	// System names what made the labels, unless the chains did.
	System string `json:"system,omitempty"`
	Priors Priors `json:"priors"`
	// Event k is Events[k-1].
	Events []Event `json:"events"`
	// Assigned is the event of each step. Confidence, if known, is how sure that is.
	Assigned   []int     `json:"assigned"`
	Confidence []float64 `json:"confidence,omitempty"`
	// Grouped, if not nil, is the group of each step before answers moved any. Later answers learn from it.
	Grouped []int `json:"grouped,omitempty"`
	// Checked lists the steps that have their event from a user's edit.
	Checked []int `json:"checked,omitempty"`
	// Readers has who answered for each of those, where that is known.
	Readers map[int]Reader `json:"readers,omitempty"`
	// Mentioned is the type of each mention of each step. Type p is Participants[p-1].
	Mentioned    [][]int       `json:"mentioned"`
	Participants []Participant `json:"-"`
	// PartialOrder, if not nil, replaces the order of the numbers in [Script.Before].
	PartialOrder [][]bool `json:"partial_order,omitempty"`
	// CoAssignment, if known, is how often the draws join steps of two events.
	CoAssignment [][]float64 `json:"co_assignment,omitempty"`
	// WithoutFaintArrows is unset in files of format 2 and before, whose tables list them.
	WithoutFaintArrows bool `json:"without_faint_arrows,omitempty"`

	tally *ordering.Tally
	// memos is no sync.Map, whose generic code every notebook cell that holds a fit would compile anew.
	memos map[any]any
	mu    sync.Mutex
}

// An Event is one kind of step.
type Event struct {
	// Named tells that a user or a reader chose the Name. NamedBy is that reader, if known.
	Name    string `json:"name"`
	Named   bool   `json:"named,omitempty"`
	NamedBy Reader `json:"named_by,omitzero"`
	// Description is a sentence about the event, by the reader DescribedBy.
	Description string   `json:"description,omitempty"`
	DescribedBy Reader   `json:"described_by,omitzero"`
	Examples    []string `json:"examples"`
	// Realization is the probability that an ESD has the event.
	Realization Interval `json:"realization"`
	// Rho is nil for the last event, and where order is not modelled.
	Rho *Interval `json:"rho,omitempty"`
	// Words are those of its steps, the commonest first. The vocabulary's other
	// words share the remaining probability.
	Words []Word `json:"words"`

	// Speaker is who says its steps, or empty. Activity tells that they are an exact name, such as a tool's.
	Speaker  string `json:"-"`
	Activity bool   `json:"-"`
	// Steps and ESDs count those that have it.
	Steps int `json:"-"`
	ESDs  int `json:"-"`
	// Flexibility is the share of its meetings with other events that are out of
	// order, and Confidence the mean of its steps'. Either is NaN if unknown.
	Flexibility Interval `json:"-"`
	Confidence  float64  `json:"-"`
	// Order is the one word for it, in every table and figure.
	Order Strictness `json:"-"`
	// Cast lists who and what takes part, the most often present first.
	Cast []Part `json:"-"`
}

// Name is that of an event, and empty for [None].
func (s *Script) Name(event int) string {
	if event == None {
		return ""
	}
	return s.Events[event-1].Name
}

// EventLabel is what a reader is shown for an event, in figures and exports alike.
func EventLabel(event int, name string) string {
	if event == None {
		return "no event"
	}
	return fmt.Sprintf("%d. %s", event, name)
}

// Memo returns what compute does, which it calls once for each script and key.
func Memo[T any](s *Script, key any, compute func() T) T {
	s.mu.Lock()
	if s.memos == nil {
		s.memos = map[any]any{}
	}
	if s.memos[key] == nil {
		s.memos[key] = sync.OnceValue(compute)
	}
	once := s.memos[key]
	s.mu.Unlock()
	return once.(func() T)()
}

// Sequences returns the events of each ESD's steps.
func (s *Script) Sequences() [][]int { return text.ByESD(s.Text, s.Assigned) }

// fewESDs is the number of ESDs below which even a usual event may have one step.
const fewESDs = 10

// IsOneOff reports whether an event is a single step, among many ESDs, that no user has named.
func (s *Script) IsOneOff(event int) bool {
	e := s.Events[event-1]
	return e.Steps == 1 && !e.Named && len(s.Text.Corpus.ESDs) >= fewESDs
}
