package crp

import (
	"slices"

	"github.com/scriptmodel/toolkit/scriptmodel/internal/rolefit"
)

// A Graph says how alike each two keys are, over all verbs. Its JSON is part of the roles format.
type Graph struct {
	// Edges join the keys that some verb has both of.
	Edges []rolefit.Edge `json:"edges"`
	// Unseen is the similarity of any other two.
	Unseen float64 `json:"unseen"`
	index  map[[2]string]int
}

// Clone returns a copy that is ready for a search, even if g was read from a file.
func (g *Graph) Clone() *Graph {
	if g == nil {
		return nil
	}
	clone := &Graph{slices.Clone(g.Edges), g.Unseen, make(map[[2]string]int, len(g.Edges))}
	for i, e := range g.Edges {
		clone.index[ends(e.Key, e.Other)] = i
	}
	return clone
}

func ends(a, b string) [2]string { return [2]string{min(a, b), max(a, b)} }

func (g *Graph) similarity(a, b string) float64 {
	if g == nil {
		return 1
	}
	if i, ok := g.index[ends(a, b)]; ok {
		return g.Edges[i].Similarity
	}
	return g.Unseen
}

// A Learner estimates the graph from the partitions of a fixed set of verbs.
type Learner struct {
	// Graph starts with every similarity 1.
	Graph *Graph
	pairs [][]pair // of each verb
}

// A pair is two keys of a verb, by their places in it, and their edge.
type pair struct{ j, k, edge int32 }

// NewLearner finds the edges that the verbs have.
func NewLearner(verbs []Verb) *Learner {
	g := &Graph{[]rolefit.Edge{}, 1, map[[2]string]int{}}
	l := &Learner{Graph: g, pairs: make([][]pair, len(verbs))}
	for v, verb := range verbs {
		for k, key := range verb.Keys {
			for j, other := range verb.Keys[:k] {
				both := ends(other.Name, key.Name)
				edge, ok := g.index[both]
				if !ok {
					edge = len(g.Edges)
					g.index[both], g.Edges = edge, append(g.Edges, rolefit.Edge{Key: both[0], Other: both[1], Similarity: 1})
				}
				l.pairs[v] = append(l.pairs[v], pair{int32(j), int32(k), int32(edge)})
			}
		}
	}
	return l
}

// fixedPointSteps is enough for the similarities to settle.
const fixedPointSteps = 10

// Update re-estimates the graph. Under the dd-CRP key k links to j with
// probability d(k,j) / Z_k, where Z_k is alpha plus the sum of d over the verb's
// other keys. Setting the gradient to zero gives d = C / E, where C counts the
// links between two keys and E sums 1/Z_k + 1/Z_j over the verbs that have
// both. One is added to each to smooth them, and d is scaled to a mean of 1.
func (l *Learner) Update(partitions []Partition, alpha float64) {
	edges := l.Graph.Edges
	if len(edges) == 0 {
		return
	}
	links := l.links(partitions)
	for range fixedPointSteps {
		exposure := make([]float64, len(edges))
		for v, pairs := range l.pairs {
			z := l.sums(pairs, len(partitions[v]))
			for _, p := range pairs {
				exposure[p.edge] += 1/(alpha+z[p.j]) + 1/(alpha+z[p.k])
			}
		}
		var total float64
		for i := range edges {
			edges[i].Similarity = (links[i] + 1) / (exposure[i] + 1)
			total += edges[i].Similarity
		}
		l.Graph.Unseen = float64(len(edges)) / total
		for i := range edges {
			edges[i].Similarity *= l.Graph.Unseen
		}
	}
}

// links returns the expected links on each edge: a key spreads its one link
// over the other keys of its role, in proportion to their similarities.
func (l *Learner) links(partitions []Partition) []float64 {
	links := make([]float64, len(l.Graph.Edges))
	for v, roleOf := range partitions {
		var joined []pair
		for _, p := range l.pairs[v] {
			if roleOf[p.j] == roleOf[p.k] {
				joined = append(joined, p)
			}
		}
		z := l.sums(joined, len(roleOf))
		for _, p := range joined {
			d := l.Graph.Edges[p.edge].Similarity
			links[p.edge] += d/z[p.j] + d/z[p.k]
		}
	}
	return links
}

// sums adds up each key's similarities over the given pairs.
func (l *Learner) sums(pairs []pair, keys int) []float64 {
	sums := make([]float64, keys)
	for _, p := range pairs {
		d := l.Graph.Edges[p.edge].Similarity
		sums[p.j] += d
		sums[p.k] += d
	}
	return sums
}
