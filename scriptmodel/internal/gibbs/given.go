package gibbs

import "slices"

// A Given chain has nothing to sample, since its steps name their types, as a
// log's do. It counts sweeps, so that a fit runs and resumes like any other.
type Given struct {
	walk
	types int
}

// NewGiven returns the chain of so many types after so many sweeps. It holds no step's type.
func NewGiven(types, sweeps int) *Given {
	c := &Given{newWalk(0), types}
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

// State holds the trace alone.
func (c *Given) State() State {
	return State{Sweeps: c.sweeps, History: History{Trace: slices.Clip(c.history.Trace)}}
}
