package gibbs

import "math"

// counts are the sufficient statistics of Table 5.1, apart from the words.
type counts struct {
	realized []int // N^e: the ESDs that have type e
	repeated []int // the steps of type e that go on with a run
	present  []int // N^{e,p}, at e*P+p

	// logAbsent[e] is the log probability that a new step of type e has no
	// participant at all. It is out of date where stale is set.
	logAbsent []float64
	stale     []bool
	logNo     []float64 // log(n + beta-)
}

func newCounts(data *Data, model *Model) counts {
	types := model.EventTypes
	c := counts{
		realized:  make([]int, types),
		repeated:  make([]int, types),
		present:   make([]int, types*model.ParticipantTypes),
		logAbsent: make([]float64, types),
		stale:     make([]bool, types),
		logNo:     make([]float64, data.NumESDs()+1),
	}
	for e := range c.stale {
		c.stale[e] = true
	}
	for n := range c.logNo {
		c.logNo[n] = math.Log(float64(n) + model.Participation.No)
	}
	return c
}

// count adds ESD d to the counts that depend on event types, or with a sign of
// -1 takes it out.
func (c *Mallows) count(d, sign int) {
	previous := -1
	for i := c.data.Starts[d]; i < c.data.Starts[d+1]; i++ {
		e := int(c.events[i])
		if e == previous {
			c.repeated[e] += sign
		} else {
			c.realized[e] += sign
		}
		previous = e
		for _, word := range c.data.Steps[i].Words {
			c.words.add(word, e, sign)
		}
		if seed := c.data.Steps[i].Seed; seed != NoSeed {
			c.names.add(seed, e, sign)
		}
		for _, p := range c.participants[i] {
			c.present[e*c.model.ParticipantTypes+p] += sign
		}
		c.stale[e] = true
	}
}

func (c *Mallows) presentIn(e int) []int {
	types := c.model.ParticipantTypes
	return c.present[e*types : (e+1)*types]
}

func (c *Mallows) refreshAbsent(e int) {
	beta, steps := c.model.Participation, c.realized[e]
	sum := 0.0
	for _, n := range c.presentIn(e) {
		sum += c.logNo[steps-n]
	}
	c.logAbsent[e] = sum - float64(c.model.ParticipantTypes)*math.Log(float64(steps)+beta.Yes+beta.No)
	c.stale[e] = false
}
