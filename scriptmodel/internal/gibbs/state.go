package gibbs

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"slices"
)

// State is all that a chain needs to go on exactly where it was. It is part of
// the stored model's format.
type State struct {
	Sweeps    int     `json:"sweeps"`
	Generator []byte  `json:"generator"`
	Events    []uint8 `json:"events"`
	History

	// These are a Mallows chain's.
	Orders       []uint8   `json:"orders,omitempty"`
	Participants []int     `json:"participants,omitempty"`
	Rho          []float64 `json:"rho,omitempty"`
	Eta          []float64 `json:"eta,omitempty"`
	Xi           []float64 `json:"xi,omitempty"`

	// These are a Markov chain's.
	Precedence []float32 `json:"precedence,omitempty"`
	// These are of the built-in and of the given vectors, and 0 until they are first drawn.
	MeaningWorth float64 `json:"meaning_worth,omitempty"`
	Worth        float64 `json:"worth,omitempty"`
}

// State returns a snapshot that later sweeps leave alone.
func (c *Mallows) State() State {
	s := c.state()
	s.Orders, s.Participants, s.Rho = slices.Clone(c.orders), slices.Concat(c.participants...), slices.Clone(c.rho)
	s.Eta, s.Xi = slices.Clone(c.words.eta), slices.Clone(c.heads.eta)
	return s
}

// RestoreMallows returns the chain that was in the given state. It trusts nothing in it.
func RestoreMallows(data *Data, model Model, s State) (*Mallows, error) {
	c := allocate(data, model)
	participants := slices.Concat(c.participants...)
	types := uint8(model.EventTypes - 1)
	err := errors.Join(
		load("orderings", c.orders, s.Orders, 0, types),
		c.restore(s, model.EventTypes),
		load("participants", participants, s.Participants, 0, model.ParticipantTypes-1),
		load("rho", c.rho, s.Rho, 0, MaxRho),
		load("eta", c.words.eta, s.Eta, -math.MaxFloat32, math.MaxFloat32),
		load("xi", c.heads.eta, s.Xi, -math.MaxFloat32, math.MaxFloat32),
	)
	if err != nil {
		return nil, err
	}
	for _, mentions := range c.participants {
		participants = participants[copy(mentions, participants):]
		if len(slices.Compact(slices.Sorted(slices.Values(mentions)))) < len(mentions) {
			return nil, errors.New("a step has one participant type twice")
		}
	}
	for d := range data.NumESDs() {
		if !c.followsOrder(d) {
			return nil, fmt.Errorf("the steps of write-up %d do not follow its ordering", d+1)
		}
	}
	c.derive()
	return c, nil
}

func load[T uint8 | int | float32 | float64](name string, to, from []T, least, most T) error {
	if len(to) != len(from) {
		return fmt.Errorf("%s: %d values where the corpus needs %d", name, len(from), len(to))
	}
	for i, value := range from {
		if inRange := least <= value && value <= most; !inRange {
			return fmt.Errorf("%s: %v is out of range", name, value)
		}
		to[i] = value
	}
	return nil
}

// followsOrder reports whether ESD d's ordering is a permutation along which
// its steps' types rise.
func (c *Mallows) followsOrder(d int) bool {
	order := c.order(d)
	for place, e := range order {
		if bytes.IndexByte(order, e) != place {
			return false
		}
	}
	previous := -1
	for _, e := range c.events[c.data.Starts[d]:c.data.Starts[d+1]] {
		place := bytes.IndexByte(order, e)
		if place < previous || place == previous && !c.model.allowsRuns() {
			return false
		}
		previous = place
	}
	return true
}
