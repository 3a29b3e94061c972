package gibbs

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
)

// A Chain samples the steps' types. It is not safe for concurrent use.
type Chain interface {
	// Sweep updates every ESD, and then what the ESDs share.
	Sweep()
	// Apply makes one move of this kind of chain, on ESD d if it concerns one ESD.
	Apply(move Move, d int)
	// LogJoint is the log probability of the state and the data, up to a constant.
	LogJoint() float64
	// State returns a snapshot that later sweeps leave alone.
	State() State

	Sweeps() int
	Events() []uint8
	History() *History
}

// A Move is one kind of update, by the name that users know it by.
type Move string

// The moves of a Mallows chain, and from Retype on those of a Markov chain.
const (
	Realize          Move = "realize"
	Swap             Move = "swap"
	Place            Move = "place"
	ThesisEvents     Move = "events"
	ThesisInversions Move = "inversions"
	Participants     Move = "participants"
	Relabel          Move = "relabel"
	Dispersion       Move = "rho"
	WordPriors       Move = "word-priors"
	Retype           Move = "retype"
	Precedence       Move = "precedence"
	Worth            Move = "worth"
)

// OfMallows reports whether a Mallows chain has the move.
func (m Move) OfMallows() bool {
	return slices.Contains([]Move{Realize, Swap, Place, ThesisEvents, ThesisInversions, Participants, Relabel, Dispersion, WordPriors}, m)
}

// OfMarkov reports whether a Markov chain has the move.
func (m Move) OfMarkov() bool { return m == Retype || m == Precedence || m == Worth }

// OnESD reports whether the move updates one ESD, and not what all share.
func (m Move) OnESD() bool {
	return !slices.Contains([]Move{Relabel, Dispersion, WordPriors, Precedence, Worth}, m)
}

// A walk is what every kind of chain has.
type walk struct {
	source  *rand.PCG
	rng     *rand.Rand
	sweeps  int
	events  []uint8 // the type of each step
	history History
}

func newWalk(steps int) walk {
	source := rand.NewPCG(0, 0)
	return walk{source: source, rng: rand.New(source), events: make([]uint8, steps)}
}

// seed mixes its numbers, since neighbouring seeds must not start PCG at neighbouring states.
func (c *walk) seed(seed, stream uint64) {
	var key [32]byte
	for i := range 8 {
		key[i], key[8+i] = byte(seed>>(8*i)), byte(stream>>(8*i))
	}
	mixer := rand.NewChaCha8(key)
	c.source.Seed(mixer.Uint64(), mixer.Uint64())
}

// Sweeps counts the sweeps done.
func (c *walk) Sweeps() int { return c.sweeps }

// Events returns the type of each step. The chain keeps using the slice.
func (c *walk) Events() []uint8 { return c.events }

// History returns the trace and the kept draws.
func (c *walk) History() *History { return &c.history }

func (c *walk) state() State {
	generator, _ := c.source.MarshalBinary() // PCG's never fails
	return State{
		Sweeps: c.sweeps, Generator: generator, Events: slices.Clone(c.events),
		History: History{slices.Clip(c.history.Trace), slices.Clip(c.history.Draws)},
	}
}

func (c *walk) restore(s State, types int) error {
	if err := c.source.UnmarshalBinary(s.Generator); err != nil {
		return fmt.Errorf("generator: %w", err)
	}
	c.sweeps, c.history = s.Sweeps, History{slices.Clip(s.Trace), slices.Clip(s.Draws)}
	var err error
	for _, draw := range s.Draws {
		err = errors.Join(err, load("a draw", c.events, draw, 0, uint8(types-1)))
	}
	return errors.Join(err, load("events", c.events, s.Events, 0, uint8(types-1)))
}
