package gibbs

import "slices"

// A Given chain has nothing to sample, since its steps name their types, as a
// log's do. It counts sweeps, so that a fit runs and resumes like any other.
type Given struct {
	walk
	types int
}

// NewGiven returns the chain of these types, which count from 0, after so many sweeps.
func NewGiven(types []uint8, sweeps int) *Given {
	c := &Given{newWalk(0), int(slices.Max(types)) + 1}
	c.events = types
	for range sweeps {
		c.Sweep()
	}
	return c
}

// Sweep adds a point to the trace.
func (c *Given) Sweep() {
	if c.sweeps++; due(&c.history.Trace, c.sweeps, maxPoints) {
		c.history.Trace = append(c.history.Trace, Point{Sweep: c.sweeps, Events: c.types})
	}
}

// Apply does nothing.
func (*Given) Apply(Move, int) {}

// LogJoint is that of the only state.
func (*Given) LogJoint() float64 { return 0 }

// State leaves out the types, which the corpus has.
func (c *Given) State() State {
	return State{Sweeps: c.sweeps, History: History{Trace: slices.Clip(c.history.Trace)}}
}
