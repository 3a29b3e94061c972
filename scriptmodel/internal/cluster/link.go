package cluster

import "slices"

// link clusters items by average linkage, weighted by their sizes, for as long
// as two groups have a mean affinity of at least threshold. It overwrites
// affinity, and names each item's group by its lowest member.
//
// It follows chains of nearest neighbours, which takes quadratic time and
// gives the groups that joining the best pair each time would.
func link(affinity [][]float64, sizes []float64, threshold float64) []int {
	sizes = slices.Clone(sizes) // a group that is done, or joined to another, gets size 0
	groups := make([]int, len(sizes))
	for i := range groups {
		groups[i] = i
	}
	for start := 0; start < len(sizes); start++ {
		for chain := []int{start}; sizes[start] > 0; {
			if len(chain) == 0 {
				chain = append(chain, start)
			}
			last, previous := chain[len(chain)-1], chain[max(len(chain)-2, 0)]
			switch next := nearest(affinity[last], sizes, last, previous); {
			case next == last || affinity[last][next] < threshold:
				sizes[last] = 0 // averaging can never raise its affinities
				chain = chain[:len(chain)-1]
			case next == previous:
				join(affinity, sizes, groups, min(last, next), max(last, next))
				chain = chain[:len(chain)-2]
			default:
				chain = append(chain, next)
			}
		}
	}
	return groups
}

// nearest returns the open group closest to self, or self if there is none. A
// tie goes to previous, so that a chain cannot run in a circle.
func nearest(row, sizes []float64, self, previous int) int {
	best := previous
	for other, size := range sizes {
		if size > 0 && other != self && (best == self || row[other] > row[best]) {
			best = other
		}
	}
	return best
}

func join(affinity [][]float64, sizes []float64, groups []int, kept, gone int) {
	total := sizes[kept] + sizes[gone]
	for i := range groups {
		mean := (sizes[kept]*affinity[kept][i] + sizes[gone]*affinity[gone][i]) / total
		affinity[kept][i], affinity[i][kept] = mean, mean
		if groups[i] == gone {
			groups[i] = kept
		}
	}
	sizes[kept], sizes[gone] = total, 0
}

// closestGroup returns the group with the highest mean affinity to one further
// item, and whether that reaches the threshold.
func closestGroup(row []float64, groups []int, sizes []float64, threshold float64) (best int, ok bool) {
	sums, totals := make([]float64, len(row)), make([]float64, len(row))
	for i, affinity := range row {
		sums[groups[i]] += sizes[i] * affinity
		totals[groups[i]] += sizes[i]
	}
	for group, total := range totals {
		if total > 0 && sums[group]/total >= threshold {
			best, ok, threshold = group, true, sums[group]/total
		}
	}
	return best, ok
}
