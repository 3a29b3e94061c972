package gibbs

// A Mallows chain orders the types of each ESD by a generalized Mallows model,
// so a type occurs in an ESD once, as one run of steps.
type Mallows struct {
	walk
	data  *Data
	model Model

	orders       []uint8 // ESD by ESD, the type at each place of its ordering
	participants [][]int // the type of each mention, by step
	rho          []float64

	counts
	words, heads, names *lexicon
	// pass[a*E+b] scales an ordering's probability when a, before b, moves behind it.
	pass []float64

	esd     openESD
	scratch scratch
}

// scratch is working space, so that a sweep allocates nothing.
type scratch struct {
	weights    []float64 // one categorical distribution
	inversions []int     // by type, summed over ESDs
	sharpen    sharpener
}

// NewMallows starts chain number stream of the given seed, at a random state.
func NewMallows(data *Data, model Model, seed, stream uint64) *Mallows {
	c := allocate(data, model)
	c.seed(seed, stream)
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

func allocate(data *Data, model Model) *Mallows {
	types := model.EventTypes
	c := &Mallows{
		data:         data,
		model:        model,
		walk:         newWalk(len(data.Steps)),
		orders:       make([]uint8, data.NumESDs()*types),
		participants: make([][]int, len(data.Steps)),
		rho:          make([]float64, types),
		counts:       newCounts(data, &model),
		words:        newLexicon(data.NumWords, types, model.Words),
		heads:        newLexicon(data.NumHeads, model.ParticipantTypes, model.Heads),
		names:        newLexicon(data.NumSeeds, types, WordPrior{Symmetric: namePrior}),
		pass:         make([]float64, types*types),
		esd:          newOpenESD(data, types),
	}
	c.scratch.weights = make([]float64, max(types, model.ParticipantTypes))
	c.scratch.inversions = make([]int, types)
	c.scratch.sharpen = newSharpener(data)
	for i, step := range data.Steps {
		c.participants[i] = make([]int, len(step.Heads))
	}
	return c
}

// derive computes everything that follows from the state.
func (c *Mallows) derive() {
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

func (c *Mallows) order(d int) []uint8 {
	types := c.model.EventTypes
	return c.orders[d*types : (d+1)*types]
}

// Participants returns the type of each mention of step i.
func (c *Mallows) Participants(i int) []int { return c.participants[i] }

// Rho returns each type's dispersion. The last is always 0.
func (c *Mallows) Rho() []float64 { return c.rho }
