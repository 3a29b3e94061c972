package scriptmodel

import (
	"github.com/scriptmodel/toolkit/scriptmodel/corpus"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/fitting"
)

// A Grouping is what some other system makes of a corpus.
type Grouping struct {
	// System is the system's name.
	System string
	// Events holds, ESD by ESD, the id of each step's cluster. Any number is an
	// id, 0 and -1 too, and its value means nothing: the result numbers its
	// events from 1, in the order that the ESDs have them.
	Events [][]int
	// NoEvent lists the ids, if any, whose steps belong to no event, such as the
	// -1 that HDBSCAN gives to noise.
	NoEvent []int
	// Participants holds, ESD by ESD and step by step, any number for the type
	// of each participant that [Parse] finds. If it is nil, each head noun is a type.
	Participants [][][]int
	// Before tells whether the cluster with id a comes before that with id b, for
	// a system that has an order of its own. It may leave pairs unordered.
	Before func(a, b int) bool
}

// NewResult wraps a grouping as a result, so that the same tables, metrics and
// plots apply to it. What only sampling gives, such as rho, is missing.
func NewResult(src corpus.Source, g Grouping) (*Result, error) {
	r, err := fitting.NewResult(src, fitting.Grouping(g))
	return newResult(r, Config{}), err
}

// ReadResult reads another system's labelling from a table with a row per step,
// as [NewResult] takes it from a program. Every id in the event column is a
// cluster, and begins its event's name. An empty cell means no event, and so
// does any id in noEvent. Name in.GoldColumn too, for the result to have scores.
func ReadResult(in corpus.Input, eventColumn string, noEvent ...string) (*Result, error) {
	r, err := fitting.ReadResult(in, eventColumn, noEvent...)
	return newResult(r, Config{}), err
}
