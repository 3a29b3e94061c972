package gibbs

import (
	"math"
	"slices"
)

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

const unrealized = -1

// A run is the steps [first, end) with their weight under each type.
type run struct {
	first, end int
	weights    []float64
}

// keptReciprocals covers the words of nearly every run.
const keptReciprocals = 16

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
func (c *Chain) row(matrix []float64, j int) []float64 {
	types := c.model.EventTypes
	return matrix[j*types : (j+1)*types : (j+1)*types]
}

// open takes ESD d out of the counts and fills its table.
func (c *Chain) open(d int) {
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
func (c *Chain) close() {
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

// weighTypes computes the factors that no step's content affects: the odds of
// realization (Eq. 5.13), of ending a run, and of having no participant.
func (c *Chain) weighTypes() {
	esd, alpha, repeat := &c.esd, c.model.Realization, c.model.Repetition
	others := float64(c.data.NumESDs() - 1)
	for e, n := range c.realized {
		esd.fresh[e] = (float64(n) + alpha.Yes) / (others - float64(n) + alpha.No)
	}
	if c.model.allowsRuns() {
		for e, n := range c.realized {
			goOn, stop := float64(c.repeated[e])+repeat.Yes, float64(n)+repeat.No
			esd.fresh[e] *= stop / (goOn + stop)
			esd.again[e] = goOn / ((goOn + stop + 1) * esd.fresh[e])
		}
	}
	if c.model.ParticipantTypes == 0 {
		return
	}
	for e, stale := range c.stale {
		if stale {
			c.refreshAbsent(e)
		}
	}
	top := slices.Max(c.logAbsent)
	for e, logAbsent := range c.logAbsent {
		esd.fresh[e] *= max(math.Exp(logAbsent-top), tiny)
	}
}

// weighRun fills row with the weight of the steps [first, end) as one run of
// each type, up to a constant. Counts rise within the run, as Eq. 5.24 has it.
func (c *Chain) weighRun(row []float64, first, end int) {
	// So few factors cannot take a normalized row out of range.
	const safeFactors = 4
	esd := &c.esd
	copy(row, esd.fresh)
	words := 0
	for j := first; j < end; j++ {
		step := &esd.steps[j]
		for _, word := range step.Words {
			multiplyWord(row, c.words.weights(word), c.reciprocals(words), float64(esd.seen[word]))
			esd.seen[word]++
			if words++; words%safeFactors == 0 {
				normalize(row)
			}
		}
		if j > first {
			for e := range row {
				row[e] *= c.goingOn(e, j-first-1)
			}
		}
		if step.Seed != NoSeed {
			for e := range row {
				row[e] *= c.nameProbability(e, first, j)
			}
		}
		normalize(row)
		for _, p := range c.participants[c.data.Starts[esd.index]+j] {
			c.weighParticipant(row, p)
		}
	}
	c.forgetSeen(first, end)
}

// multiplyWord multiplies row by a word's predictive probability under each type.
func multiplyWord(row, weights, reciprocals []float64, seen float64) {
	weights, reciprocals = weights[:len(row)], reciprocals[:len(row)]
	for e := range row {
		row[e] *= (weights[e] + seen) * reciprocals[e]
	}
}

func (c *Chain) forgetSeen(first, end int) {
	for j := first; j < end; j++ {
		for _, word := range c.esd.steps[j].Words {
			c.esd.seen[word] = 0
		}
	}
}

// reciprocals returns the inverse denominators of a run's i-th word. Callers
// ask for i in rising order.
func (c *Chain) reciprocals(i int) []float64 {
	esd := &c.esd
	row := c.row(esd.reciprocals, min(i, keptReciprocals))
	if i >= esd.filled {
		offset := c.words.mass + float64(i)
		for e, total := range c.words.total {
			row[e] = 1 / (float64(total) + offset)
		}
		esd.filled = min(i+1, keptReciprocals)
	}
	return row
}

// goingOn is the factor for one more step in a run of type e that has gone on
// so many times already.
func (c *Chain) goingOn(e, times int) float64 {
	goOn := float64(c.repeated[e]+times) + c.model.Repetition.Yes
	return goOn / (goOn + float64(c.realized[e]) + c.model.Repetition.No + 1)
}

// weighParticipant turns participant type p from absent to present (Eq. 5.16).
func (c *Chain) weighParticipant(row []float64, p int) {
	beta := c.model.Participation
	for e := range row {
		n := c.present[e*c.model.ParticipantTypes+p]
		row[e] *= (float64(n) + beta.Yes) / (float64(c.realized[e]-n) + beta.No)
	}
	normalize(row)
}

// findRuns lists the open ESD's runs with their exact weights, unless they are known.
func (c *Chain) findRuns() {
	esd := &c.esd
	if len(esd.runs) > 0 {
		return
	}
	for e := range esd.runOf {
		esd.runOf[e] = unrealized
	}
	for first := 0; first < len(esd.events); {
		end := runEnd(esd.events, first)
		weights := c.row(esd.cells, first)
		if end-first > 1 {
			weights = c.row(esd.runCells, first)
			c.weighRun(weights, first, end)
		}
		esd.runOf[esd.events[first]] = len(esd.runs)
		esd.runs = append(esd.runs, run{first, end, weights})
		first = end
	}
}

func runEnd(events []uint8, first int) int {
	end := first + 1
	for end < len(events) && events[end] == events[first] {
		end++
	}
	return end
}

// assign gives run k the type e.
func (esd *openESD) assign(k int, e uint8) {
	esd.runOf[e] = k
	if k == unrealized {
		return
	}
	for j := esd.runs[k].first; j < esd.runs[k].end; j++ {
		esd.events[j] = e
	}
}

// followOrder deals the runs to the realized types along the ordering.
func (esd *openESD) followOrder() {
	k := 0
	for _, e := range esd.order {
		if esd.runOf[e] != unrealized {
			esd.assign(k, e)
			k++
		}
	}
}
