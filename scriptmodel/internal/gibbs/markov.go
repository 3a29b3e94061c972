package gibbs

import (
	"errors"
	"slices"
	"sync"

	"github.com/scriptmodel/toolkit/scriptmodel/internal/lanes"
)

// A MarkovModel holds the data and priors of Markov chains, which share it and
// never change it. The caller validates it.
type MarkovModel struct {
	// ESD d is the steps from Starts[d] to before Starts[d+1], and is not empty.
	Starts     []int
	EventTypes int
	// Bags and Vectors are what the steps emit. Vectors may be nil.
	Bags    []*Bag
	Vectors [][]float32
	// Realization is the prior on a type occurring in an ESD, and Repetition on
	// its occurring once more.
	Realization, Repetition Beta
	// Unordered leaves out transitions and precedence.
	Unordered bool
	// BurnIn is the number of sweeps before the first kept draw.
	BurnIn int

	// The tables of the transitions are as long as the corpus, so the first chain makes them for all.
	tablesOnce sync.Once
	gain, loss rising
}

func (m *MarkovModel) numESDs() int  { return len(m.Starts) - 1 }
func (m *MarkovModel) numSteps() int { return m.Starts[m.numESDs()] }

// A Markov chain has a joint that is a product of factors. They overlap, as a
// step's words count in two bags and its place in three ways, so each is raised
// to a power below 1. A type may come anywhere in an ESD, and any number of times.
type Markov struct {
	walk
	model   *MarkovModel
	factors []factor
	// Two of the factors have variables of their own. Either may be nil.
	precedence *precedence
	gaussians  *gaussians

	esd     markovESD
	row     []float32
	padding []float32 // the row of a step that no factor weighs
	used    []bool
}

// A markovESD is the ESD whose steps are being drawn.
type markovESD struct {
	first  int     // its first step, among all
	events []uint8 // part of the chain's
}

// A factor is one part of a Markov chain's joint, with the counts that it needs.
type factor interface {
	// count adds an ESD to the counts, at the start.
	count(esd *markovESD)
	// open and close surround the draws of an ESD's steps.
	open(esd *markovESD)
	close(esd *markovESD)
	// weigh adds to row the log factor for each type of step j, up to a constant.
	// Then settle is told the type drawn, while the step still has its old one.
	weigh(row []float32, esd *markovESD, j int)
	settle(esd *markovESD, j, drawn int)
	logValue() float64
}

// stepwise is for a factor that has nothing to do for a whole ESD.
type stepwise struct{}

func (stepwise) open(*markovESD)  {}
func (stepwise) close(*markovESD) {}

// NewMarkov starts chain number stream of the given seed. Types rise along each ESD.
func NewMarkov(model *MarkovModel, seed, stream uint64) *Markov {
	c := allocateMarkov(model)
	c.seed(seed, stream)
	for d := range model.numESDs() {
		events := c.at(d).events
		for j := range events {
			place := c.rng.Float64()
			if !model.Unordered {
				place = (float64(j) + place) / float64(len(events))
			}
			events[j] = uint8(min(int(place*float64(model.EventTypes)), model.EventTypes-1))
		}
	}
	c.derive()
	c.Apply(Precedence, 0)
	return c
}

// RestoreMarkov returns the chain that was in the given state. It trusts nothing in it.
func RestoreMarkov(model *MarkovModel, s State) (*Markov, error) {
	c := allocateMarkov(model)
	err := c.restore(s, model.EventTypes)
	if c.precedence != nil {
		err = errors.Join(err, c.precedence.restore(s.Precedence))
	}
	if c.gaussians != nil {
		err = errors.Join(err, c.gaussians.restore(s.Worth))
	}
	if err != nil {
		return nil, err
	}
	c.derive()
	return c, nil
}

func allocateMarkov(model *MarkovModel) *Markov {
	const never = -1e30
	width := lanes.Padded(model.EventTypes)
	c := &Markov{
		walk: newWalk(model.numSteps()), model: model, factors: []factor{newOccurrences(model)},
		row: make([]float32, width), padding: slices.Repeat([]float32{never}, width), used: make([]bool, model.EventTypes),
	}
	clear(c.padding[:model.EventTypes])
	for _, bag := range model.Bags {
		c.factors = append(c.factors, newBagCounts(bag, model.EventTypes))
	}
	if !model.Unordered {
		c.precedence = newPrecedence(model.EventTypes)
		c.factors = append(c.factors, newTransitions(model), c.precedence)
	}
	if model.Vectors != nil {
		c.gaussians = newGaussians(model)
		c.factors = append(c.factors, c.gaussians)
	}
	return c
}

func (c *Markov) derive() {
	for d := range c.model.numESDs() {
		for _, f := range c.factors {
			f.count(c.at(d))
		}
	}
}

func (c *Markov) at(d int) *markovESD {
	c.esd = markovESD{c.model.Starts[d], c.events[c.model.Starts[d]:c.model.Starts[d+1]]}
	return &c.esd
}

// Sweep draws every step's type, and then what the ESDs share.
func (c *Markov) Sweep() {
	for d := range c.model.numESDs() {
		c.retype(d)
	}
	if c.sweeps++; c.sweeps%precedencePeriod == 0 {
		c.Apply(Precedence, 0)
	}
	if c.sweeps >= worthFrom {
		c.Apply(Worth, 0)
	}
	c.record(c.model.BurnIn, c.point)
}

// Apply makes one move, on ESD d if the move concerns one ESD.
func (c *Markov) Apply(move Move, d int) {
	switch {
	case move == Retype:
		c.retype(d)
	case move == Precedence && c.precedence != nil:
		c.precedence.draw(c.rng)
	case move == Worth && c.gaussians != nil:
		c.gaussians.drawWorth(c.rng)
	}
}

// retype draws the type of each step of ESD d in turn, given all else.
func (c *Markov) retype(d int) {
	esd, row := c.at(d), c.row
	for _, f := range c.factors {
		f.open(esd)
	}
	for j, old := range esd.events {
		copy(row, c.padding)
		for _, f := range c.factors {
			f.weigh(row, esd, j)
		}
		drawn := int(old)
		// Most steps keep their type, so it is tried first.
		if rest := c.rng.Float32()*lanes.Exp(row) - row[old]; rest >= 0 {
			row[old] = 0
			for e := 0; e < len(row) && rest >= 0; e++ {
				if row[e] > 0 {
					drawn, rest = e, rest-row[e]
				}
			}
		}
		for _, f := range c.factors {
			f.settle(esd, j, drawn)
		}
		esd.events[j] = uint8(drawn)
	}
	for _, f := range c.factors {
		f.close(esd)
	}
}

// LogJoint is the sum of the factors' logs.
func (c *Markov) LogJoint() (sum float64) {
	for _, f := range c.factors {
		sum += f.logValue()
	}
	return sum
}

func (c *Markov) point() Point {
	p := Point{Sweep: c.sweeps, LogJoint: c.LogJoint()}
	clear(c.used)
	for _, e := range c.events {
		if !c.used[e] {
			c.used[e] = true
			p.Events++
		}
	}
	return p
}

// Worth returns the share of the vectors' variance that lies between types, or 0.
func (c *Markov) Worth() float64 {
	if c.gaussians == nil {
		return 0
	}
	return c.gaussians.worth
}

// State returns a snapshot that later sweeps leave alone.
func (c *Markov) State() State {
	s := c.state()
	if c.precedence != nil {
		s.Precedence = slices.Clone(c.precedence.chances)
	}
	s.Worth = c.Worth()
	return s
}
