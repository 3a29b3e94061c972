package plots

import (
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"gonum.org/v1/plot/vg"

	"github.com/scriptmodel/toolkit/datasets"
	"github.com/scriptmodel/toolkit/scriptmodel"
	"github.com/scriptmodel/toolkit/scriptmodel/roles"
)

const columnWidth vg.Length = 218

var (
	svgSize  = regexp.MustCompile(`viewBox="0 0 ([\d.]+) ([\d.]+)"`)
	svgTexts = regexp.MustCompile(`font-size="([\d.]+)"|<text x="([-\d.]+)" y="([-\d.]+)"( transform="[^"]*")? textLength="([\d.]+)"[^>]*>([^<]*)`)
)

// wantLegible checks that at a column's width all text is on the page, of six
// points or more, and clear of all other text.
func wantLegible(t *testing.T, name string, f *Figure) {
	t.Helper()
	f.Width = columnWidth
	svg := string(must(f.SVG()))
	number := func(s string) float64 { return must(strconv.ParseFloat(s, 64)) }
	height := number(svgSize.FindStringSubmatch(svg)[2])
	var boxes []box
	var texts []string
	size := 0.0
	for _, m := range svgTexts.FindAllStringSubmatch(svg, -1) {
		if m[1] != "" {
			size = number(m[1])
			continue
		}
		x, y, length := number(m[2]), number(m[3]), number(m[5])
		b := box{x, y - 0.72*size, x + length, y + 0.2*size}
		if m[4] != "" {
			b = box{x - 0.72*size, y - length, x + 0.2*size, y}
		}
		if size < 6 || b.left < 0 || b.top < 0 || b.right > columnWidth.Points() || b.bottom > height {
			t.Errorf("%s: %q is of %v points, at %v", name, m[6], size, b)
		}
		for i, other := range boxes {
			if math.Min(b.right, other.right) > math.Max(b.left, other.left) && math.Min(b.bottom, other.bottom) > math.Max(b.top, other.top) {
				t.Errorf("%s: %q collides with %q", name, m[6], texts[i])
			}
		}
		boxes, texts = append(boxes, b), append(texts, m[6])
	}
	if len(boxes) < 2 {
		t.Errorf("%s has %d labels", name, len(boxes))
	}
}

// manyEvents has long names, a fork, a loop and steps of no event.
func manyEvents(n int) *scriptmodel.Result {
	names, sequences := []string{"it was a sunny day"}, make([][]int, 24)
	for e := 1; e <= n; e++ {
		names = append(names, fmt.Sprintf("carefully put the thing number %d away", e))
		for d := range sequences {
			if e%7 > 1 || e%7 == d%2 {
				sequences[d] = append(sequences[d], e)
			}
			if e == 5 && d%3 == 0 {
				sequences[d] = append(sequences[d], 0, 3, 4, 5)
			}
		}
	}
	return labelled(names, sequences)
}

func TestEveryFigureIsLegibleInAColumn(t *testing.T) {
	for _, r := range []*scriptmodel.Result{coffee(), manyEvents(30), manyEvents(60)} {
		for _, figure := range everyFigure {
			wantLegible(t, figure.name, figure.draw(r))
		}
		wantLegible(t, "Bars", Bars(r.Events(), "name", "steps"))
		wantLegible(t, "Curves", Curves(r.Events(), "name", "steps"))
		wantLegible(t, "HeatMap", HeatMap(r.Precedence(), "after", "before_name", "probability"))
	}
	wantLegible(t, "AlignedESDs", AlignedESDs(tea(), "w1", "w2", "w3", "w4", "w5"))
	induced := must(roles.Fit(t.Context(), datasets.Alternations, roles.Default()))
	wantLegible(t, "RoleScores", RoleScores(induced))
	wantLegible(t, "RoleGraph", RoleGraph(induced, 50))
}

func TestAConfusionOfUpToThirtyLabelsNamesThemAllInAColumn(t *testing.T) {
	for labels := 12; labels <= 30; labels++ {
		f := Gold(manyEvents(labels - 1))
		f.Width = columnWidth
		if got := strings.Count(string(must(f.SVG())), `transform="rotate`); got != labels+1 {
			t.Errorf("%d turned labels, want those of %d columns and the rows' title", got, labels)
		}
	}
}

func TestHeightFollowsWidthUnlessItIsSet(t *testing.T) {
	f := Script(tea())
	natural := string(must(f.SVG()))
	width := f.Width
	f.Width = columnWidth
	if size := svgSize.FindStringSubmatch(string(must(f.SVG()))); size[1] != "218" || size[2] == short(f.Height.Points()) {
		t.Errorf("the narrow figure has %s", size[0])
	}
	if f.Width = width; string(must(f.SVG())) != natural {
		t.Error("drawing it narrow has changed the figure")
	}
	f.Width, f.Height = columnWidth, 300
	if size := svgSize.FindStringSubmatch(string(must(f.SVG()))); size[2] != "300" {
		t.Errorf("the figure of a set height has %s", size[0])
	}
}
