package plots

import (
	"math"
	"slices"
	"strconv"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
)

// roundTicks marks about five multiples of 1, 2 or 5 times a power of ten.
// gonum's default adds minor ticks and often labels only three odd values.
func roundTicks(low, high float64) []plot.Tick {
	rough := (high - low) / 6
	step := math.Pow(10, math.Floor(math.Log10(rough)))
	for _, factor := range []float64{1, 2, 5, 10} {
		if factor*step >= rough {
			step *= factor
			break
		}
	}
	var ticks []plot.Tick
	for i := range 8 {
		if v := (math.Ceil(low/step)+float64(i))*step + 0; v <= high+step/1e6 {
			ticks = append(ticks, plot.Tick{Value: min(max(v, low), high), Label: strconv.FormatFloat(v, 'g', 7, 64)})
		}
	}
	return ticks
}

// wholeTicks is roundTicks for counts.
func wholeTicks(low, high float64) []plot.Tick {
	return slices.DeleteFunc(roundTicks(low, high), func(tick plot.Tick) bool { return math.Abs(tick.Value-math.Round(tick.Value)) >= 1e-6 })
}

const (
	rowHeight  vg.Length = 17
	labelWidth vg.Length = 210
)

// nameRows labels the rows of a panel, with row i at y = -i, and returns the
// labels' width.
func nameRows(p *plot.Plot, names []string) vg.Length {
	ticks, width := make(plot.ConstantTicks, len(names)), vg.Length(0)
	for i, name := range names {
		ticks[i] = plot.Tick{Value: -float64(i), Label: smallText.clip(name, labelWidth)}
		width = max(width, smallText.width(ticks[i].Label))
	}
	p.Y.Tick.Marker, p.Y.Tick.Length, p.Y.Tick.Width, p.Y.Width, p.Y.Padding = rowNames{ticks}, 0, 0, 0, 3
	p.Y.Min, p.Y.Max = 0.5-float64(len(names)), 0.5
	return width + 6
}

// extent returns the least and greatest finite value, and whether there is any.
func extent(columns ...[]float64) (low, high float64, ok bool) {
	low, high = math.Inf(1), math.Inf(-1)
	for _, v := range slices.Concat(columns...) {
		if finite(v) {
			low, high = min(low, v), max(high, v)
		}
	}
	return low, high, low <= high
}

// finite also rules out numbers so large that their differences overflow.
func finite(v float64) bool { return math.Abs(v) < 1e300 }

// span sets an axis to a range with a little room at both ends.
func span(axis *plot.Axis, low, high float64) {
	room := (high - low) / 25
	if room <= 1e-8*math.Abs(high) {
		room = math.Abs(high) / 20
	}
	if room == 0 {
		room = 1
	}
	axis.Min, axis.Max = low-room, high+room
}

// nameColumns labels the columns of a panel, with column i at x = i.
func nameColumns(p *plot.Plot, names []string) plot.ConstantTicks {
	ticks := make(plot.ConstantTicks, len(names))
	for i, name := range names {
		ticks[i] = plot.Tick{Value: float64(i), Label: smallText.clip(name, 0.5*labelWidth)}
	}
	p.X.Tick.Marker, p.X.Min, p.X.Max = columnNames{ticks}, -0.5, float64(len(names))-0.5
	return ticks
}
