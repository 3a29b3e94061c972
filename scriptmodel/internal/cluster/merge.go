package cluster

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/scriptmodel/toolkit/internal/numeric"
)

// mergeAbove is the log odds of being one event at which two clusters are merged.
const mergeAbove = 0.55

// mostWorth caps the vectors' say in merging. A higher worth tells of texts that
// recur, and not that like meanings are one event.
const mostWorth = 0.3

// A pair is two clusters, by index, with the log odds that they are one event.
type pair struct {
	a, b    int
	logOdds float64
}

// merge joins the fragments of each event, and further clusters if there are
// more than fit.Most. A cluster is in one merger a round, and named ones stay apart.
func (s *Steps) merge(fit Fit, clusters []int) {
	for merged := true; merged; {
		p := s.profile(fit.Draws, clusters)
		into, busy, left := make([]int, p.k), make([]bool, p.k), p.k
		for c := range into {
			into[c] = c
		}
		for _, pair := range p.pairs(fit) {
			forced := left == p.k && fit.Most > 0 && left > fit.Most
			if !busy[pair.a] && !busy[pair.b] && (pair.logOdds > mergeAbove || forced) {
				into[pair.b] = pair.a
				left--
			}
			// A cluster whose best partner is taken waits for the next round.
			busy[pair.a], busy[pair.b] = true, true
		}
		rename(clusters, into)
		merged = left < p.k
	}
}

// pairs returns the likely pairs and the likeliest of the others, best first.
func (p *profile) pairs(fit Fit) []pair {
	together, words := p.coAssignment(), gram(p.words, p.k)
	previous, next := gram(p.next, p.k+1), gram(transposed(p.next), p.k+1)
	var likely []pair
	worth := min(fit.Worth, mostWorth)
	runnerUp := pair{logOdds: math.Inf(-1)}
	for b := p.data.NumSeeds; b < p.k; b++ {
		for a := range b {
			meaning := 0.0
			if p.centres != nil {
				meaning = cosine(floats.Dot(p.centres[a], p.centres[b]), p.centreSquares[a]*p.centreSquares[b])
			}
			logOdds := weigh(
				cue{-3.93, 1},
				cue{2.18, math.Sqrt(likeness(together, a, b))},
				cue{5.45, likeness(words, a, b)},
				cue{-0.49, math.Abs(p.place[a] - p.place[b])},
				cue{-0.67, p.shared[a][b] / min(p.shared[a][a], p.shared[b][b])},
				cue{2, likeness(next, a, b)},
				cue{1.76, likeness(previous, a, b)},
				cue{-0.23, math.Log(min(p.sizes[a], p.sizes[b]))},
				cue{3, worth * meaning},
				cue{0.6, worth},
				cue{-2, worth * likeness(words, a, b)},
				// Only nearly equal meanings count in full.
				cue{6, fit.Worth * math.Pow(max(meaning, 0), 8)},
			)
			if logOdds > mergeAbove {
				likely = append(likely, pair{a, b, logOdds})
			} else if logOdds > runnerUp.logOdds {
				runnerUp = pair{a, b, logOdds}
			}
		}
	}
	slices.SortStableFunc(likely, func(x, y pair) int { return cmp.Compare(y.logOdds, x.logOdds) })
	if runnerUp.b > 0 {
		return append(likely, runnerUp)
	}
	return likely
}

// likeness is the cosine of two vectors, given the dot products of all.
func likeness(products [][]float64, a, b int) float64 {
	return cosine(products[a][b], products[a][a]*products[b][b])
}

// gram returns the dot products of the columns of a sparse table.
func gram(rows [][]float64, columns int) [][]float64 {
	products := numeric.Square[float64](columns)
	var filled []int
	for _, row := range rows {
		filled = filled[:0]
		for b, x := range row {
			if x == 0 {
				continue
			}
			filled = append(filled, b)
			for _, a := range filled {
				products[a][b] += row[a] * x
			}
		}
	}
	return products
}

func transposed(square [][]float64) [][]float64 {
	columns := numeric.Square[float64](len(square))
	for a, row := range square {
		for b, x := range row {
			columns[b][a] = x
		}
	}
	return columns
}
