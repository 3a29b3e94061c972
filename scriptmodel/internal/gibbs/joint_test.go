package gibbs

import (
	"bytes"
	"math"
	"slices"
	"testing"
)

func near(a, b float64) bool { return math.Abs(a-b) <= 1e-9*max(1, math.Abs(a), math.Abs(b)) }

// wander visits the state after each of many moves and sweeps.
func wander(p problem, visit func(c *Mallows, after string)) {
	c := NewMallows(p.data, p.model, 1, 0)
	visit(c, "the start")
	for range 16 {
		for _, move := range p.allMoves() {
			for d := range p.data.NumESDs() {
				c.Apply(move, d)
			}
			visit(c, moveNames[move])
		}
		visit(sweep(c, 1), "a sweep")
	}
}

func TestLogJointDiffersFromPlainJointByAConstant(t *testing.T) {
	for _, p := range variedProblems(t) {
		t.Run(p.name, func(t *testing.T) {
			start := NewMallows(p.data, p.model, 2, 0)
			constant := start.LogJoint() - p.logJoint(start.State())
			wander(p, func(c *Mallows, after string) {
				if got, want := c.LogJoint(), p.logJoint(c.State())+constant; !near(got, want) {
					t.Fatalf("after %s, LogJoint is %v, want %v", after, got, want)
				}
			})
		})
	}
}

// Restore builds every count anew from the labels, and Options reads the cached
// factors that LogJoint does not.
func TestCountsAreThoseOfTheLabels(t *testing.T) {
	for _, p := range variedProblems(t) {
		t.Run(p.name, func(t *testing.T) {
			wander(p, func(c *Mallows, after string) {
				rebuilt := p.restore(t, c.State())
				if c.LogJoint() != rebuilt.LogJoint() || !slices.Equal(c.Options(0, 0), rebuilt.Options(0, 0)) {
					t.Fatalf("after %s, the chain differs from one rebuilt from its labels", after)
				}
			})
		})
	}
}

func TestOptionsAreRatiosOfPlainJoint(t *testing.T) {
	for _, p := range variedProblems(t) {
		t.Run(p.name, func(t *testing.T) {
			c := NewMallows(p.data, p.model, 1, 0)
			for d := range p.data.NumESDs() {
				for j := range p.data.Starts[d+1] - p.data.Starts[d] {
					checkOptions(t, p, sweep(c, 1), d, j)
				}
			}
		})
	}
}

func checkOptions(t *testing.T, p problem, c *Mallows, d, j int) {
	s, types := c.State(), p.model.EventTypes
	first, end := p.data.Starts[d], p.data.Starts[d+1]
	options, old := c.Options(d, j), s.Events[first+j]
	if key(c.State()) != key(s) {
		t.Fatalf("Options(%d, %d) changed the state", d, j)
	}
	joint, labels := p.logJoint(s), p.logLabels(s)
	for e := range uint8(types) {
		traded := s
		traded.Events, traded.Orders = slices.Clone(s.Events), slices.Clone(s.Orders)
		trade(traded.Events[first:end], old, e)
		trade(traded.Orders[d*types:(d+1)*types], old, e)
		if got, want := math.Log(options[e].Ratio), p.logJoint(traded)-joint; !near(got, want) {
			t.Errorf("ESD %d, step %d, type %d for %d: log ratio %v, want %v", d, j, e, old, got, want)
		}
		if bytes.IndexByte(s.Events[first:end], e) >= 0 {
			continue // another run changes too
		}
		if got, want := math.Log(options[e].Proposal/options[old].Proposal), p.logLabels(traded)-labels; !near(got, want) {
			t.Errorf("ESD %d, step %d, type %d for %d: log ratio of the table's cells %v, want %v", d, j, e, old, got, want)
		}
	}
}

func trade(labels []uint8, a, b uint8) {
	for i, label := range labels {
		if label == a || label == b {
			labels[i] = a + b - label
		}
	}
}

func TestWordProbabilityIsRatioOfPlainJoints(t *testing.T) {
	for _, p := range variedProblems(t) {
		c := sweep(NewMallows(p.data, p.model, 1, 0), 10)
		s := c.State()
		for i, e := range s.Events {
			longer, data, word := p, *p.data, i%p.data.NumWords
			longer.data, data.Steps = &data, slices.Clone(data.Steps)
			data.Steps[i].Words = append([]int{word}, data.Steps[i].Words...)
			if got, want := c.WordProbability(word, int(e)), math.Exp(longer.logLabels(s)-p.logLabels(s)); !near(got, want) {
				t.Errorf("%s: word %d under type %d has probability %v, want %v", p.name, word, e, got, want)
			}
		}
	}
}
