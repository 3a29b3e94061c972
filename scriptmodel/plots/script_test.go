package plots

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/scriptmodel/toolkit/scriptmodel/internal/outline"
)

func TestScriptShowsOrderAndKinds(t *testing.T) {
	f := Script(tea())
	p := render(t, f)
	boil, cups, add, milk, drink := p.find("boil water"), p.find("get cups"), p.find("add tea"), p.find("add milk"), p.find("drink tea")
	if boil.Y != cups.Y || boil.X == cups.X {
		t.Errorf("events in either order are not side by side: %v, %v", boil, cups)
	}
	if !slices.IsSorted([]float64{boil.Y, add.Y, milk.Y, drink.Y}) || add.X != milk.X || milk.X != drink.X {
		t.Errorf("the rest is no straight line down: %v, %v, %v", add, milk, drink)
	}
	p.find("25%")
	p.wantRow("usual", "optional: in under 50%", "order varies", "usually comes before")

	within := func(boxes []box, l label) bool {
		return slices.ContainsFunc(boxes, func(b box) bool { return b.left < l.X && l.X < b.right && b.top < l.Y && l.Y < b.bottom })
	}
	usual, free := p.shapes(f.hexOf(mainHue, 0.11)), p.shapes(f.hexOf(exceptionHue, 0.11))
	if !within(free, boil) || !within(free, cups) || !within(usual, add) || within(usual, milk) || within(free, milk) {
		t.Errorf("wrong fills: usual %v, free %v", usual, free)
	}
	dashed := 0
	for _, g := range p.Groups {
		if g.Dashes != "" {
			dashed += len(g.Paths)
		}
	}
	if dashed != 2 {
		t.Errorf("%d dashed outlines, want that of the optional event and the key's", dashed)
	}
}

func TestScriptListsRareEvents(t *testing.T) {
	events := append(slices.Repeat([][]int{{1, 2, 3, 4, 5}}, 20), []int{1, 6})
	p := render(t, Script(labelled(append(slices.Clone(teaSteps), "wash up"), events)))
	if p.find("6. wash up").Y < p.find("Rarer events").Y {
		t.Error("the rare event is not under its heading")
	}
}

func TestLayoutOfRandomGraphs(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 200 {
		var o outline.Outline
		n, density := 1+random.IntN(20), random.Float64()/2
		for a := 1; a <= n; a++ {
			o.Nodes = append(o.Nodes, outline.Node{Event: a})
			for b := a + 1; b <= n; b++ {
				if random.Float64() < density {
					o.Arrows = append(o.Arrows, outline.Arrow{From: a, To: b})
				}
			}
		}
		var drawn []outline.Arrow
		events := 0
		for _, layer := range arrange(o, cardWidth) {
			for i, s := range layer {
				if i > 0 && layer[i-1].x+layer[i-1].width/2 >= s.x-s.width/2 {
					t.Fatalf("slots overlap in %v", o)
				}
				if s.node == nil {
					continue
				}
				events++
				for _, to := range s.below {
					for to.node == nil {
						to = to.below[0]
					}
					if to.layer <= s.layer {
						t.Fatalf("an arrow does not point down in %v", o)
					}
					drawn = append(drawn, outline.Arrow{From: s.node.Event, To: to.node.Event})
				}
			}
		}
		slices.SortStableFunc(drawn, func(a, b outline.Arrow) int { return a.From - b.From })
		if events != n || !slices.Equal(drawn, o.Arrows) {
			t.Fatalf("drew %d events and %v of %v", events, drawn, o)
		}
	}
}

func TestAScriptWithoutOrderStaysNarrow(t *testing.T) {
	forwards, backwards := []int{1, 2, 3, 4, 5, 6, 7, 8, 9}, []int{9, 8, 7, 6, 5, 4, 3, 2, 1}
	f := Script(labelled(numbersTo(10), [][]int{forwards, backwards, forwards, backwards}))
	if f.Width > (maxAbreast+1)*cardWidth || strings.Contains(render(t, f).text(), "comes before") {
		t.Errorf("the figure is %v wide, or has arrows", f.Width)
	}
}

func TestLayoutUncrossesArrows(t *testing.T) {
	o := outline.Outline{Nodes: []outline.Node{{Event: 1}, {Event: 2}, {Event: 3}, {Event: 4}}, Arrows: []outline.Arrow{{From: 1, To: 4}, {From: 2, To: 3}}}
	for _, s := range arrange(o, cardWidth)[0] {
		if s.x != s.below[0].x {
			t.Errorf("the arrow from event %d is not straight", s.node.Event)
		}
	}
}
