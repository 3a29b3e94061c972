package plots

import (
	"errors"
	"math"
	"strings"
	"testing"

	"github.com/go-gota/gota/dataframe"
	"pgregory.net/rapid"

	"github.com/scriptmodel/toolkit/internal/table"
)

func runs() dataframe.DataFrame {
	rows := table.New(table.Text("system"), table.Float("rho0"), table.Float("f1"), table.Float("none"))
	for _, run := range []struct {
		system   string
		rho0, f1 float64
	}{{"ours", 10, 0.7}, {"ours", 10, 0.9}, {"ours", 2, 0.8}, {"ours", 0.4, 0.8}, {"007", 2, 0.4}} {
		rows.Add(run.system, run.rho0, run.f1, nil)
	}
	return rows.Frame()
}

func TestBarsAreAsLongAsTheirMeans(t *testing.T) {
	f := Bars(runs(), "system", "f1")
	p := render(t, f)
	p.wantRow("ours", "0.80")
	p.wantRow("007", "0.40")
	bars := p.shapes(f.hexOf(mainHue, 0.85))
	if ratio := (bars[0].right - bars[0].left) / (bars[1].right - bars[1].left); math.Abs(ratio-2) > 0.01 {
		t.Errorf("the first bar is %v times the second", ratio)
	}
	render(t, Bars(runs(), "rho0", "f1", By("system"))).wantRow("ours", "007")
}

func TestAnIntervalNeedNotBeSymmetric(t *testing.T) {
	rows := table.New(table.Text("system"), table.Float("f1"), table.Float("low"), table.Float("high"))
	rows.Add("ours", 0.9, 0.5, 1.0)
	if f := Bars(rows.Frame(), "system", "f1", Interval("low", "high")); f.Plot.X.Max != 1 {
		t.Errorf("the whisker ends at %v", f.Plot.X.Max)
	}
	wantError(t, Curves(rows.Frame(), "system", "f1", Interval("low", "top")), `no column "top"`)
}

func TestHeatMapSortsNumbersAndShowsSpread(t *testing.T) {
	p := render(t, HeatMap(runs(), "rho0", "system", "f1"))
	p.wantRow("0.4", "2", "10")
	p.wantRow("ours", "0.80", "0.80", "0.80 ± 0.14")
	p.wantRow("007", "0.40")
	p.find("no value")
	render(t, HeatMap(runs().Subset([]int{4}), "rho0", "system", "f1", Spread("rho0"))).wantRow("007", "0.40 ± 2.00")
	render(t, HeatMap(runs().Subset([]int{4}), "rho0", "system", "f1", Spread("none"))).wantRow("007", "0.40")
}

func TestALargeHeatMapStaysSmall(t *testing.T) {
	rows := table.New(table.Int("x"), table.Int("y"), table.Int("v"))
	for i := range 100 * 100 {
		rows.Add(i%100, i/100, i*i%97)
	}
	f := HeatMap(rows.Frame(), "x", "y", "v")
	if p := render(t, f); len(p.source) > 100_000 || !strings.Contains(p.source, "data:image/png") {
		t.Errorf("the SVG has %d bytes; want an image, under 100 kB", len(p.source))
	}
	if data := must(f.pdf()); !strings.Contains(string(data), "/Subtype /Image") {
		t.Error("the PDF has no image")
	}
}

func TestCurvesOnALogAxis(t *testing.T) {
	f := Curves(runs(), "rho0", "f1", By("system"), LogX(), Unjoined())
	p := render(t, f)
	p.wantRow("ours", "007")
	shapes := p.shapes(f.hexOf(0, 1)) // the key's dot, three whiskers, three dots
	if len(shapes) != 7 || math.Abs(shapes[4].left+shapes[6].left-2*shapes[5].left) > 0.3 {
		t.Errorf("0.4, 2 and 10 are not three evenly spaced dots: %v", shapes)
	}
	if whisker := shapes[3]; whisker.bottom-whisker.top < 50 {
		t.Errorf("two runs have the whisker %v", whisker)
	}
	if joined := render(t, Curves(runs(), "rho0", "f1", By("system"))).shapes(f.hexOf(0, 1)); len(joined) != 9 {
		t.Errorf("%d shapes, want a line more in the key and in the panel", len(joined))
	}
}

func TestDataFramesThatCannotBeDrawn(t *testing.T) {
	wide := table.New(table.Int("id"))
	for i := range 1000 {
		wide.Add(i)
	}
	heatMap := func(df dataframe.DataFrame, x, y string, opts ...Option) *Figure {
		return HeatMap(df, x, x, y, opts...)
	}
	for _, draw := range []func(dataframe.DataFrame, string, string, ...Option) *Figure{Bars, Curves, heatMap} {
		wantError(t, draw(runs(), "sytem", "f1"), `no column "sytem"; the columns are system, rho0, f1, none`)
		wantError(t, draw(runs(), "system", "F1"), `no column "F1"`)
		wantError(t, draw(runs(), "system", "f1", Spread("sd")), `no column "sd"`)
		wantError(t, draw(runs(), "system", "none"), `column "none" has no numbers`)
		wantError(t, draw(runs(), "system", "f1", Spread("rho0")), "several rows fall on one mark")
		wantError(t, draw(dataframe.DataFrame{}, "a", "b"), "no rows")
		wantError(t, draw(dataframe.DataFrame{Err: errors.New("bad filter")}, "a", "b"), "bad filter")
	}
	wantError(t, Bars(wide.Frame(), "id", "id"), "1000 distinct values")
	wantError(t, Curves(wide.Frame(), "id", "id", By("id")), "1000 distinct values")
	wantError(t, Curves(wide.Frame(), "id", "id", LogX()), "positive")
	wantError(t, Curves(runs(), "system", "f1", LogX()), "not numeric")
	wantError(t, HeatMap(runs(), "rho0", "system", "f1", By("system")), "only option")
}

func TestAnyNumbersGiveAFigureOrAClearError(t *testing.T) {
	number := rapid.OneOf(rapid.Float64(), rapid.SampledFrom([]float64{0, 1, -1, 1 + 1e-15, 5e-324, math.NaN(), math.Inf(1)}))
	rapid.Check(t, func(rt *rapid.T) {
		rows := table.New(table.Float("x"), table.Float("y"), table.Float("sd"))
		for range rapid.IntRange(1, 30).Draw(rt, "rows") {
			rows.Add(number.Draw(rt, "x"), number.Draw(rt, "y"), number.Draw(rt, "sd"))
		}
		df := rows.Frame()
		for _, f := range []*Figure{Bars(df, "x", "y", Spread("sd")), Curves(df, "x", "y"), Curves(df, "x", "y", LogX()), HeatMap(df, "x", "sd", "y")} {
			if f.err == nil {
				render(rt, f)
			}
		}
	})
}
