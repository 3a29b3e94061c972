package baselines

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/scriptmodel/toolkit/datasets"
	"github.com/scriptmodel/toolkit/internal/table"
	"github.com/scriptmodel/toolkit/scriptmodel"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus"
)

type system func(corpus.Source) (*scriptmodel.Result, error)

func systems() map[string]system {
	return map[string]system{"SameVerb": SameVerb, "SameHead": SameHead, "Position": Position, "R10": R10, "R11": R11}
}

// writeUps makes a corpus of ESDs whose steps stand between commas.
func writeUps(t *testing.T, esds ...string) *corpus.Corpus {
	t.Helper()
	var steps [][]string
	for _, esd := range esds {
		steps = append(steps, strings.Split(esd, ", "))
	}
	c, err := corpus.FromSlices(steps)
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func (s system) on(t *testing.T, src corpus.Source) *scriptmodel.Result {
	t.Helper()
	r, err := s(src)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func TestSimpleBaselinesFollowTheirCue(t *testing.T) {
	c := writeUps(t, "wash the cup, fill the kettle, drink", "fill the kettle, wash the kettle, dry the cup, drink")
	for name, want := range map[string][]int{
		"SameVerb": {1, 2, 4, 2, 1, 3, 4},
		"SameHead": {2, 1, 0, 1, 1, 2, 0},
	} {
		if got := table.Ints(systems()[name].on(t, c).Assignments(), "event"); !slices.Equal(got, want) {
			t.Errorf("%s gave %v, want %v", name, got, want)
		}
	}
	x, err := read(c)
	if err != nil {
		t.Fatal(err)
	}
	if got, want := x.byPosition(settings{Parts: 2}).Events, [][]int{{1, 2, 2}, {1, 1, 2, 2}}; !reflect.DeepEqual(got, want) {
		t.Errorf("halves are %v, want %v", got, want)
	}
}

func TestUnalignedAlternativesStayUnordered(t *testing.T) {
	const cash, card = "open the door, count coins, eat the soup", "open the door, sign a receipt, eat the soup"
	strict := tuned
	strict.GapCost, strict.MergeAbove = 0.25, 0.5
	r, err := run(writeUps(t, cash, card, cash, card), func(x *reading) (scriptmodel.Grouping, error) {
		return x.byAlignment(x.similarities(strict), strict), nil
	})
	if err != nil {
		t.Fatal(err)
	}
	e := table.Ints(r.Assignments(), "event")
	door, coins, soup, receipt := e[0], e[1], e[2], e[4]
	if coins == receipt || r.Before(coins, receipt) || r.Before(receipt, coins) || !r.Before(door, receipt) || !r.Before(coins, soup) {
		t.Errorf("events %v are not a diamond", e)
	}
}

func TestR11JoinsNounsThatStandInForEachOther(t *testing.T) {
	const sofa, couch = "open the door, clean the sofa, drink the tea", "open the door, clean the couch, drink the tea"
	types := table.Ints(system(R11).on(t, writeUps(t, sofa, couch, sofa, couch)).Participants(), "participant")
	if types[1] != types[4] || types[0] == types[1] || types[1] == types[2] {
		t.Errorf("door, sofa, tea, door, couch, tea have the types %v", types[:6])
	}
}

func TestResultsRepeatAndIgnoreGoldLabels(t *testing.T) {
	c, err := datasets.Coffee.Load()
	if err != nil {
		t.Fatal(err)
	}
	for name, s := range systems() {
		a, b := s.on(t, c), s.on(t, c.WithoutGold())
		if !slices.Equal(table.Ints(a.Assignments(), "event"), table.Ints(b.Assignments(), "event")) ||
			!reflect.DeepEqual(a.Participants().Records(), b.Participants().Records()) {
			t.Errorf("%s changes without the gold labels", name)
		}
	}
}

func TestOddCorpora(t *testing.T) {
	given, err := writeUps(t, "x y, z", "x y").WithParse("x y", corpus.Parse{Predicate: []string{"x"}, Participants: []string{"y", "y"}})
	if err != nil {
		t.Fatal(err)
	}
	for name, s := range systems() {
		for _, c := range []*corpus.Corpus{writeUps(t, "go", "go"), writeUps(t, "42, 洗手", "it, ???"), writeUps(t, "sing", "pay the bill"), given} {
			if rows := s.on(t, c).Assignments().Nrow(); rows != c.NumSteps() {
				t.Errorf("%s has %d rows for %d steps", name, rows, c.NumSteps())
			}
		}
		for _, src := range []corpus.Source{nil, &corpus.Corpus{}, datasets.Example("missing")} {
			if _, err := s(src); err == nil {
				t.Errorf("%s took %v", name, src)
			}
		}
	}
}

func TestAlignmentRefusesALargeCorpus(t *testing.T) {
	c := writeUps(t, slices.Repeat([]string{"go, stop"}, maxSteps/2+1)...)
	for _, s := range []system{R10, R11} {
		if _, err := s(c); err == nil || !strings.Contains(err.Error(), "at most 4000") {
			t.Errorf("got %v", err)
		}
	}
}

func TestComparisonSystemsBeatTheSimpleOnesOnDeScript(t *testing.T) {
	if testing.Short() {
		t.Skip("aligns five corpora")
	}
	gain := map[string]float64{}
	for _, x := range development(t) {
		r11, verb := system(R11).on(t, x.text), system(SameVerb).on(t, x.text.Corpus)
		for _, task := range []string{"events", "ordering", "participants"} {
			gain[task] += f1(t, r11, task) - f1(t, verb, task)
		}
	}
	for task, sum := range gain {
		if sum <= 0 {
			t.Errorf("%s: F1 changes by %.3f in sum", task, sum)
		}
	}
}
