package contrast

import "math"

// z95 is the normal quantile of a central 95% interval.
const z95 = 1.959963984540054

// A Count is how many ESDs say yes, of those that were asked.
type Count struct{ Yes, Of int }

// Share returns the part that says yes, with Wilson's 95% confidence interval.
func (c Count) Share() (share, low, high float64) {
	yes, n := float64(c.Yes), float64(c.Of)
	share = yes / n
	middle, half := (yes+z95*z95/2)/(n+z95*z95), z95*math.Sqrt(yes*(1-share)+z95*z95/4)/(n+z95*z95)
	return share, min(max(middle-half, 0), share), max(min(middle+half, 1), share)
}

// Difference returns our share less theirs, with the 95% confidence interval of
// Newcombe (1998, method 10).
func (c Comparison) Difference() (difference, low, high float64) {
	a, aLow, aHigh := c.Ours.Share()
	b, bLow, bHigh := c.Theirs.Share()
	return a - b, a - b - math.Hypot(a-aLow, bHigh-b), a - b + math.Hypot(aHigh-a, b-bLow)
}
