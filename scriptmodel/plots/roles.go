package plots

import (
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/plot/vg"

	"github.com/scriptmodel/toolkit/internal/table"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/rolefit"
	"github.com/scriptmodel/toolkit/scriptmodel/roles"
)

// RoleScores draws the purity, collocation and F1 of induced roles, beside
// those of the baselines.
func RoleScores(r *roles.Result) *Figure {
	const title = "Induced roles against gold roles"
	if r == nil {
		return noResult("RoleScores")
	}
	scores := rolefit.Of(r).Scores()
	if len(scores) == 0 {
		return notice(title, "The sentences have no gold roles.")
	}
	long := table.New(table.Text("measure"), table.Text("model"), table.Float("score"))
	for _, s := range scores {
		long.Add("f1", s.Model, s.F1)
		long.Add("purity", s.Model, s.Purity)
		long.Add("collocation", s.Model, s.Collocation)
	}
	f := Bars(long.Frame(), "measure", "score", By("model"))
	f.Title, f.Subtitle = title, oneLine(r.Origin())
	return f.sized(f.Width-2*margin, f.panelHeight)
}

// RoleGraph draws the n strongest pairs of the Coupled model's similarity
// graph, from 1 to 50. An arc joins two keys that tend to be one role.
func RoleGraph(r *roles.Result, n int) *Figure {
	const title, mostPairs = "Keys that verbs treat as one role", 50
	if r == nil {
		return noResult("RoleGraph")
	}
	if n < 1 || n > mostPairs {
		return failedf("RoleGraph: n is %d, but must be from 1 to %d", n, mostPairs)
	}
	pairs := rolefit.Of(r).Edges(n)
	if len(pairs) == 0 {
		return notice(title, "There is no pair: only the Coupled model learns a graph, from verbs that join two keys.")
	}
	f := newFigure(title, "The thicker an arc, the more similar its keys. Its number is their similarity; the whole graph's mean is 1.")
	return f.arranging(func(room vg.Length) diagram { return f.keyArcs(pairs, room) })
}

// keyArcs lists keys in a column, and joins each pair on the right. The pairs
// come strongest first.
func (f *Figure) keyArcs(pairs []rolefit.Edge, room vg.Length) diagram {
	const rowHeight, bulge, numberRoom vg.Length = 22, 26, 30
	keys, nameWidth := linkedOrder(pairs), min(200, rowNamesPart*room)
	left := min(bodyText.widest(keys), nameWidth) + 12
	y := func(key string) vg.Length { return rowHeight * (vg.Length(slices.Index(keys, key)) + 0.5) }
	reaches := make([]vg.Length, len(pairs))
	for pair, e := range pairs {
		rowsPassed := abs(y(e.Key)-y(e.Other))/rowHeight - 1
		reaches[pair] = bulge + 64*vg.Length(math.Sqrt(float64(rowsPassed))) // clear of the numbers of the arcs within
	}
	widest := min(slices.Max(reaches), room-left-numberRoom)
	squeeze := widest / slices.Max(reaches)
	reach := func(pair int) vg.Length { return squeeze * reaches[pair] }
	return diagram{max(min(room, minWidth), left+widest+numberRoom), rowHeight * vg.Length(len(keys)), func(p *pen) {
		for pair, e := range slices.Backward(pairs) {
			strength := e.Similarity / pairs[0].Similarity
			arc, handle := p.polyline(left, y(e.Key)), left+reach(pair)*4/3
			arc.CubeTo(p.at(handle, y(e.Key)), p.at(handle, y(e.Other)), p.at(left, y(e.Other)))
			p.stroke(solid(f.shade(mainHue, 0.5+strength/2), vg.Length(0.8+4.2*strength)), arc)
		}
		var written []vg.Point
		for pair, e := range pairs {
			at := vg.Point{X: left + reach(pair) + 5, Y: (y(e.Key) + y(e.Other)) / 2}
			if !slices.ContainsFunc(written, func(other vg.Point) bool {
				return abs(other.X-at.X) < numberRoom-8 && abs(other.Y-at.Y) < tinyText.size
			}) {
				p.text(tinyText.in(ink), at.X, at.Y, fmt.Sprintf("%.1f", e.Similarity))
				written = append(written, at)
			}
		}
		for _, key := range keys {
			p.fill(ink, p.circle(left, y(key), 3))
			p.text(bodyText.right(), left-9, y(key), bodyText.clip(key, nameWidth))
		}
	}}
}

// linkedOrder lists each key once, near its partners, so that arcs are short:
// a pair puts the chains that its two keys are in end to end.
func linkedOrder(pairs []rolefit.Edge) []string {
	var chains [][]string
	find := func(key string) int {
		if i := slices.IndexFunc(chains, func(chain []string) bool { return slices.Contains(chain, key) }); i >= 0 {
			return i
		}
		chains = append(chains, []string{key})
		return len(chains) - 1
	}
	for _, e := range pairs {
		a, b, keyA, keyB := find(e.Key), find(e.Other), e.Key, e.Other
		if a > b {
			a, b, keyA, keyB = b, a, keyB, keyA
		}
		if a == b {
			continue
		}
		if 2*slices.Index(chains[a], keyA) < len(chains[a])-1 {
			slices.Reverse(chains[a])
		}
		if 2*slices.Index(chains[b], keyB) > len(chains[b])-1 {
			slices.Reverse(chains[b])
		}
		chains[a], chains[b] = append(chains[a], chains[b]...), nil
	}
	return slices.Concat(chains...)
}
