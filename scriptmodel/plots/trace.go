package plots

import (
	"fmt"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"

	"github.com/scriptmodel/toolkit/internal/plural"
	"github.com/scriptmodel/toolkit/scriptmodel"
)

// linePoints is about the most points in a curve, or in a panel of Trace.
const linePoints = 1600

var burnInColor = rgb(0xeef1f4)

// Trace draws every chain sweep by sweep: the log joint, the number of events
// in use and the mean rho. The burn-in is shaded. Each kind of chain has its own
// joint, and so its own panel of that, and only Mallows chains have a rho.
func Trace(r *scriptmodel.Result) *Figure {
	if err := check("Trace", r); err != nil {
		return failed(err)
	}
	chains := sampledChains(r)
	if len(chains) == 0 {
		return notice(titled("Trace", r), "There is no trace: nothing was sampled for this result.")
	}
	f := newFigure(titled("Trace", r), fmt.Sprintf("%s of %s. Lines that level off have settled.", plural.Count(len(chains), "chain"), plural.Count(r.Sweeps(), "sweep")))
	burnIn := float64(min(r.Config().BurnIn, r.Sweeps()))

	var panels []*plot.Plot
	add := func(title string, ticks plot.TickerFunc, line func(chain) plotter.XYs) {
		lines := make([]plotter.XYs, len(chains))
		for i, c := range chains {
			lines[i] = envelope(line(c), max(linePoints/len(chains), 60))
		}
		if p := f.tracePanel(lines, burnIn); p != nil {
			p.Y.Label.Text, p.Y.Tick.Marker = title, ticks
			panels = append(panels, p)
		}
	}
	for _, kind := range []string{"Mallows", "Markov"} {
		add(kind+" log joint", roundTicks, func(c chain) plotter.XYs {
			if c.kind != kind {
				return nil
			}
			return c.logJoint
		})
	}
	add("events in use", wholeTicks, func(c chain) plotter.XYs { return c.events })
	if !r.Config().NoGMM {
		add("mean rho", roundTicks, func(c chain) plotter.XYs { return c.meanRho })
	}
	panels[len(panels)-1].X.Label.Text = "sweep"
	f.Plot, f.Below = panels[0], panels[1:]

	if len(chains) <= 8 {
		for i, c := range chains {
			f.explainLine(fmt.Sprintf("chain %d, %s", i+1, c.kind), f.lineStyle(i, 0.8))
		}
	}
	if burnIn > 0 {
		f.explainFill("burn-in", burnInColor)
	}
	return f.sized(480, 20+100*vg.Length(len(panels)))
}

// A chain has each quantity of its trace as a line over the sweeps.
type chain struct {
	kind                      string
	logJoint, events, meanRho plotter.XYs
}

// sampledChains leaves out those of a log, whose events are given.
func sampledChains(r *scriptmodel.Result) []chain {
	trace := read(r.Trace())
	kinds, sweeps := trace.labels("kind"), trace.numbers("sweep")
	var chains []chain
	for _, c := range groups(trace.labels("chain")) {
		line := func(quantity string) plotter.XYs { return finitePoints(sweeps, trace.df.Col(quantity).Float(), c.rows) }
		if kind, sampled := map[string]string{"mallows": "Mallows", "markov": "Markov"}[kinds[c.rows[0]]]; sampled {
			chains = append(chains, chain{kind, line("log_joint"), line("events"), line("mean_rho")})
		}
	}
	return chains
}

// tracePanel draws each chain's line, and is nil if all are empty.
func (f *Figure) tracePanel(lines []plotter.XYs, burnIn float64) *plot.Plot {
	_, sweeps, low, high := plotter.XYRange(slices.Concat(lines...))
	if low > high {
		return nil
	}
	p := newPanel()
	p.Add(marks(func(pen *pen, x, y func(float64) vg.Length) {
		pen.fill(burnInColor, pen.box(x(0), y(p.Y.Max), x(burnIn)-x(0), y(p.Y.Min)-y(p.Y.Max)))
	}))
	addGrid(p, false, true)
	for i, points := range lines {
		if len(points) == 1 {
			p.Add(dots(points, f.lineStyle(i, 0).Color))
		} else {
			// Wrapping a line hides its GlyphBoxes, which gonum would compute many times over.
			p.Add(struct{ plot.Plotter }{&plotter.Line{XYs: points, LineStyle: f.lineStyle(i, 0.8)}})
		}
	}
	span(&p.Y, low, high)
	p.X.Min, p.X.Max, p.X.Tick.Marker = 0, sweeps, plot.TickerFunc(wholeTicks)
	return p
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
