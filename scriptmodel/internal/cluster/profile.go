package cluster

import (
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/scriptmodel/toolkit/internal/numeric"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/text"
)

// A profile sums up each cluster: its words, its meaning, its place and its neighbours.
type profile struct {
	*Steps
	*tally
	clusters []int
	k        int

	words, centres [][]float64 // the sums of terms, term by term, and of meanings, cluster by cluster
	wordSquares    []float64
	centreSquares  []float64
	place          []float64
	// next[a][b] counts the times that b directly follows a. Index k is an ESD's edge.
	next [][]float64
	// shared[a][b] counts the ESDs with both, and before[a][b] those in which a comes first.
	shared, before [][]float64
}

func (s *Steps) profile(draws [][]uint8, clusters []int) *profile {
	k := slices.Max(clusters)
	p := &profile{
		Steps: s, tally: newTally(draws, clusters), clusters: clusters, k: k,
		words: numeric.Table[float64](s.numTerms, k), wordSquares: make([]float64, k), place: make([]float64, k),
		next: numeric.Square[float64](k + 1), shared: numeric.Square[float64](k), before: numeric.Square[float64](k),
	}
	for i, c := range clusters {
		if c == none {
			continue
		}
		p.place[c-1] += s.places[i] / p.sizes[c-1]
		for _, term := range s.terms[i] {
			sum, value := &p.words[term.index][c-1], s.weight(i)*term.value
			p.wordSquares[c-1] += value * (2**sum + value)
			*sum += value
		}
	}
	p.sumMeanings()
	var seen []int
	for _, sequence := range text.ByESD(s.text, clusters) {
		seen = p.countOrder(sequence, seen[:0])
	}
	return p
}

func (p *profile) sumMeanings() {
	if p.meanings == nil {
		return
	}
	p.centres = numeric.Table[float64](p.k, len(p.meanings[0]))
	for i, c := range p.clusters {
		if c != none {
			floats.AddScaled(p.centres[c-1], p.weight(i), p.meanings[i])
		}
	}
	for _, centre := range p.centres {
		p.centreSquares = append(p.centreSquares, floats.Dot(centre, centre))
	}
}

// countOrder counts one ESD. Seen is working space.
func (p *profile) countOrder(sequence, seen []int) []int {
	previous := p.k
	for _, c := range sequence {
		if c--; c < 0 {
			continue
		}
		p.next[previous][c]++
		if previous = c; slices.Contains(seen, c) {
			continue
		}
		for _, a := range seen {
			p.before[a][c]++
			p.shared[a][c]++
			p.shared[c][a]++
		}
		p.shared[c][c]++
		seen = append(seen, c)
	}
	p.next[previous][p.k]++
	return seen
}
