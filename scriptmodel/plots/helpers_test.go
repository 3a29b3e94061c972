package plots

import (
	"context"
	"encoding/xml"
	"flag"
	"math"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/scriptmodel/toolkit/datasets"
	"github.com/scriptmodel/toolkit/scriptmodel"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus"
)

func TestMain(m *testing.M) {
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.nofailfile": "true"} {
		if err := flag.Set(name, value); err != nil {
			panic(err)
		}
	}
	m.Run()
}

var everyFigure = []struct {
	name string
	draw func(*scriptmodel.Result) *Figure
}{
	{"Script", Script}, {"Timeline", Timeline}, {"Inversions", Inversions}, {"Rho", Rho}, {"Trace", Trace},
	{"TopWords", TopWords}, {"Gold", Gold}, {"Aligned", Aligned}, {"Precedence", Precedence},
	{"CoAssignment", CoAssignment}, {"Cast", Cast},
	{"Marked", func(r *scriptmodel.Result) *Figure { return Marked(r) }},
	{"Compare", func(r *scriptmodel.Result) *Figure { return Compare(r, r) }},
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func shortFit(src corpus.Source, cfg scriptmodel.Config, sweeps int) *scriptmodel.Result {
	cfg.Chains, cfg.Iterations, cfg.BurnIn = 2, sweeps, sweeps/3
	return must(scriptmodel.Fit(context.Background(), src, cfg))
}

var coffee = sync.OnceValue(func() *scriptmodel.Result {
	cfg := scriptmodel.Default()
	cfg.MarkovShare = 0.5 // so that there are both kinds of chain to draw
	return shortFit(datasets.Coffee, cfg, 60)
})

var teaSteps = []string{"sing", "boil water", "get cups", "add tea", "add milk", "drink tea"}

// tea returns a result in which each step's event is its place in teaSteps.
// Events 1 and 2 come in either order, and event 4 is in a quarter of the write-ups.
func tea() *scriptmodel.Result {
	return labelled(teaSteps, [][]int{
		{1, 2, 3, 5}, {1, 2, 3, 4, 5}, {1, 2, 3, 5}, {1, 2, 3, 5, 0}, {1, 2, 3, 5},
		{2, 1, 3, 5}, {2, 1, 3, 4, 5}, {2, 1, 3, 5},
	})
}

// labelled makes a result of the given events. An event's text is also its gold label.
func labelled(texts []string, events [][]int) *scriptmodel.Result {
	c := &corpus.Corpus{Name: "tea"}
	for d, sequence := range events {
		esd := corpus.ESD{ID: "w" + strconv.Itoa(d+1)}
		for _, e := range sequence {
			esd.Steps = append(esd.Steps, corpus.Step{Text: texts[e], Gold: texts[e]})
		}
		c.ESDs = append(c.ESDs, esd)
	}
	return must(scriptmodel.NewResult(c, scriptmodel.Grouping{Events: events, NoEvent: []int{0}, Before: func(a, b int) bool { return a < b }}))
}

// A reporter is a testing.T or a rapid.T.
type reporter interface {
	Helper()
	Fatal(...any)
	Fatalf(string, ...any)
	Errorf(string, ...any)
}

// A page is a figure's SVG, read back.
type page struct {
	t       reporter
	source  string
	XMLName xml.Name `xml:"http://www.w3.org/2000/svg svg"`
	Groups  []struct {
		Fill   string  `xml:"fill,attr"`
		Stroke string  `xml:"stroke,attr"`
		Dashes string  `xml:"stroke-dasharray,attr"`
		Texts  []label `xml:"text"`
		Paths  []struct {
			D string `xml:"d,attr"`
		} `xml:"path"`
	} `xml:"g"`
}

type label struct {
	X     float64 `xml:"x,attr"`
	Y     float64 `xml:"y,attr"`
	Width float64 `xml:"textLength,attr"`
	Text  string  `xml:",chardata"`
}

func render(t reporter, f *Figure) page {
	t.Helper()
	data, err := f.SVG()
	if err != nil {
		t.Fatal(err)
	}
	p := page{t: t, source: string(data)}
	if err := xml.Unmarshal(data, &p); err != nil {
		t.Fatal(err)
	}
	size := f.layOut().size
	for _, l := range p.labels() {
		if !(l.X >= 0 && l.X <= size.X.Points() && l.Y >= 0 && l.Y <= size.Y.Points()) {
			t.Errorf("%q is off the page, at %v, %v", l.Text, l.X, l.Y)
		}
	}
	for _, g := range p.Groups {
		for _, path := range g.Paths {
			if strings.ContainsAny(path.D, "NI") {
				t.Errorf("a path is not finite: %.80s", path.D)
			}
		}
	}
	return p
}

func (p page) labels() []label {
	var all []label
	for _, g := range p.Groups {
		all = append(all, g.Texts...)
	}
	return all
}

func (p page) text() string {
	var texts []string
	for _, l := range p.labels() {
		texts = append(texts, l.Text)
	}
	return strings.Join(texts, "\n")
}

func (p page) find(text string) label {
	p.t.Helper()
	i := slices.IndexFunc(p.labels(), func(l label) bool { return l.Text == text })
	if i < 0 {
		p.t.Fatalf("no label %q in\n%s", text, p.text())
	}
	return p.labels()[i]
}

// wantRow checks the texts that are level with a label and right of it.
func (p page) wantRow(name string, want ...string) {
	p.t.Helper()
	start := p.find(name)
	row := slices.DeleteFunc(p.labels(), func(l label) bool { return math.Abs(l.Y-start.Y) > 3 || l.X <= start.X })
	slices.SortFunc(row, func(a, b label) int { return int(a.X - b.X) })
	var got []string
	for _, l := range row {
		got = append(got, l.Text)
	}
	if !slices.Equal(got, want) {
		p.t.Errorf("row %q has %q, want %q", name, got, want)
	}
}

// A box bounds one path.
type box struct{ left, top, right, bottom float64 }

// shapes returns the bounds of the paths that are filled or stroked in a colour.
func (p page) shapes(hex string) []box {
	var boxes []box
	for _, g := range p.Groups {
		if g.Fill != hex && g.Stroke != hex {
			continue
		}
		for _, path := range g.Paths {
			var xy [2][]float64
			for i, number := range strings.FieldsFunc(path.D, func(r rune) bool { return strings.ContainsRune("MLCZ ", r) }) {
				xy[i%2] = append(xy[i%2], must(strconv.ParseFloat(number, 64)))
			}
			boxes = append(boxes, box{slices.Min(xy[0]), slices.Min(xy[1]), slices.Max(xy[0]), slices.Max(xy[1])})
		}
	}
	return boxes
}

func (f *Figure) hexOf(hue int, strength float64) string {
	c := svgCanvas{}
	c.SetColor(f.shade(hue, strength))
	return c.hex()
}

func wantError(t *testing.T, f *Figure, part string) {
	t.Helper()
	if _, err := f.SVG(); err == nil || !strings.Contains(err.Error(), part) {
		t.Errorf("got error %v, want one with %q", err, part)
	}
}
