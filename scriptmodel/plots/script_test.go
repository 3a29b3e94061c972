package plots

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/scriptmodel/toolkit/scriptmodel"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/fitting"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/script"
)

func TestScriptShowsOrderAndKinds(t *testing.T) {
	f := Script(tea())
	p := render(t, f)
	boil, cups, add, milk, drink := p.find("boil water"), p.find("get cups"), p.find("add tea"), p.find("add milk"), p.find("drink tea")
	if !slices.IsSorted([]float64{boil.Y, cups.Y, add.Y, milk.Y, drink.Y}) || boil.X != cups.X || cups.X != add.X || add.X != milk.X || milk.X != drink.X {
		t.Errorf("a list is no straight line down: %v, %v, %v, %v, %v", boil, cups, add, milk, drink)
	}
	p.find("25%")
	p.wantRow("usual", "optional: in under 50%", "order varies", "then", "either order")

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

func TestScriptSetsBranchesSideBySideAndLinksEvents(t *testing.T) {
	f := Script(labelled([]string{"", "open", "check", "fix", "pay", "reject"}, slices.Repeat([][]int{{1, 2, 4}, {1, 2, 5}, {1, 2, 3, 2, 4}, {1, 2, 3, 2, 5}}, 4)))
	f.Link = func(event int) string { return fmt.Sprint(`#"`, event) }
	p := render(t, f)
	if pay, reject := p.find("pay"), p.find("reject"); pay.Y != reject.Y || pay.X == reject.X {
		t.Errorf("the branches are at %v and %v", pay, reject)
	}
	p.find("one or the other")
	p.find("again")
	if n := strings.Count(p.source, `<a href="#&#34;`); n != 5 {
		t.Errorf("%d links, want 5", n)
	}
}

// wandering returns a result of walks that branch, skip ahead and go back.
func wandering(random *rand.Rand, events int) *scriptmodel.Result {
	next := make([][]int, events+1)
	for e := range next {
		next[e] = []int{e + 1 + random.IntN(3), e + 1 + random.IntN(6), max(1, e+3-random.IntN(8))}
	}
	sequences := make([][]int, 40)
	for d := range sequences {
		for e := 1; e <= events; e = next[e][random.IntN(3)] {
			sequences[d] = append(sequences[d], e)
		}
	}
	var names []string
	for e := range events + 1 {
		names = append(names, fmt.Sprint(e+1))
	}
	return labelled(names, sequences)
}

func TestLayoutKeepsCardsAndArrowsClearOfEachOther(t *testing.T) {
	for seed := range uint64(12) {
		random := rand.New(rand.NewPCG(seed, 2))
		g := fitting.ScriptOf(wandering(random, 5+6*int(seed))).Graph()
		f := newFlow(g, newCards(g, depthFirst(g), 150, false), format{abreast: 1 + int(seed)%5, compact: seed%2 == 0})
		for _, layer := range f.layers {
			for i, s := range layer[1:] {
				if layer[i].right() >= s.left() {
					t.Fatalf("seed %d: events %d and %d overlap", seed, layer[i].Event, s.Event)
				}
			}
		}
		heads := map[[2]int]bool{}
		for i, w := range f.wires {
			heads[[2]int{w.upper.Event, w.lower.Event}] = heads[[2]int{w.upper.Event, w.lower.Event}] || w.down
			heads[[2]int{w.lower.Event, w.upper.Event}] = heads[[2]int{w.lower.Event, w.upper.Event}] || w.up
			if w.short() {
				continue
			}
			if f.layers[w.upper.layer+1 : w.lower.layer].covers(w.lane) {
				t.Fatalf("seed %d: %+v runs through a card", seed, w.Arrow)
			}
			for _, other := range f.wires[:i] {
				if !other.short() && other.lane == w.lane && other.To != w.To && other.upper.layer <= w.lower.layer && w.upper.layer <= other.lower.layer {
					t.Fatalf("seed %d: %+v and %+v share a lane", seed, w.Arrow, other.Arrow)
				}
			}
		}
		maps.DeleteFunc(heads, func(_ [2]int, head bool) bool { return !head })
		if len(heads) != len(g.Arrows)+len(g.Borders) || slices.ContainsFunc(g.Arrows, func(a script.Arrow) bool { return !heads[[2]int{a.From, a.To}] }) {
			t.Fatalf("seed %d: drew %v of %v", seed, heads, g.Arrows)
		}
	}
}

func TestAConversationShowsSpeakersSharesAndItsEnds(t *testing.T) {
	c := &corpus.Corpus{}
	var events [][]int
	for d := range 8 {
		steps := []corpus.Step{{Text: "where is it", Speaker: "caller"}, {Text: "find_parcel", Speaker: "clerk", Activity: true}, {Text: "it is here", Speaker: "clerk"}}
		c.ESDs, events = append(c.ESDs, corpus.ESD{ID: fmt.Sprint(d), Steps: steps[:2+min(d%4, 1)]}), append(events, []int{1, 2, 3}[:2+min(d%4, 1)])
	}
	f := Script(must(scriptmodel.NewResult(c, scriptmodel.Grouping{Events: events})))
	p := render(t, f)
	p.wantRow("caller", "clerk (action)", "clerk", "usual", "then")
	if !slices.IsSorted([]float64{p.find("start").Y, p.find("find_parcel").Y, p.find("25%").Y, p.find("end").Y}) {
		t.Errorf("the labels are out of order: %s", p.source)
	}
	for hue := range 3 {
		if len(p.shapes(f.hexOf(hue, 0.11))) == 0 {
			t.Errorf("no card has the colour %d", hue)
		}
	}
}

func TestScriptFitsANotebookAtEveryLevel(t *testing.T) {
	r := wandering(rand.New(rand.NewPCG(1, 2)), 40)
	for detail := range script.TableDetail {
		if f := ScriptAt(r, detail); f.Err() != nil || f.Width > 636 {
			t.Errorf("detail %d is %v points wide: %v", detail, f.Width, f.Err())
		}
	}
	if err := ScriptAt(r, 6).Err(); err == nil || !strings.Contains(err.Error(), "from 1 to 5") {
		t.Errorf("detail 6 gives %v", err)
	}
}
