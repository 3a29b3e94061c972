package contrast

import "math"

// z95 is the normal quantile of a central 95% interval.
const z95 = 1.959963984540054

// A Count is the sum of some ESDs' answers, where yes is 1, and the number of those ESDs.
type Count struct{ Sum, Of int }

// Mean is that of the answers.
func (c Count) Mean() float64 { return float64(c.Sum) / float64(c.Of) }

// Share returns the part that says yes, with Wilson's 95% confidence interval.
func (c Count) Share() (share, low, high float64) {
	yes, n := float64(c.Sum), float64(c.Of)
	share = yes / n
	middle, half := (yes+z95*z95/2)/(n+z95*z95), z95*math.Sqrt(yes*(1-share)+z95*z95/4)/(n+z95*z95)
	return share, min(max(middle-half, 0), share), max(min(middle+half, 1), share)
}

// newcombe returns our share less theirs, with the 95% confidence interval of
// Newcombe (1998, method 10).
func newcombe(ours, theirs Count) (difference, low, high float64) {
	a, aLow, aHigh := ours.Share()
	b, bLow, bHigh := theirs.Share()
	return a - b, a - b - math.Hypot(a-aLow, bHigh-b), a - b + math.Hypot(aHigh-a, b-bLow)
}
