package script

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
)

// A posterior is what a model makes of one ESD.
type posterior struct {
	// LogLikelihood is the natural log of the probability that the ESD has just
	// these steps and then ends.
	LogLikelihood float64
	// Next is the probability of each event coming next, if the ESD is
	// unfinished. Next[0] is that of its ending. Foreign steps are passed over.
	Next []float64
}

// A node is a history with its probability given the steps so far.
type node struct {
	history
	weight float64
}

// An edge extends a node by one more step.
type edge struct {
	from, label int
	weight      float64
}

// infer weighs an ESD by the forward algorithm over histories, from
// the log probability of each step under each label.
//
// There are too many histories to keep, so after each step only the likeliest
// go on, with their weights scaled to sum to 1. The likelihood is the product
// of each step's probability under the histories that were kept. So it sums to
// 1 over all ESDs however many are dropped, and is exact if none is.
func (m *orderModel) infer(steps [][]float64) posterior {
	var post posterior
	nodes := []node{{m.start(), 1}}
	for _, step := range steps {
		words, logScale := scaled(step)
		edges, total := m.extend(nodes, words)
		post.LogLikelihood += logScale + math.Log(total)
		nodes = m.merge(nodes, edges)
	}

	ending, p := 0.0, make([]float64, m.end()+1)
	post.Next = make([]float64, m.end())
	for _, n := range nodes {
		m.next(p, n.history)
		ending += n.weight * p[m.end()]
		floats.AddScaled(post.Next, n.weight, p[:m.end()])
	}
	post.Next[0] = ending
	post.LogLikelihood += math.Log(post.Next[0])
	normalized(post.Next)
	return post
}

// extend returns the likeliest ways to label one more step, and the weight of all ways.
func (m *orderModel) extend(nodes []node, words []float64) (edges []edge, total float64) {
	// Lighter edges could hardly matter, and at 0 they would divide by zero.
	const negligible = 1e-9
	floor, p := 0.0, make([]float64, m.end()+1)
	prune := func() {
		slices.SortFunc(edges, func(a, b edge) int {
			if a.weight != b.weight {
				return cmp.Compare(b.weight, a.weight)
			}
			return cmp.Or(a.from-b.from, a.label-b.label)
		})
		if len(edges) > m.beam {
			edges = edges[:m.beam]
			floor = edges[m.beam-1].weight
		}
	}
	for from, n := range nodes {
		m.next(p, n.history)
		for label, word := range words {
			weight := n.weight * p[label] * word
			if total += weight; weight > max(floor, negligible*total) {
				edges = append(edges, edge{from: from, label: label, weight: weight})
			}
		}
		if len(edges) > 2*m.beam {
			prune()
		}
	}
	prune()
	return edges, total
}

// merge returns the nodes that the edges lead to.
func (m *orderModel) merge(nodes []node, edges []edge) []node {
	var merged []node
	total := 0.0
	for _, e := range edges {
		h := m.after(nodes[e.from].history, e.label)
		to := slices.IndexFunc(merged, func(n node) bool { return n.last == h.last && slices.Equal(n.seen, h.seen) })
		if to < 0 {
			to, merged = len(merged), append(merged, node{history: h})
		}
		merged[to].weight += e.weight
		total += e.weight
	}
	for i := range merged {
		merged[i].weight /= total
	}
	return merged
}

// scaled returns exp(logs) as p times exp(logScale), where the highest p is 1.
func scaled(logs []float64) (p []float64, logScale float64) {
	p, logScale = make([]float64, len(logs)), floats.Max(logs)
	for e := range p {
		p[e] = math.Exp(logs[e] - logScale)
	}
	return p, logScale
}

// normalized scales p to sum to 1, and returns it.
func normalized(p []float64) []float64 {
	floats.Scale(1/floats.Sum(p), p)
	return p
}
