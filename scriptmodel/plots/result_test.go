package plots

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"sync"
	"testing"

	"gonum.org/v1/plot/plotter"

	"github.com/scriptmodel/toolkit/datasets"
	"github.com/scriptmodel/toolkit/internal/table"
	"github.com/scriptmodel/toolkit/scriptmodel"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus"
)

func TestEveryFigureOfEveryKindOfResult(t *testing.T) {
	noGMM := scriptmodel.Thesis()
	noGMM.NoGMM, noGMM.NoCovar = true, true
	long, sequence := []string{""}, []int{}
	for e := 1; e <= 60; e++ {
		long, sequence = append(long, fmt.Sprintf("take thing %d %s", e, strings.Repeat("very ", 30))), append(sequence, e)
	}
	backwards := slices.Clone(sequence)
	slices.Reverse(backwards)
	results := map[string]*scriptmodel.Result{
		"default":        coffee(),
		"no GMM":         shortFit(must(datasets.Coffee.Load()).Head(5), noGMM, 3),
		"one sweep":      shortFit(must(corpus.FromSlices([][]string{{"boil water"}})), scriptmodel.Default(), 1),
		"no sweep":       must(scriptmodel.NewSampler(tea().Corpus(), scriptmodel.Default())).Result(),
		"labelling":      tea(),
		"one event":      labelled(teaSteps, [][]int{{1}, {1, 1}}),
		"one write-up":   labelled(teaSteps, [][]int{{1, 2, 3}}),
		"no event":       labelled(teaSteps, [][]int{{0, 0}}),
		"no words":       labelled([]string{"", "???", "NaN"}, [][]int{{1, 2}}),
		"many write-ups": labelled(teaSteps, slices.Repeat([][]int{{1, 2}, {2, 1}}, 100)),
		"long and mixed": labelled(long, [][]int{sequence, backwards, sequence, backwards}),
	}
	for kind, r := range results {
		for _, figure := range everyFigure {
			t.Run(kind+"/"+figure.name, func(t *testing.T) {
				if p := render(t, figure.draw(r)); len(p.labels()) < 2 {
					t.Errorf("the figure shows only %q", p.text())
				}
			})
		}
	}
}

func TestAFigureWithNothingToShowSaysWhy(t *testing.T) {
	unlabelled := must(scriptmodel.NewResult(must(corpus.FromSlices([][]string{{"wait"}})), scriptmodel.Grouping{Events: [][]int{{1}}}))
	for reason, f := range map[string]*Figure{
		"no trace": Trace(tea()), "no rho": Rho(tea()), "no draws": CoAssignment(tea()),
		"no gold labels": Gold(unlabelled), "two events": Precedence(unlabelled), "No event has a participant": Cast(unlabelled),
	} {
		if text := render(t, f).text(); !strings.Contains(text, reason) {
			t.Errorf("%q does not say %q", text, reason)
		}
	}
}

func TestFiguresOfTheDataSayWhereItIsFrom(t *testing.T) {
	for _, f := range []*Figure{Script(coffee()), Gold(coffee()), Aligned(coffee())} {
		if !strings.Contains(render(t, f).text(), "model-written") {
			t.Errorf("%q does not give the corpus's origin", f.Title)
		}
	}
}

func TestResultsThatCannotBeDrawn(t *testing.T) {
	var events []int
	for e := range maxEvents + 1 {
		events = append(events, e+1)
	}
	huge := labelled(slices.Repeat([]string{"go"}, maxEvents+2), [][]int{events})
	for _, figure := range everyFigure {
		wantError(t, figure.draw(nil), figure.name+": the result is nil")
		if f := figure.draw(huge); slices.Contains([]string{"Script", "Precedence", "Cast", "Trace", "Variants"}, figure.name) {
			render(t, f) // The report needs these, so they show the commonest events.
		} else {
			wantError(t, f, "501 events")
		}
	}
	wantError(t, AlignedESDs(tea(), "w99"), `no write-up "w99"`)
	wantError(t, Compare(tea(), coffee()), "no step in common")
}

func TestFiguresAreSmallAndRepeatable(t *testing.T) {
	var wg sync.WaitGroup
	for _, figure := range everyFigure {
		wg.Go(func() {
			first, second := must(figure.draw(coffee()).SVG()), must(figure.draw(coffee()).SVG())
			if !slices.Equal(first, second) || len(first) > 80_000 {
				t.Errorf("%s has %d bytes, then %d; want the same, under 80 kB", figure.name, len(first), len(second))
			}
		})
	}
	wg.Wait()
}

func TestTablesOfNumbers(t *testing.T) {
	// Five of eight write-ups boil first, and the prior pulls a little towards that.
	precedence := tea().Precedence().Col("probability").Float()[0]
	p := render(t, Precedence(tea()))
	p.wantRow("1. boil water", fmt.Sprintf("%.0f", 100*precedence))
	p.wantRow("2. get cups", fmt.Sprintf("%.0f", 100-100*precedence))
	p.wantRow("5. drink tea")

	p = render(t, Inversions(tea()))
	p.wantRow("1. boil water", "1", "1", "1")
	p.wantRow("2. get cups")
	p.wantRow("w6", "w7", "w8", "w1", "w2", "w3", "w4", "w5")

	p = render(t, Gold(tea()))
	p.wantRow("4. add milk", "2")
	p.wantRow("no event", "1")
	p.wantRow("boil water", "get cups", "add tea", "add milk", "drink tea", "sing")

	p = render(t, Cast(tea()))
	p.wantRow("water", "cup", "tea", "milk")
	p.wantRow("5. drink tea", "100")

	r := coffee()
	p = render(t, CoAssignment(r))
	var want []string
	for _, share := range r.CoAssignment().Col("probability").Float()[:r.Events().Nrow()] {
		if share >= notable {
			want = append(want, count(100*share))
		}
	}
	p.wantRow(smallText.clip(eventLabels(r)[0], labelWidth), want...)
}

func TestTopWordsAndAligned(t *testing.T) {
	words := tea().TopWords(2)
	word, share := words.Col("word").Records(), words.Col("probability").Float()
	render(t, TopWords(tea())).wantRow("1. boil water", word[0], table.Percent(share[0]), word[1], table.Percent(share[1]))

	f := AlignedESDs(tea(), "w6", "w2")
	p := render(t, f)
	p.wantRow("write-up w6", "write-up w2")
	p.wantRow("1. boil water", "2", "boil water", "1", "boil water")
	p.wantRow("4. add milk", "4", "add milk")
	// Tea is the commonest participant: four mentions and the key.
	if marks := p.shapes(f.hexOf(0, 0.25)); len(marks) != 5 || marks[1].left <= p.find("add tea").X+10 {
		t.Errorf("tea is marked at %v", marks)
	}
	if marks := p.shapes(f.hexOf(2, 0.25)); len(marks) != 3 {
		t.Errorf("cups are marked at %v", marks)
	}
}

func TestTimelinePutsMediansOnTheAxis(t *testing.T) {
	f := Timeline(labelled(teaSteps, [][]int{{1, 2}, {1, 2}}))
	p := render(t, f)
	for i, tick := range []string{"25%", "75%"} {
		dot, want := p.shapes(f.hexOf(mainHue, 1.25))[1+i], p.find(tick).X+smallText.width(tick).Points()/2 // the key comes first
		if got := (dot.left + dot.right) / 2; math.Abs(got-want) > 0.3 {
			t.Errorf("the median of event %d is at %v, and %s at %v", i+1, got, tick, want)
		}
	}
}

func TestRhoDrawsEachInterval(t *testing.T) {
	f, events := Rho(coffee()), coffee().Events()
	low, high := events.Col("rho_low").Float(), events.Col("rho_high").Float()
	lines := render(t, f).shapes(f.hexOf(mainHue, 0.5))[1:]
	if len(lines) != events.Nrow()-1 {
		t.Fatalf("%d intervals for %d events", len(lines), events.Nrow())
	}
	scale := (lines[0].right - lines[0].left) / (high[0] - low[0])
	for e, line := range lines {
		if want := lines[0].left + scale*(high[e]-low[0]); math.Abs(line.right-want) > 1 {
			t.Errorf("interval %d ends at %v, want %v", e+1, line.right, want)
		}
	}
}

func TestTraceKeepsTheKindsOfChainApart(t *testing.T) {
	f := Trace(coffee())
	p := render(t, f)
	p.wantRow("chain 1, Mallows", "chain 2, Markov", "burn-in")
	p.find("Mallows log joint")
	p.find("Markov log joint")
	// Each has a line in the key, its log joint and its events, and the first a rho.
	for chain, want := range []int{4, 3} {
		if lines := p.shapes(f.hexOf(chain, 1)); len(lines) != want {
			t.Errorf("chain %d has %d lines, want %d", chain+1, len(lines), want)
		}
	}
}

func TestALogHasNoTrace(t *testing.T) {
	log := shortFit(manyEvents(9).Corpus(), scriptmodel.Default(), 6)
	if text := render(t, Trace(log)).text(); !strings.Contains(text, "nothing was sampled") {
		t.Errorf("the figure says %q", text)
	}
}

func TestEnvelopeKeepsSpikesAndEnds(t *testing.T) {
	points := make(plotter.XYs, 5000)
	for i := range points {
		points[i].X = float64(i)
	}
	points[1234].Y, points[3333].Y = 9, -9
	kept := envelope(points, 100)
	for _, i := range []int{0, 1234, 3333, 4999} {
		if !slices.Contains(kept, points[i]) || len(kept) > 104 {
			t.Errorf("%d points kept; want about 100, with point %d", len(kept), i)
		}
	}
}

func TestCompareNamesEachChange(t *testing.T) {
	steps := []string{"a", "b", "c", "d", "e", "f", "g"}
	c := must(corpus.FromSlices([][]string{steps, steps, steps}))
	result := func(events ...int) *scriptmodel.Result {
		return must(scriptmodel.NewResult(c, scriptmodel.Grouping{Events: [][]int{events, events, events}, NoEvent: []int{0}, Before: func(a, b int) bool { return a < b }}))
	}
	a, b := result(1, 1, 2, 3, 4, 5, 5), result(1, 2, 3, 3, 5, 4, 4)
	got := compare(a, b).changes
	if want := []change{split, kept, kept, kept, kept, kept}; !slices.Equal(got[0], want) {
		t.Errorf("first: %v, want %v", got[0], want)
	}
	if want := []change{kept, kept, merged, kept, moved, kept}; !slices.Equal(got[1], want) {
		t.Errorf("second: %v, want %v", got[1], want)
	}
	for want, f := range map[string]*Figure{"1 split, 1 merged, 1 moved": Compare(a, b), "0 split, 0 merged, 0 moved": Compare(coffee(), coffee())} {
		if text := render(t, f).text(); !strings.Contains(text, want) {
			t.Errorf("%q does not say %q", text, want)
		}
	}
}
