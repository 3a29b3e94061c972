package gibbs

// Sweep updates every ESD, and then what the ESDs share.
func (c *Mallows) Sweep() {
	for d := range c.data.NumESDs() {
		if c.model.ThesisMoves {
			// Section 7.2 picks one kind of variable for each ESD.
			c.Apply([...]Move{ThesisEvents, ThesisInversions, Participants}[c.rng.IntN(3)], d)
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
	c.record(c.model.BurnIn, c.point)
}

// Apply makes one move, on ESD d if the move concerns one ESD.
func (c *Mallows) Apply(move Move, d int) {
	switch move {
	case Realize:
		c.within(d, (*Mallows).realize)
	case Swap:
		c.within(d, (*Mallows).swap)
	case Place:
		c.within(d, (*Mallows).placeAll)
	case ThesisEvents:
		c.within(d, (*Mallows).replaceEvents)
	case ThesisInversions:
		c.within(d, (*Mallows).drawInversions)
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

func (c *Mallows) within(d int, move func(*Mallows)) {
	c.open(d)
	move(c)
	c.close()
}
