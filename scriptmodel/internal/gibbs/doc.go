// Package gibbs is the collapsed sampler of the script model. It sees integers
// only, and serves the thesis's model and the extended one alike.
//
// An ESD's hidden state is an ordering of all E event types, and a type for
// each step such that the steps' types follow that ordering. Neighbouring steps
// of one type form a run; in the thesis's model every run is a single step.
//
// A sweep takes each ESD out of the counts, fills a steps x types table of
// predictive weights, applies the moves to that table, and puts the ESD back.
// Each move has a file, and docs/model.md states the joint that they keep.
// Equation numbers are those of Frermann (2013).
package gibbs
