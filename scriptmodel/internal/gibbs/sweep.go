package gibbs

// A Move is one kind of update.
type Move int

// The first six moves update one ESD, and the rest the whole chain.
const (
	Realize Move = iota
	Swap
	Place
	ThesisEvents
	ThesisInversions
	Participants
	Relabel
	Dispersion
	WordPriors
)

// Sweep updates every ESD, and then what the ESDs share.
func (c *Chain) Sweep() {
	for d := range c.data.NumESDs() {
		if c.model.ThesisMoves {
			// Section 7.2 picks one kind of variable for each ESD.
			c.Apply(ThesisEvents+Move(c.rng.IntN(3)), d)
			continue
		}
		c.open(d)
		c.realize()
		c.swap()
		c.place((c.sweeps+d)%placePeriod, placePeriod)
		c.close()
		c.drawParticipants(d)
	}
	if c.model.Relabel && c.sweeps%relabelPeriod == 0 {
		c.relabel()
	}
	c.sweeps++
	c.drawRho()
	c.words.drawPriors(c.rng, c.sweeps)
	c.heads.drawPriors(c.rng, c.sweeps)
	c.record()
}

// Apply makes one move, on ESD d if the move concerns one ESD.
func (c *Chain) Apply(move Move, d int) {
	switch move {
	case Realize:
		c.within(d, (*Chain).realize)
	case Swap:
		c.within(d, (*Chain).swap)
	case Place:
		c.within(d, (*Chain).placeAll)
	case ThesisEvents:
		c.within(d, (*Chain).replaceEvents)
	case ThesisInversions:
		c.within(d, (*Chain).drawInversions)
	case Participants:
		c.drawParticipants(d)
	case Relabel:
		c.relabel()
	case Dispersion:
		c.drawRho()
	case WordPriors:
		c.words.drawAllPriors(c.rng)
		c.heads.drawAllPriors(c.rng)
	}
}

func (c *Chain) within(d int, move func(*Chain)) {
	c.open(d)
	move(c)
	c.close()
}
