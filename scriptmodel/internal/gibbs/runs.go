package gibbs

const unrealized = -1

// A run is the steps [first, end) with their weight under each type.
type run struct {
	first, end int
	weights    []float64
}

// findRuns lists the open ESD's runs with their exact weights, unless they are known.
func (c *Mallows) findRuns() {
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
