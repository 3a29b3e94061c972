package gibbs

import "slices"

// The trace and the draws are bounded: when one is full, every other entry goes
// and the stride doubles. What is kept thus depends on the sweep's number only.
const (
	maxPoints = 2048
	maxDraws  = 16
)

// A Point describes the state after a sweep, without regard to labels. Only a
// Mallows chain has dispersions and inversions.
type Point struct {
	Sweep      int     `json:"sweep"`
	LogJoint   float64 `json:"log_joint"`
	Events     int     `json:"events"`     // the types in use
	MeanRho    float64 `json:"mean_rho"`   // over the types in use
	Inversions float64 `json:"inversions"` // of all types, for each ESD
}

// History is what a chain remembers of its past.
type History struct {
	Trace []Point `json:"trace"`
	// Draws holds the type of every step, for sweeps after the burn-in.
	Draws [][]uint8 `json:"draws"`
}

// record keeps what is due after a sweep.
func (c *walk) record(burnIn int, point func() Point) {
	h := &c.history
	if due(&h.Trace, c.sweeps, maxPoints) {
		h.Trace = append(h.Trace, point())
	}
	if due(&h.Draws, c.sweeps-burnIn, maxDraws) {
		h.Draws = append(h.Draws, slices.Clone(c.events))
	}
}

// due reports whether entry number n, from 1, is to be kept, and makes room for it.
func due[T any](kept *[]T, n, limit int) bool {
	stride := 1
	for n/stride > limit {
		stride *= 2
	}
	if len(*kept) == limit && n > 0 && (n-1)/stride < limit {
		// Results may share the old slice, so it is left as it is.
		thinned := make([]T, limit/2, limit)
		for i := range thinned {
			thinned[i] = (*kept)[2*i+1]
		}
		*kept = thinned
	}
	return n > 0 && n%stride == 0
}

// point needs up-to-date inversion sums.
func (c *Mallows) point() Point {
	p := Point{Sweep: c.sweeps, LogJoint: c.logJoint()}
	dispersions := 0
	for e, n := range c.realized {
		p.Inversions += float64(c.scratch.inversions[e])
		if n > 0 {
			p.Events++
		}
		if n > 0 && e < len(c.rho)-1 {
			p.MeanRho += c.rho[e]
			dispersions++
		}
	}
	p.MeanRho /= float64(max(dispersions, 1))
	p.Inversions /= float64(c.data.NumESDs())
	return p
}
