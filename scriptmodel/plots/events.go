package plots

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"

	"github.com/scriptmodel/toolkit/scriptmodel"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/fitting"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/script"
)

// Rho draws each event's dispersion with its 90% credible interval. The higher
// it is, the less often later events come before the event.
func Rho(r *scriptmodel.Result) *Figure {
	if err := check("Rho", r); err != nil {
		return failed(err)
	}
	title, events, most := titled("Strictness of order", r), fitting.ScriptOf(r).Events, 0.0
	for _, event := range events {
		if event.Rho != nil {
			most = max(most, event.Rho.Widened().High)
		}
	}
	if most == 0 {
		return notice(title, "This result has no rho: that takes a fit with the Mallows model, and two events.")
	}
	f := newFigure(title, "The higher an event's rho, the less often later events come before it.")
	whisker, dot := solid(f.shade(mainHue, 0.5), 2.2), f.shade(mainHue, 1)
	addGrid(f.Plot, true, false)
	f.Plot.Add(marks(func(p *pen, x, y func(float64) vg.Length) {
		for e, event := range events {
			row := y(-float64(e))
			switch {
			case event.Rho != nil:
				rho := event.Rho.Widened()
				p.stroke(whisker, p.polyline(x(rho.Low), row, x(rho.High), row))
				p.fill(dot, p.circle(x(rho.Value), row, 3.2))
			case e == len(events)-1:
				p.text(tinyText, x(0)+4, row, "no event is later")
			}
		}
	}))
	f.Plot.X.Min, f.Plot.X.Max, f.Plot.X.Label.Text = 0, 1.04*most, "rho"
	f.explainDot("estimate", dot)
	f.explainLine("90% credible interval", whisker)
	return f.sized(nameRows(f.Plot, eventLabels(r))+340, 36+rowHeight*vg.Length(len(events)))
}

// Timeline draws where in a write-up each event's steps fall, from its start
// to its end: their median, middle half and middle 90%.
func Timeline(r *scriptmodel.Result) *Figure {
	if err := check("Timeline", r); err != nil {
		return failed(err)
	}
	title, labels := titled("Timeline", r), eventLabels(r)
	if len(labels) == 0 {
		return noEvents(title)
	}
	places := make([][]float64, len(labels))
	for _, sequence := range fitting.ScriptOf(r).Sequences() {
		for i, e := range sequence {
			if e != script.None {
				places[e-1] = append(places[e-1], (float64(i)+0.5)/float64(len(sequence)))
			}
		}
	}
	most := 0
	for _, steps := range places {
		slices.Sort(steps)
		most = max(most, len(steps))
	}

	f := newFigure(title, "Where in a write-up each event's steps fall. The thicker the bar, the more steps.")
	whisker, bar, dot := solid(f.shade(mainHue, 0.7), 0.9), f.shade(mainHue, 0.45), f.shade(mainHue, 1.25)
	addGrid(f.Plot, true, false)
	f.Plot.Add(marks(func(p *pen, x, y func(float64) vg.Length) {
		for e, steps := range places {
			at := func(q float64) vg.Length { return x(stat.Quantile(q, stat.Empirical, steps, nil)) }
			row, half := y(-float64(e)), vg.Length(1+5.5*math.Sqrt(float64(len(steps))/float64(most)))
			p.stroke(whisker, p.polyline(at(0.05), row, at(0.95), row))
			p.fill(bar, p.box(at(0.25), row-half, at(0.75)-at(0.25), 2*half))
			p.fill(dot, p.circle(at(0.5), row, 2.4))
		}
	}))
	f.Plot.X.Min, f.Plot.X.Max, f.Plot.X.Label.Text = 0, 1, "place in the write-up"
	f.Plot.X.Tick.Marker = plot.ConstantTicks{{Value: 0, Label: "start"}, {Value: 0.25, Label: "25%"}, {Value: 0.5, Label: "50%"}, {Value: 0.75, Label: "75%"}, {Value: 1, Label: "end"}}
	f.explainDot("median", dot)
	f.explainFill("middle half", bar)
	f.explainLine("middle 90%", whisker)
	return f.sized(nameRows(f.Plot, labels)+360, 36+rowHeight*vg.Length(len(labels)))
}
