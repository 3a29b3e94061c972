// Package gibbs holds the chains that sample an event type for each step. They
// see integers and vectors only. docs/model.md states the joint of each kind,
// and equation numbers are those of Frermann (2013).
//
// A [Mallows] chain serves the thesis's model and the extended one. An ESD's
// hidden state is an ordering of all E event types, and a type for each step such
// that the steps' types follow that ordering. Neighbouring steps of one type form
// a run; in the thesis's model every run is a single step. A sweep takes each ESD
// out of the counts, fills a steps x types table of predictive weights, applies
// the moves to that table, and puts the ESD back. Each move has a file.
//
// In a [Markov] chain a step's type depends on its neighbours', so ESDs may
// branch and loop. Each factor of its joint has a file whose name starts with markov.
package gibbs
