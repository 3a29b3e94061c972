package gibbs

import "math/rand/v2"

// A Chain is one Markov chain. It is not safe for concurrent use.
type Chain struct {
	data   *Data
	model  Model
	source *rand.PCG
	rng    *rand.Rand
	sweeps int

	orders       []uint8 // ESD by ESD, the type at each place of its ordering
	events       []uint8 // the type of each step
	participants [][]int // the type of each mention, by step
	rho          []float64

	counts
	words, heads, names *lexicon
	// pass[a*E+b] scales an ordering's probability when a, before b, moves behind it.
	pass []float64

	esd     openESD
	scratch scratch
	history History
}

// scratch is working space, so that a sweep allocates nothing.
type scratch struct {
	weights    []float64 // one categorical distribution
	inversions []int     // by type, summed over ESDs
	sharpen    sharpener
}

// New starts chain number stream of the given seed, at a random state.
func New(data *Data, model Model, seed, stream uint64) *Chain {
	c := allocate(data, model)
	// Neighbouring seeds must not start PCG at neighbouring states.
	var key [32]byte
	for i := range 8 {
		key[i], key[8+i] = byte(seed>>(8*i)), byte(stream>>(8*i))
	}
	mixer := rand.NewChaCha8(key)
	c.source.Seed(mixer.Uint64(), mixer.Uint64())

	for d := range data.NumESDs() {
		c.startESD(d)
	}
	c.startParticipants()
	if !model.Unordered {
		for e := range len(c.rho) - 1 {
			c.rho[e] = model.Rho0
		}
	}
	c.derive()
	return c
}

func allocate(data *Data, model Model) *Chain {
	types := model.EventTypes
	c := &Chain{
		data:         data,
		model:        model,
		source:       rand.NewPCG(0, 0),
		orders:       make([]uint8, data.NumESDs()*types),
		events:       make([]uint8, len(data.Steps)),
		participants: make([][]int, len(data.Steps)),
		rho:          make([]float64, types),
		counts:       newCounts(data, &model),
		words:        newLexicon(data.NumWords, types, model.Words),
		heads:        newLexicon(data.NumHeads, model.ParticipantTypes, model.Heads),
		names:        newLexicon(data.NumSeeds, types, WordPrior{Symmetric: namePrior}),
		pass:         make([]float64, types*types),
		esd:          newOpenESD(data, types),
	}
	c.rng = rand.New(c.source)
	c.scratch.weights = make([]float64, max(types, model.ParticipantTypes))
	c.scratch.inversions = make([]int, types)
	c.scratch.sharpen = newSharpener(data)
	for i, step := range data.Steps {
		c.participants[i] = make([]int, len(step.Heads))
	}
	return c
}

// derive computes everything that follows from the state.
func (c *Chain) derive() {
	for d := range c.data.NumESDs() {
		c.count(d, +1)
	}
	for i, step := range c.data.Steps {
		for m, head := range step.Heads {
			c.heads.add(head, c.participants[i][m], +1)
		}
	}
	c.words.refreshPriors()
	c.heads.refreshPriors()
	c.names.refreshPriors()
	c.refreshPass()
}

func (c *Chain) order(d int) []uint8 {
	types := c.model.EventTypes
	return c.orders[d*types : (d+1)*types]
}

// Sweeps counts the sweeps done.
func (c *Chain) Sweeps() int { return c.sweeps }

// Events returns the type of each step. The chain keeps using the slice.
func (c *Chain) Events() []uint8 { return c.events }

// Participants returns the type of each mention of step i.
func (c *Chain) Participants(i int) []int { return c.participants[i] }

// Rho returns each type's dispersion. The last is always 0.
func (c *Chain) Rho() []float64 { return c.rho }

// History returns the trace and the kept draws.
func (c *Chain) History() *History { return &c.history }
