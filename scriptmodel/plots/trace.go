package plots

import (
	"fmt"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"

	"github.com/scriptmodel/toolkit/internal/plural"
	"github.com/scriptmodel/toolkit/internal/table"
	"github.com/scriptmodel/toolkit/scriptmodel"
)

// linePoints is about the most points in a curve, or in a panel of Trace.
const linePoints = 1600

var burnInColor = rgb(0xeef1f4)

// Trace draws every chain sweep by sweep: the log joint, the number of events
// in use and the mean rho, a panel each. The burn-in is shaded.
func Trace(r *scriptmodel.Result) *Figure {
	if err := check("Trace", r); err != nil {
		return failed(err)
	}
	trace := r.Trace()
	if trace.Nrow() == 0 {
		return notice(titled("Trace", r), "There is no trace: no sweep was sampled for this result.")
	}
	chains, sweeps := groups(trace.Col("chain").Records()), trace.Col("sweep").Float()
	f := newFigure(titled("Trace", r), fmt.Sprintf("%s of %s. Lines that level off have settled.", plural.Count(len(chains), "chain"), plural.Count(r.Sweeps(), "sweep")))
	burnIn := float64(min(r.Config().BurnIn, r.Sweeps()))

	var panels []*plot.Plot
	for _, quantity := range [][2]string{{"log_joint", "log joint"}, {"events", "events in use"}, {"mean_rho", "mean rho"}} {
		values := trace.Col(quantity[0]).Float()
		low, high, ok := extent(values)
		if !ok || quantity[0] == "mean_rho" && r.Config().NoGMM {
			continue
		}
		p := newPanel()
		p.Add(marks(func(p *pen, x, y func(float64) vg.Length) {
			p.fill(burnInColor, p.box(x(0), y(high), x(burnIn)-x(0), y(low)-y(high)))
		}))
		addGrid(p, false, true)
		for i, chain := range chains {
			points := envelope(finitePoints(sweeps, values, chain.rows), max(linePoints/len(chains), 60))
			// Wrapping a line hides its GlyphBoxes, which gonum would compute many times over.
			p.Add(struct{ plot.Plotter }{&plotter.Line{XYs: points, LineStyle: f.lineStyle(i, 0.8)}})
			if len(points) == 1 {
				p.Add(dots(points, f.lineStyle(i, 0).Color))
			}
		}
		p.Y.Label.Text = quantity[1]
		if quantity[0] == "events" {
			p.Y.Tick.Marker = plot.TickerFunc(wholeTicks)
		}
		span(&p.Y, low, high)
		low, high = p.Y.Min, p.Y.Max
		p.X.Min, p.X.Max, p.X.Tick.Marker = 0, float64(slices.Max(table.Ints(trace, "sweep"))), plot.TickerFunc(wholeTicks)
		panels = append(panels, p)
	}
	panels[len(panels)-1].X.Label.Text = "sweep"
	f.Plot, f.Below = panels[0], panels[1:]

	if len(chains) <= 8 {
		for i, chain := range chains {
			f.explainLine("chain "+chain.name, f.lineStyle(i, 0.8))
		}
	}
	if burnIn > 0 {
		f.explainFill("burn-in", burnInColor)
	}
	return f.sized(480, 20+100*vg.Length(len(panels)))
}

// envelope thins a line to about so many points. It keeps the ends, and the
// lowest and highest point of each stretch, so that no spike is lost.
func envelope(points plotter.XYs, most int) plotter.XYs {
	if len(points) <= most {
		return points
	}
	kept := plotter.XYs{points[0]}
	for stretch := range slices.Chunk(points, 2*len(points)/most+1) {
		low, high := 0, 0
		for i, p := range stretch {
			if p.Y < stretch[low].Y {
				low = i
			}
			if p.Y > stretch[high].Y {
				high = i
			}
		}
		kept = append(kept, stretch[min(low, high)], stretch[max(low, high)])
	}
	return slices.Compact(append(kept, points[len(points)-1]))
}
