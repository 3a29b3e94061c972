package experiments

import (
	"math"
	"math/rand/v2"
	"strconv"

	"github.com/go-gota/gota/series"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/scriptmodel/toolkit/internal/table"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/dispersion"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/mcmc"
	"github.com/scriptmodel/toolkit/scriptmodel/plots"
)

// A probe is a point at which the slice sampler evaluates the density.
type probe struct {
	action string
	x      float64
}

const (
	rejected = "propose: outside, so shrink the interval to here"
	accepted = "propose: inside, so accept"
)

// watchSlice records one transition of mcmc.Slice, and the log of its level u.
func watchSlice(seed uint64, logProb func(float64) float64, x, width float64) (probes []probe, level float64) {
	rng := func() *rand.Rand { return rand.New(rand.NewPCG(seed, 0)) }
	twin := rng() // repeats the sampler's first two draws
	level = logProb(x) - twin.ExpFloat64()
	left := x - width*twin.Float64()
	right := left + width
	mcmc.Slice(rng(), func(at float64) float64 {
		inside, outside := accepted, rejected
		switch at {
		case x:
			inside = "start, and draw the level u below the density"
		case left:
			inside, outside, left = "left end: inside, so step out", "left end: outside", left-width
		case right:
			inside, outside, right = "right end: inside, so step out", "right end: outside", right+width
		}
		if logProb(at) > level {
			probes = append(probes, probe{inside, at})
		} else {
			probes = append(probes, probe{outside, at})
		}
		return logProb(at)
	}, x, width)
	return probes, level
}

func (l *lab) sliceSteps() (Item, error) {
	// In the tiny corpus the first of four events has one inversion in four ESDs.
	posterior := dispersion.NewPrior(1, 3, 4).Update(1, 4)
	const start, width = 1.5, 1.0
	logProb := func(rho float64) float64 { return posterior.LogProb(rho) - posterior.LogProb(start) }
	var probes []probe
	var level float64
	const leastProbes = 7 // enough to step out, shrink and accept
	for seed := l.Config.Seed; len(probes) < leastProbes || probes[len(probes)-2].action != rejected; seed++ {
		probes, level = watchSlice(seed, logProb, start, width)
	}
	rows := table.New(table.Int("step"), table.Text("action"), table.Float("rho"), table.Float("density"), table.Float("u"))
	for i, p := range probes {
		rows.Add(i+1, p.action, p.x, math.Exp(logProb(p.x)), math.Exp(level))
	}
	f := sliceFigure(rows.Frame().Col("rho"), probes, logProb, math.Exp(level))
	note := "The density is the unnormalized posterior of the first event's ρ. The transition is the first, from the seed on, that takes seven steps or more and has to shrink."
	return Item{Table: new(rows.Frame()), Figure: f, Data: tinyData, Note: note}, nil
}

func sliceFigure(rho series.Series, probes []probe, logProb func(float64) float64, u float64) *plots.Figure {
	low, high := rho.Min(), rho.Max()
	f := densityFigure("ρ", min(0, low)-0.2, max(4, high)+0.2, func(x float64) float64 { return math.Exp(logProb(x)) })
	f.Subtitle = "The dashed line is the level u, and the numbers are the table's steps. Hollow points lie outside the slice."
	points := make(plotter.XYs, len(probes))
	for i, p := range probes {
		points[i] = plotter.XY{X: p.x, Y: u}
	}
	line := draw.LineStyle{Color: f.Palette[1], Width: 1, Dashes: []vg.Length{4, 2}}
	f.Plot.Add(&plotter.Line{XYs: plotter.XYs{{X: low, Y: u}, {X: high, Y: u}}, LineStyle: line})
	f.Plot.Add(&plotter.Scatter{XYs: points, GlyphStyleFunc: func(i int) draw.GlyphStyle {
		if math.Exp(logProb(probes[i].x)) > u {
			return draw.GlyphStyle{Color: f.Palette[1], Radius: 3, Shape: draw.CircleGlyph{}}
		}
		return draw.GlyphStyle{Color: f.Palette[1], Radius: 3, Shape: draw.RingGlyph{}}
	}})
	// Neighbours are numbered on opposite sides of the line, since they may be close.
	for rank, i := range rho.Order(false) {
		f.Plot.Add(&plotter.Labels{
			XYs: points[i : i+1], Labels: []string{strconv.Itoa(i + 1)},
			TextStyle: []text.Style{lettering(9, text.XCenter)}, Offset: vg.Point{Y: []vg.Length{11, -9}[rank%2]},
		})
	}
	return f
}
