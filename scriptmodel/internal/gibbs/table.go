package gibbs

// An openESD is the ESD that is out of the counts, with its tables.
//
// Types within an ESD are distinct from run to run, so the probability of a
// labelling, given the other ESDs, is exactly the product of its runs' weights.
type openESD struct {
	index  int
	steps  []Step
	order  []uint8
	events []uint8
	before []uint8 // the events when it was opened

	fresh []float64 // the weight of starting a run, by type
	again []float64 // the weight of going on with one, divided by fresh
	cells []float64 // steps x types: each step's weight as a run of its own

	runs     []run
	runCells []float64 // the rows of the runs of several steps
	runOf    []int     // the run of each type, or unrealized

	reciprocals []float64 // row i is 1 / (words of the type + prior mass + i)
	filled      int       // the rows of reciprocals that are up to date
	seen        []int32   // how often each word has come up in the run at hand
	forward     []float64 // steps x places
	proposal    []uint8
}

func newOpenESD(data *Data, types int) openESD {
	longest := 0
	for d := range data.NumESDs() {
		longest = max(longest, data.Starts[d+1]-data.Starts[d])
	}
	return openESD{
		before:      make([]uint8, longest),
		fresh:       make([]float64, types),
		again:       make([]float64, types),
		cells:       make([]float64, longest*types),
		runs:        make([]run, 0, longest),
		runCells:    make([]float64, longest*types),
		runOf:       make([]int, types),
		reciprocals: make([]float64, (keptReciprocals+1)*types),
		seen:        make([]int32, data.NumWords),
		forward:     make([]float64, (longest+1)*types),
		proposal:    make([]uint8, longest),
	}
}

// row returns row j of a matrix with a column for each event type.
func (c *Mallows) row(matrix []float64, j int) []float64 {
	types := c.model.EventTypes
	return matrix[j*types : (j+1)*types : (j+1)*types]
}

// open takes ESD d out of the counts and fills its table.
func (c *Mallows) open(d int) {
	c.count(d, -1)
	esd := &c.esd
	first, end := c.data.Starts[d], c.data.Starts[d+1]
	esd.index, esd.filled = d, 0
	esd.steps, esd.events, esd.order = c.data.Steps[first:end], c.events[first:end], c.order(d)
	esd.runs = esd.runs[:0]
	copy(esd.before, esd.events)
	c.weighTypes()
	for j := range esd.steps {
		c.weighRun(c.row(esd.cells, j), j, j+1)
	}
}

// close puts the open ESD back into the counts.
func (c *Mallows) close() {
	esd := &c.esd
	c.count(esd.index, +1)
	if !c.words.followsLabels() {
		return
	}
	for j, step := range esd.steps {
		for _, word := range step.Words {
			c.words.relabelled(c.rng, word, int(esd.before[j]), int(esd.events[j]))
		}
	}
}
