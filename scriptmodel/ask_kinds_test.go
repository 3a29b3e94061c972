package scriptmodel_test

import (
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/go-gota/gota/dataframe"
	"github.com/go-gota/gota/series"

	"github.com/scriptmodel/toolkit/datasets"
	"github.com/scriptmodel/toolkit/internal/table"
	"github.com/scriptmodel/toolkit/scriptmodel"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus"
	"github.com/scriptmodel/toolkit/scriptmodel/metrics"
)

// laundry has two branches, which meet at the rinse and part again. Washing by hand loops.
func laundry(seed uint64) *scriptmodel.Result {
	rng := rand.New(rand.NewPCG(seed, 0))
	var esds, names []string
	var events [][]int
	for i := range 40 {
		esd := "sort clothes; load machine; press button; rinse fabric; unload drum; hang washing"
		if i%2 == 0 {
			esd = "sort clothes; fill basin; " + strings.Repeat("scrub stain; check progress; ", 1+rng.IntN(3)) + "rinse fabric; wring sleeves; hang washing"
		}
		var labels []int
		for step := range strings.SplitSeq(esd, "; ") {
			if !slices.Contains(names, step) {
				names = append(names, step)
			}
			labels = append(labels, slices.Index(names, step))
		}
		esds, events = append(esds, esd), append(events, labels)
	}
	return surely(scriptmodel.NewResult(writeUps(esds...), scriptmodel.Grouping{Events: events}))
}

func TestQuestionsKeepToBranchesAndLoops(t *testing.T) {
	const machine, hand = "sort clothes; load machine; press button; ", "sort clothes; fill basin; scrub stain; check progress; "
	for seed := range uint64(3) {
		r := laundry(seed)
		ask := func(esd string) *scriptmodel.Labelled { return surely(r.Label(writeUps(esd))) }
		chance := func(esd, name string) float64 {
			next := ask(esd).Next()
			return next.Col("probability").Float()[slices.Index(next.Col("name").Records(), name)]
		}
		if own, other := chance(machine+"rinse fabric", "unload drum"), chance(machine+"rinse fabric", "wring sleeves"); own < 0.85 || other > 0.05 {
			t.Errorf("after the branches meet, the next event has %.2f on its own and %.2f on the other", own, other)
		}
		if again := chance(hand+"scrub stain; check progress", "scrub stain"); again < 0.25 || again > 0.75 {
			t.Errorf("the loop goes round with %.2f", again)
		}
		if got := cellsOf(ask(machine+"rinse fabric; hang washing").Missing(), "name", "after"); got != "unload drum,4" {
			t.Errorf("missing: %s", got)
		}
		whole := ask(hand + strings.Repeat("scrub stain; check progress; ", 2) + "rinse fabric; wring sleeves; hang washing")
		if whole.Missing().Nrow()+whole.Unusual().Nrow() > 0 {
			t.Errorf("a whole write-up with a loop has\n%v\n%v", whole.Missing(), whole.Unusual())
		}
		// The word is of both branches' events, so only the branch can tell.
		if got := ask(machine + "rinse fabric; unload sleeves; hang washing").Assignments().Col("name").Records()[4]; got != "unload drum" {
			t.Errorf("a vague step is labelled %q", got)
		}
	}
}

func TestGeneratedESDsKeepToBranchesAndLoops(t *testing.T) {
	const n = 400
	byHand, looping := 0, 0
	for _, esd := range surely(laundry(1).Generate(n, 1)).ESDs {
		var names []string
		for _, step := range esd.Steps {
			names = append(names, step.Gold)
		}
		all, round := strings.Join(names, "; "), "scrub stain; check progress; "
		if strings.ReplaceAll(all, round, "") == "sort clothes; fill basin; rinse fabric; wring sleeves; hang washing" {
			byHand, looping = byHand+1, looping+min(1, strings.Count(all, round)-1)
		} else if all != "sort clothes; load machine; press button; rinse fabric; unload drum; hang washing" {
			t.Fatalf("nobody goes this way: %s", all)
		}
	}
	// A share's standard error is 0.025, and 0.035 of those by hand.
	if byHand < 0.4*n || byHand > 0.6*n || looping < byHand/3 {
		t.Errorf("of %d, %d wash by hand and %d go round again", n, byHand, looping)
	}
}

func TestAWriteUpOfAnotherTaskHasNoEvents(t *testing.T) {
	l := surely(teaScript().Label(writeUps("undress; open the tap; wash with water; rinse hair; get a towel; dry off")))
	if events := table.Ints(l.Assignments(), "event"); slices.Max(events) > 0 {
		t.Errorf("the events are %v", events)
	}
}

func TestNewProseIsCutAndItsAsidesHaveNoEvent(t *testing.T) {
	story := corpus.ESD{ID: "story", Paragraph: true, Steps: []corpus.Step{{
		Text: "It was a sunny day. I boiled the water and got a cup. Then I poured the water and drank the tea.",
	}}}
	l := surely(teaScript().Label(&corpus.Corpus{ESDs: []corpus.ESD{story}}))
	if got := cellsOf(l.Assignments(), "event"); got != "0 | 1 | 2 | 3 | 5" || l.Unusual().Nrow() > 0 {
		t.Errorf("%v\n%v", l.Assignments(), l.Unusual())
	}
}

func TestMissingCanSayThatNothingIs(t *testing.T) {
	whole := func(esd string) float64 {
		return surely(teaScript().Label(writeUps(esd))).Missing().Col("nothing_missing").Float()[0]
	}
	if usual, short := whole("boil the water; get a cup; pour the water; drink the tea"), whole("boil the water; get a cup; drink the tea"); usual < 0.8 || short > 0.2 {
		t.Errorf("nothing is missing with %.2f from a usual write-up, and with %.2f from one that never pours", usual, short)
	}
}

func TestALogsActivityKeepsItsEventAnywhere(t *testing.T) {
	c := writeUps(slices.Repeat([]string{"open case; check claim; pay claim; check claim again; close case"}, 10)...)
	r := surely(scriptmodel.NewResult(c, scriptmodel.Grouping{Events: slices.Repeat([][]int{{1, 2, 3, 4, 5}}, 10)}))
	l := surely(r.Label(writeUps("open case; check claim again; n/a; pay claim; check claim; reopen case")))
	if got := cellsOf(l.Assignments(), "event"); got != "1 | 4 | 0 | 3 | 2 | 0" || l.Unusual().Nrow() == 0 {
		t.Errorf("the events are %s, and unusual are\n%v", got, l.Unusual())
	}
}

func TestVectorsLabelWhatWordsCannot(t *testing.T) {
	const events, dims = 4, 16
	rng := rand.New(rand.NewPCG(1, 1))
	// Every step has the same word, and the events come in any order.
	draw := func(esds int, signal float32) (*corpus.Corpus, [][]int) {
		c, labels := writeUps(slices.Repeat([]string{"work; work; work; work"}, esds)...), [][]int{}
		for d := range esds {
			labels = append(labels, rng.Perm(events))
			for j, e := range labels[d] {
				vector := make([]float32, dims)
				for k := range vector {
					vector[k] = float32(rng.NormFloat64())
				}
				vector[e] += signal
				c.ESDs[d].Steps[j].Vector, c.ESDs[d].Steps[j].Gold = vector, strconv.Itoa(e)
			}
		}
		return c, labels
	}
	label := func(signal float32) (f1, confidence float64) {
		seen, labels := draw(30, signal)
		unseen, _ := draw(30, signal)
		rows := surely(surely(scriptmodel.NewResult(seen, scriptmodel.Grouping{Events: labels})).Label(unseen)).Assignments()
		return metrics.BCubedLabels(rows.Col("gold").Records(), table.Ints(rows, "event")).F1, rows.Col("confidence").Mean()
	}
	if f1, _ := label(8); f1 < 0.95 {
		t.Errorf("with telling vectors, B-cubed is %.2f", f1)
	}
	if _, confidence := label(0); confidence > 0.4 {
		t.Errorf("with noise for vectors, the mean confidence is %.2f", confidence)
	}
}

func TestAScriptOfFewWriteUpsIsLessSureOfNewOnes(t *testing.T) {
	const tea = "boil the water; get a cup; pour the water; drink the tea"
	confidence := func(esds int) float64 {
		labels := scriptmodel.Grouping{Events: slices.Repeat([][]int{{1, 2, 3, 4}}, esds)}
		r := surely(scriptmodel.NewResult(writeUps(slices.Repeat([]string{tea}, esds)...), labels))
		return surely(r.Label(writeUps("boil a kettle; get a mug; pour it; drink it"))).Assignments().Col("confidence").Mean()
	}
	if few, many := confidence(5), confidence(50); few > many-0.01 {
		t.Errorf("the mean confidence is %.2f from 5 write-ups and %.2f from 50", few, many)
	}
}

func TestAnEventThatNearlyAllHaveIsMissedInALongWriteUp(t *testing.T) {
	const before, after = "buy tree; pick spot; fetch shovel; wear gloves; ", "lift sapling; cover roots; press soil; spread mulch; water well; tidy up"
	c := writeUps(append(slices.Repeat([]string{before + "dig hole; " + after}, 28), before+after, before+after)...)
	events := append(slices.Repeat([][]int{{1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11}}, 28), slices.Repeat([][]int{{1, 2, 3, 4, 6, 7, 8, 9, 10, 11}}, 2)...)
	row := surely(surely(scriptmodel.NewResult(c, scriptmodel.Grouping{Events: events})).Label(writeUps(before + after))).Missing().Maps()[0]
	if row["name"] != "dig hole" || row["nothing_missing"].(float64) > 0.25 {
		t.Errorf("the first row is %v", row)
	}
}

func TestAFitOfFewWriteUpsIsLessSureOfUnseenOnes(t *testing.T) {
	c := surely(datasets.Coffee.Load())
	unseen := &corpus.Corpus{ESDs: c.ESDs[len(c.ESDs)-8:]}
	confidence := func(esds int) float64 {
		placed := dataframe.F{Colname: "event", Comparator: series.Greater, Comparando: 0}
		return surely(fit(t, c.Head(esds), scriptmodel.Default()).Label(unseen)).Assignments().Filter(placed).Col("confidence").Mean()
	}
	if few, many := confidence(5), confidence(len(c.ESDs)-8); few > many-0.05 {
		t.Errorf("the mean confidence is %.2f from 5 write-ups and %.2f from all the others", few, many)
	}
}
