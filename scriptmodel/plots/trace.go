package plots

import (
	"fmt"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"

	"github.com/scriptmodel/toolkit/internal/note"
	"github.com/scriptmodel/toolkit/internal/numeric"
	"github.com/scriptmodel/toolkit/scriptmodel"
)

const (
	// linePoints is about the most points in a curve, or in a panel of Trace. Each
	// of many chains still keeps chainPoints, which show its shape.
	linePoints, chainPoints = 1600, 60
	// mostChainsInKey keeps the key to two rows.
	mostChainsInKey = 8
)

var kindNames = map[string]string{"mallows": "Mallows", "markov": "Markov"}

var burnInColor = rgb(0xeef1f4)

// Trace draws every chain sweep by sweep: the log joint, the number of events
// in use and the mean rho. The burn-in is shaded. Each kind of chain has its own
// joint, and so its own panel of that, and only Mallows chains have a rho.
func Trace(r *scriptmodel.Result) *Figure {
	if r == nil {
		return noResult("Trace")
	}
	trace := r.Trace()
	kinds, sweeps, chains := trace.Col("kind").Records(), trace.Col("sweep").Float(), numeric.Groups(trace.Col("chain").Float())
	if len(chains) == 0 || kindNames[kinds[0]] == "" {
		return notice(titled("Trace", r), "There is no trace: nothing was sampled for this result.")
	}
	f := newFigure(titled("Trace", r), fmt.Sprintf("%s of %s. Lines that level off have settled.", note.Count(len(chains), "chain"), note.Count(r.Sweeps(), "sweep")))
	burnIn := float64(min(r.Config().BurnIn, r.Sweeps()))

	var panels []*plot.Plot
	add := func(title string, ticks plot.TickerFunc, column string, of ...string) {
		lines, values := make([]plotter.XYs, len(chains)), trace.Col(column).Float()
		for i, rows := range chains {
			for _, row := range rows {
				if slices.Contains(of, kinds[row]) && finite(values[row]) {
					lines[i] = append(lines[i], plotter.XY{X: sweeps[row], Y: values[row]})
				}
			}
			lines[i] = envelope(lines[i], max(linePoints/len(chains), chainPoints))
		}
		if p := f.tracePanel(lines, burnIn); p != nil {
			p.Y.Label.Text, p.Y.Tick.Marker = title, ticks
			panels = append(panels, p)
		}
	}
	add("Mallows log joint", roundTicks, "log_joint", "mallows")
	add("Markov log joint", roundTicks, "log_joint", "markov")
	add("events in use", wholeTicks, "events", "mallows", "markov")
	if !r.Config().NoGMM {
		add("mean rho", roundTicks, "mean_rho", "mallows")
	}
	panels[len(panels)-1].X.Label.Text = "sweep"
	f.Plot, f.Below = panels[0], panels[1:]

	if len(chains) <= mostChainsInKey {
		for i, rows := range chains {
			f.explainLine(fmt.Sprintf("chain %d, %s", i+1, kindNames[kinds[rows[0]]]), f.lineStyle(i, 0.8))
		}
	}
	if burnIn > 0 {
		f.explainFill("burn-in", burnInColor)
	}
	return f.sized(480, 20+100*vg.Length(len(panels)))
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
		p.Add(curve{points: points, style: f.lineStyle(i, 0.8), shape: glyph(0), joined: true})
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
