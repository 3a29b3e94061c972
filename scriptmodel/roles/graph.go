package roles

import "github.com/scriptmodel/toolkit/scriptmodel/roles/internal/crp"

// A graph is the Coupled model's similarities, by the keys' names.
type graph struct {
	Edges  []edge  `json:"edges"`
	Unseen float64 `json:"unseen"`
}

type edge struct {
	Key        string  `json:"key"`
	Other      string  `json:"other"`
	Similarity float64 `json:"similarity"`
}

func (p *problem) decodeGraph(g *crp.Graph) *graph {
	named := &graph{Unseen: g.Unseen, Edges: make([]edge, len(g.Edges))}
	for i, e := range g.Edges {
		a, b := p.keys.Values[e.A], p.keys.Values[e.B]
		named.Edges[i] = edge{min(a, b), max(a, b), e.Similarity}
	}
	return named
}

func (p *problem) encodeGraph(g *graph) *crp.Graph {
	if g == nil {
		return nil
	}
	edges := make([]crp.Edge, len(g.Edges))
	for i, e := range g.Edges {
		edges[i] = crp.Edge{A: p.keys.Add(e.Key), B: p.keys.Add(e.Other), Similarity: e.Similarity}
	}
	return crp.NewGraph(edges, g.Unseen)
}
