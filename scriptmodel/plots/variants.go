package plots

import (
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"

	"github.com/scriptmodel/toolkit/scriptmodel"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/fitting"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/pile"
)

// Variants draws a lane for each way of doing the task, with a dot for each event that its write-ups have.
func Variants(r *scriptmodel.Result) *Figure {
	const mostRows, leastShare = 60, 0.2
	if r == nil {
		return noResult("Variants")
	}
	s, title := fitting.ScriptOf(r), titled("Variants", r)
	found := pile.VariantsOf(s)
	if len(found.All) == 0 {
		return noEvents(title)
	}
	drawn := found.All[:min(len(found.All), mostGroupsDrawn)]
	var events []int
	for e := 1; e <= len(s.Events) && len(events) < mostRows; e++ {
		if slices.ContainsFunc(drawn, func(v pile.Variant) bool { return v.Shares[e] >= leastShare }) {
			events = append(events, e)
		}
	}
	if len(events) == 0 {
		return notice(title, "There is nothing to show: no event is common.")
	}
	f := newFigure(title, "How many of a variant's write-ups have each common event. The events that mark it are in colour.")
	if len(found.All) == 1 {
		f.Subtitle = "The write-ups do the task in one way. A dot shows how many have each common event."
	} else if len(drawn) < len(found.All) {
		f.Subtitle += fmt.Sprintf(" These are the %d largest of %d variants.", len(drawn), len(found.All))
	}
	addGrid(f.Plot, false, true)
	var ticks plot.ConstantTicks
	for k, v := range drawn {
		ticks = append(ticks, plot.Tick{Value: float64(k), Label: fmt.Sprint(k + 1)})
		f.explainDot(fmt.Sprintf("%d: %s (%.0f%%)", k+1, smallText.clip(oneLine(v.Name), labelWidth), 100*float64(v.ESDs)/float64(len(found.Assigned))), f.shade(k, 1))
		lane, marker, other := f.shade(k, 0.4), f.shade(k, 1), f.shade(blackHue, 0.3)
		f.Plot.Add(marks(func(p *pen, x, y func(float64) vg.Length) {
			at := x(float64(k))
			p.stroke(solid(lane, 1.5), p.polyline(at, y(0), at, y(float64(1-len(events)))))
			for row, e := range events {
				colour := other
				if slices.Contains(v.Markers, e) {
					colour = marker
				}
				if share := v.Shares[e]; share >= 0.005 {
					p.fill(colour, p.circle(at, y(-float64(row)), vg.Length(7*math.Sqrt(share))))
					p.text(tinyText.in(ink), at+10, y(-float64(row)), fmt.Sprintf("%.0f%%", 100*share))
				}
			}
		}))
	}
	f.Plot.X.Min, f.Plot.X.Max, f.Plot.X.Tick.Marker, f.Plot.X.Label.Text = -0.4, float64(len(drawn))-0.3, ticks, "variant"
	return f.sized(nameRows(f.Plot, labelsOf(s, events))+max(260, 70*vg.Length(len(drawn))), 36+18*vg.Length(len(events)))
}
