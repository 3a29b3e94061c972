package roles

import (
	"github.com/scriptmodel/toolkit/scriptmodel/internal/rolefit"
	"github.com/scriptmodel/toolkit/scriptmodel/roles/internal/crp"
)

// A graph is the Coupled model's similarities, by the keys' names.
type graph struct {
	Edges  []rolefit.Edge `json:"edges"`
	Unseen float64        `json:"unseen"`
}

func (p *problem) decodeGraph(g *crp.Graph) *graph {
	named := &graph{Unseen: g.Unseen, Edges: make([]rolefit.Edge, len(g.Edges))}
	for i, e := range g.Edges {
		a, b := p.keys.Values[e.A], p.keys.Values[e.B]
		named.Edges[i] = rolefit.Edge{Key: min(a, b), Other: max(a, b), Similarity: e.Similarity}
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
