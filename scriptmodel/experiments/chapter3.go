package experiments

import (
	"fmt"
	"math/rand/v2"

	"gonum.org/v1/gonum/stat/distuv"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg/draw"

	"github.com/scriptmodel/toolkit/internal/table"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/mcmc"
	"github.com/scriptmodel/toolkit/scriptmodel/plots"
)

// gridPoints is the number of points of a drawn curve.
const gridPoints = 200

func (l *lab) rng() *rand.Rand { return rand.New(rand.NewPCG(l.Config.Seed, 0)) }

func (l *lab) betaDensities() (Item, error) {
	rows := table.New(table.Float("θ"), table.Float("density"), table.Text("shape"))
	for _, b := range []distuv.Beta{{Alpha: 0.5, Beta: 0.5}, {Alpha: 1, Beta: 1}, {Alpha: 2, Beta: 2}, {Alpha: 2, Beta: 5}, {Alpha: 0.7, Beta: 0.1}} {
		for i := 2; i <= gridPoints-2; i++ {
			x := float64(i) / gridPoints
			if density := b.Prob(x); density < 4 { // some rise without bound at the ends
				rows.Add(x, density, fmt.Sprintf("Beta(%g, %g)", b.Alpha, b.Beta))
			}
		}
	}
	return Item{
		Figure: plots.Curves(rows.Frame(), "θ", "density", plots.By("shape")), Data: "no data (formulas)",
		Note: "Parameters above 1 give one mode, and below 1 push the mass to the ends. Beta(0.7, 0.1) is the thesis's prior on an event's occurring.",
	}, nil
}

func (l *lab) sliceSamples() (Item, error) {
	rng, x := l.rng(), 0.0
	rows, dots := table.New(table.Int("draw"), table.Float("x")), plotter.XYs{}
	for i := range 100 {
		x = mcmc.Slice(rng, func(x float64) float64 { return -x * x / 2 }, x, 1)
		rows.Add(i+1, x)
		dots = append(dots, plotter.XY{X: x, Y: -0.01 - 0.0005*float64(i)})
	}
	f := densityFigure("x", -4, 4, distuv.UnitNormal.Prob)
	f.Plot.Add(&plotter.Scatter{XYs: dots, GlyphStyle: draw.GlyphStyle{Color: f.Palette[1], Radius: 1.8, Shape: draw.CircleGlyph{}}})
	f.Plot.Y.Min = -0.07
	f.Subtitle = "The curve is the true density. The dots under it are the draws, the first at the top."
	return Item{Table: new(rows.Frame()), Figure: f, Data: "100 draws of the slice sampler", Note: "The sampler sees only the unnormalized density.", onlyPlotted: true}, nil
}

func densityFigure(name string, low, high float64, density func(float64) float64) *plots.Figure {
	rows := table.New(table.Float(name), table.Float("density"))
	for i := range gridPoints + 1 {
		x := low + (high-low)*float64(i)/gridPoints
		rows.Add(x, density(x))
	}
	return plots.Curves(rows.Frame(), name, "density")
}
