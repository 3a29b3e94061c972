package script

import "gonum.org/v1/gonum/floats"

// firmOrder is how sure the script must be of two steps' order to object to the other.
const firmOrder = 0.9

// An Oddity is a step that does not fit the script.
type Oddity struct {
	Place, Event int
	// Reason is "foreign", "too early" or "too late".
	Reason      string
	Probability float64
	// Other is the place of the step that it should follow or precede, unless it is foreign.
	Other int
}

// Unusual returns the steps of an ESD that do not fit.
func (l *Labelled) Unusual(esd int) []Oddity {
	var odd []Oddity
	post := l.posteriors[esd]
	clashes := l.Script.oracle().clashes(post)
	for j, other := range blame(clashes) {
		switch e := post.Labels[j]; {
		case e == None:
			odd = append(odd, Oddity{j, e, "foreign", post.Confidence[j], j})
		case other > j:
			odd = append(odd, Oddity{j, e, "too early", clashes[j][other], other})
		case other < j:
			odd = append(odd, Oddity{j, e, "too late", clashes[j][other], other})
		}
	}
	return odd
}

// clashes returns, for every two steps, the probability that their events come
// the other way round, or 0 if that is not firm.
func (o *oracle) clashes(post posterior) [][]float64 {
	clashes := square[float64](len(post.Labels))
	for j, later := range post.Labels {
		for i, earlier := range post.Labels[:j] {
			if reversed := o.before.At(later, earlier); reversed >= firmOrder {
				clashes[i][j], clashes[j][i] = reversed, reversed
			}
		}
	}
	return clashes
}

// blame sets aside the step with most clashes until none is left. For each such
// step it returns the farthest that it clashed with, and for the others their own index.
func blame(clashes [][]float64) []int {
	others, load := upTo(len(clashes)), make([]float64, len(clashes))
	for j, row := range clashes {
		load[j] = floats.Sum(row)
	}
	for {
		worst := floats.MaxIdx(load)
		if load[worst] < firmOrder/2 { // what rounding leaves of no clash
			return others
		}
		reach := 0
		for j, clash := range clashes[worst] {
			if distance := max(j-worst, worst-j); clash > 0 && others[j] == j && distance > reach {
				others[worst], reach = j, distance
			}
		}
		floats.Sub(load, clashes[worst])
		load[worst] = 0
	}
}
