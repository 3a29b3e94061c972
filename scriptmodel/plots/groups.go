package plots

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"

	"github.com/scriptmodel/toolkit/scriptmodel"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/contrast"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/fitting"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/script"
)

const (
	// mostGroupsDrawn is the number of the palette's colours that show on white.
	mostGroupsDrawn = 7
	mostOrdersDrawn = 10
)

// Groups draws the share of each group's write-ups that has each event, and below
// those the orders that differ. The column is as in [scriptmodel.Result.Groups].
func Groups(r *scriptmodel.Result, column string) *Figure {
	if err := check("Groups", r); err != nil {
		return failed(err)
	}
	s := fitting.ScriptOf(r)
	column = cmp.Or(column, s.Text.Corpus.GroupColumn)
	division, err := contrast.Divide(s.Text.Corpus, column)
	if err != nil {
		return failedf("Groups: %w", err)
	}
	title, rows := titled("Groups by "+oneLine(column), r), groupRows(s, division)
	if len(rows) == 0 {
		return noEvents(title)
	}
	drawn := division.Groups[:min(len(division.Groups), mostGroupsDrawn)]
	f := newFigure(title, "How many of a group's write-ups have each event, with 95% confidence intervals.")
	var labels []string
	for _, row := range rows {
		labels = append(labels, row.label)
	}
	if rows[len(rows)-1].Later != script.None {
		f.Subtitle += " An order is counted among those with both events."
	}
	if len(division.Within) > 0 {
		f.Subtitle += " The dots pool them all, while the tests compare only those with the same " + oneLine(strings.Join(division.Within, " and ")) + "."
	}
	if len(drawn) < len(division.Groups) {
		f.Subtitle += fmt.Sprintf(" These are the %d largest of %d groups.", len(drawn), len(division.Groups))
	}

	const lane vg.Length = 6
	band, height := f.shade(blackHue, 0.1), lane*vg.Length(len(drawn))+8
	f.Plot.Add(marks(func(p *pen, x, y func(float64) vg.Length) {
		for i, row := range rows {
			if row.differs {
				p.fill(band, p.box(x(0), y(-float64(i))-height/2+1, x(1)-x(0), height-2))
			}
		}
	}))
	addGrid(f.Plot, true, false)
	f.Plot.Add(marks(func(p *pen, x, y func(float64) vg.Length) {
		for i, row := range rows {
			for g, count := range row.Counts[:len(drawn)] {
				if count.Of > 0 {
					share, low, high := count.Share()
					at := y(-float64(i)) + lane*vg.Length(2*g+1-len(drawn))/2
					p.stroke(solid(f.shade(g, 0.55), 1.4), p.polyline(x(low), at, x(high), at))
					p.fill(f.shade(g, 1), p.circle(x(share), at, 2.6))
				}
			}
		}
	}))
	f.Plot.X.Min, f.Plot.X.Max, f.Plot.X.Label.Text = 0, 1, "share of write-ups"
	f.Plot.X.Tick.Marker = plot.ConstantTicks{{Value: 0, Label: "0%"}, {Value: 0.5, Label: "50%"}, {Value: 1, Label: "100%"}}
	for g, group := range drawn {
		f.explainDot(fmt.Sprintf("%s (%d)", oneLine(group.Name), group.ESDs), f.shade(g, 1))
	}
	if slices.ContainsFunc(rows, func(row groupRow) bool { return row.differs }) {
		f.explainFill(fmt.Sprint("differs: adjusted p < ", contrast.Level), band)
	} else {
		f.Subtitle += " No difference here is more than chance would give."
	}
	return f.sized(nameRows(f.Plot, labels)+340, 36+height*vg.Length(len(rows)))
}

type groupRow struct {
	contrast.Question
	label   string
	differs bool
}

// groupRows returns the events but for one-offs, and the orders that differ most clearly.
func groupRows(s *script.Script, division *contrast.Division) (rows []groupRow) {
	differs, orders := map[[2]int]bool{}, 0
	for _, c := range division.Compare(s) {
		if about := [2]int{c.Event, c.Later}; c.Differs() && !differs[about] {
			if c.Later != script.None {
				orders++
			}
			differs[about] = c.Later == script.None || orders <= mostOrdersDrawn
		}
	}
	short := func(e int) string { return smallText.clip(script.EventLabel(e, s.Name(e)), 0.4*labelWidth) }
	for _, q := range division.Questions(s) {
		switch row := (groupRow{q, script.EventLabel(q.Event, q.Name(s)), differs[[2]int{q.Event, q.Later}]}); {
		case q.Kind == contrast.Includes && !s.IsOneOff(q.Event):
			rows = append(rows, row)
		case q.Later != script.None && row.differs:
			row.label = short(q.Event) + " before " + short(q.Later)
			rows = append(rows, row)
		}
	}
	return rows
}
