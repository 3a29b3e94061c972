package gibbs

import (
	"cmp"
	"errors"
	"fmt"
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
	// Step i may have only the types of Ranges[Classes[i]]. Without ranges it may have any.
	Classes []int
	Ranges  []Range
	// Bags and vectors are what the steps emit.
	Bags []*Bag
	// Vectors returns the steps' points in each space, of which any may be nil. A chain
	// calls it when it first needs them, which one that is only restored never does.
	Vectors func() [Spaces][][]float32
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

// A Range is the types from First to before End.
type Range struct{ First, End int }

// class returns the index of step i's range.
func (m *MarkovModel) class(i int) int {
	if m.Classes == nil {
		return 0
	}
	return m.Classes[i]
}

func (m *MarkovModel) ranges() []Range {
	if m.Ranges == nil {
		return []Range{{0, m.EventTypes}}
	}
	return m.Ranges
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
	// These factors have variables of their own. Precedence may be nil, and so may each
	// of the gaussians, which join the factors when hasVectors is set.
	precedence *precedence
	gaussians  [Spaces]*gaussians
	worths     [Spaces]float64
	hasVectors bool

	esd   markovESD
	row   []float32
	masks [][]float32 // by class, the row of a step that no factor weighs
	used  []bool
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
		esd := c.at(d)
		for j := range esd.events {
			place, types := c.rng.Float64(), model.ranges()[model.class(esd.first+j)]
			if !model.Unordered {
				place = (float64(j) + place) / float64(len(esd.events))
			}
			esd.events[j] = uint8(min(types.First+int(place*float64(types.End-types.First)), types.End-1))
		}
	}
	c.derive()
	c.drawPrecedence()
	return c
}

// RestoreMarkov returns the chain that was in the given state. It trusts nothing in it.
func RestoreMarkov(model *MarkovModel, s State) (*Markov, error) {
	c := allocateMarkov(model)
	err := c.restore(s, model.EventTypes)
	if c.precedence != nil {
		err = errors.Join(err, c.precedence.restore(s.Precedence))
	}
	for k, worth := range [Spaces]float64{s.MeaningWorth, s.Worth} {
		if c.worths[k] = worth; worth != 0 && !(worthAt(0) <= worth && worth <= worthAt(worths-1)) {
			err = errors.Join(err, errors.New("the vectors' worth is out of range"))
		}
	}
	for i, e := range c.events {
		if err == nil && c.masks[model.class(i)][e] != 0 {
			err = fmt.Errorf("step %d has a type of another speaker or activity", i+1)
		}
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
		row: make([]float32, width), used: make([]bool, model.EventTypes),
	}
	for _, types := range model.ranges() {
		mask := slices.Repeat([]float32{never}, width)
		clear(mask[types.First:types.End])
		c.masks = append(c.masks, mask)
	}
	for _, bag := range model.Bags {
		c.factors = append(c.factors, newBagCounts(bag, model.EventTypes))
	}
	if !model.Unordered {
		c.precedence = newPrecedence(model.EventTypes)
		c.factors = append(c.factors, newTransitions(model), c.precedence)
	}
	return c
}

// addVectors makes a factor for each space, unless that is done.
func (c *Markov) addVectors() {
	if c.hasVectors || c.model.Vectors == nil {
		return
	}
	c.hasVectors = true
	spaces, power := c.model.Vectors(), vectorPower
	if spaces[0] != nil && spaces[1] != nil {
		power /= 2
	}
	for k, vectors := range spaces {
		if vectors != nil {
			c.gaussians[k] = newGaussians(vectors, c.events, c.model.EventTypes, power, cmp.Or(c.worths[k], worthAt(firstWorth)))
			c.factors = append(c.factors, c.gaussians[k])
		}
	}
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
	c.addVectors()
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
	c.addVectors()
	switch move {
	case Retype:
		c.retype(d)
	case Precedence:
		c.drawPrecedence()
	case Worth:
		for k, g := range c.gaussians {
			if g != nil {
				c.worths[k] = g.drawWorth(c.rng)
			}
		}
	}
}

func (c *Markov) drawPrecedence() {
	if c.precedence != nil {
		c.precedence.draw(c.rng)
	}
}

// retype draws the type of each step of ESD d in turn, given all else.
func (c *Markov) retype(d int) {
	esd, row := c.at(d), c.row
	for _, f := range c.factors {
		f.open(esd)
	}
	for j, old := range esd.events {
		copy(row, c.masks[c.model.class(esd.first+j)])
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
	c.addVectors()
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

// State returns a snapshot that later sweeps leave alone.
func (c *Markov) State() State {
	s := c.state()
	if c.precedence != nil {
		s.Precedence = slices.Clone(c.precedence.chances)
	}
	s.MeaningWorth, s.Worth = c.worths[0], c.worths[1]
	return s
}
