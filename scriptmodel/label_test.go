package scriptmodel_test

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/go-gota/gota/dataframe"

	"github.com/scriptmodel/toolkit/datasets"
	"github.com/scriptmodel/toolkit/internal/table"
	"github.com/scriptmodel/toolkit/scriptmodel"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus"
)

// surely returns a value that only a fault of the test itself could keep from it.
func surely[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// writeUps reads ESDs whose steps stand between semicolons.
func writeUps(esds ...string) *corpus.Corpus {
	var steps [][]string
	for _, esd := range esds {
		steps = append(steps, strings.Split(esd, "; "))
	}
	return surely(corpus.FromSlices(steps))
}

func asCSV(tables ...dataframe.DataFrame) string {
	var all []byte
	for _, df := range tables {
		all = append(all, surely(table.CSV(df))...)
	}
	return string(all)
}

// answers asks a result every question about c.
func answers(r *scriptmodel.Result, c *corpus.Corpus) string {
	l := surely(r.Label(c))
	return asCSV(l.Assignments(), l.Likelihood(), l.Missing(), l.Unusual(), l.Next(),
		surely(r.Reorder(c)), surely(r.Relate(c.ESDs[0].Steps[0].Text, "drink the coffee")))
}

func briefFit(t *testing.T, c *corpus.Corpus, cfg scriptmodel.Config) *scriptmodel.Result {
	cfg.Chains, cfg.Iterations, cfg.BurnIn = min(cfg.Chains, 2), 40, 20
	return surely(scriptmodel.Fit(t.Context(), c, cfg))
}

// everyKindOfResult is fitted to c. The last has no event.
func everyKindOfResult(t *testing.T, c *corpus.Corpus) []*scriptmodel.Result {
	unordered := scriptmodel.Thesis()
	unordered.NoGMM, unordered.NoCovar = true, true
	var byPosition, none [][]int
	for _, esd := range c.ESDs {
		events := make([]int, len(esd.Steps))
		none = append(none, slices.Clone(events))
		for j := range events {
			events[j] = j % 7
		}
		byPosition = append(byPosition, events)
	}
	return []*scriptmodel.Result{
		briefFit(t, c, scriptmodel.Default()), briefFit(t, c, scriptmodel.Thesis()), briefFit(t, c, unordered),
		surely(scriptmodel.NewResult(c, scriptmodel.Grouping{Events: byPosition})),
		surely(scriptmodel.NewResult(c, scriptmodel.Grouping{Events: none, NoEvent: []int{0}})),
	}
}

func coffeeInTwo() (seen, unseen *corpus.Corpus) {
	c := surely(datasets.Coffee.Load())
	return &corpus.Corpus{ESDs: c.ESDs[4:]}, c.Head(4)
}

func TestAnswersAreRepeatableAndLeaveTheModelAlone(t *testing.T) {
	seen, unseen := coffeeInTwo()
	for i, r := range everyKindOfResult(t, seen) {
		before, after := filepath.Join(t.TempDir(), "before"), filepath.Join(t.TempDir(), "after")
		surely(0, r.Save(before))
		want := answers(surely(scriptmodel.Load(before)), unseen)
		var callers sync.WaitGroup
		for range 2 {
			callers.Go(func() {
				if answers(r, unseen) != want {
					t.Errorf("result %d answers otherwise than its saved copy", i)
				}
			})
		}
		callers.Wait()
		surely(0, r.Save(after))
		if !slices.Equal(surely(os.ReadFile(before)), surely(os.ReadFile(after))) {
			t.Errorf("questions changed result %d", i)
		}
		if got := surely(r.Label(unseen)).Assignments().Names(); !slices.Equal(got, r.Assignments().Names()) {
			t.Errorf("the columns are %v", got)
		}
	}
}

func TestLikelihoodsOfOneCorpusCanBeCompared(t *testing.T) {
	seen, unseen := coffeeInTwo()
	var counts []string
	var perWord []float64
	for i, r := range everyKindOfResult(t, seen) {
		l := surely(r.Label(unseen))
		counts, perWord = append(counts, asCSV(l.Likelihood().Select([]string{"words", "unknown"}))), append(perWord, l.PerWord())
		if counts[i] != counts[0] {
			t.Errorf("result %d scores other words:\n%s", i, counts[i])
		}
		if mean := l.Likelihood().Col("log_likelihood").Sum() / l.Likelihood().Col("words").Sum(); !(math.Abs(mean-perWord[i]) < 1e-9 && mean < 0) {
			t.Errorf("result %d has %v a word, and its table %v", i, perWord[i], mean)
		}
		if unknown := surely(r.Label(seen)).Likelihood().Col("unknown").Sum(); unknown != 0 {
			t.Errorf("result %d does not know %v words of its own corpus", i, unknown)
		}
	}
	if perWord[0] <= max(perWord[3], perWord[4]) {
		t.Errorf("a fit predicts no better than arbitrary labels: %v", perWord)
	}
}

func TestAnESDIsLabelledByItsOwnStepsAlone(t *testing.T) {
	seen, unseen := coffeeInTwo()
	r := briefFit(t, seen, scriptmodel.Default())
	together := surely(r.Label(unseen))
	var events []int
	for d, esd := range unseen.WithoutGold().ESDs {
		esd.Steps[0].Seed = "misleading"
		alone := surely(r.Label(&corpus.Corpus{ESDs: []corpus.ESD{esd}}))
		events = append(events, table.Ints(alone.Assignments(), "event")...)
		if got, want := asCSV(alone.Likelihood()), asCSV(together.Likelihood().Subset(d)); got != want {
			t.Errorf("alone:\n%swith others:\n%s", got, want)
		}
	}
	if !slices.Equal(events, table.Ints(together.Assignments(), "event")) {
		t.Error("the ESDs have other events alone than together")
	}
}

func TestOddStepsKeepTheirRows(t *testing.T) {
	odd := writeUps("βράζω νερό; 12 34; the; 沸かす; "+strings.Repeat("water ", 300), "...")
	for _, r := range []*scriptmodel.Result{teaScript(), briefFit(t, writeUps("..."), scriptmodel.Default())} {
		l := surely(r.Label(odd))
		if l.Assignments().Nrow() != 6 || !(l.PerWord() < 0) || math.IsInf(l.PerWord(), 0) || len(l.Notes()) == 0 {
			t.Errorf("%v\n%v\n%v", l, l.Notes(), l.Assignments())
		}
		if all := answers(r, odd); strings.Contains(all, "Inf") || l.Next().Col("probability").HasNaN() {
			t.Error(all)
		}
		if l := surely(r.Label(writeUps("..."))); !math.IsNaN(l.PerWord()) || strings.Contains(l.String(), "NaN") {
			t.Errorf("with no word: %v a word, and %q", l.PerWord(), l)
		}
	}
}

func TestTheLongestESDIsLabelled(t *testing.T) {
	long := writeUps(strings.Repeat("boil the water; pour the water; drink the tea; drink the tea; ", corpus.MaxStepsPerESD/4-1) +
		"boil the water; pour the water; drink the tea; drink the tea")
	r := teaScript()
	l := surely(r.Label(long))
	if got := table.Ints(l.Assignments(), "event"); !slices.Equal(got, slices.Repeat([]int{1, 3, 5, 5}, corpus.MaxStepsPerESD/4)) {
		t.Errorf("the events are %v", got)
	}
	if perWord := l.PerWord(); !(-10 < perWord && perWord < 0) || l.Missing().Nrow() != 2 || l.Unusual().Nrow() == 0 {
		t.Errorf("%v\n%v\n%v", l, l.Missing(), l.Unusual())
	}
	if got := table.Ints(surely(r.Reorder(long)), "event"); len(got) != corpus.MaxStepsPerESD || !slices.IsSorted(got) {
		t.Errorf("the events were reordered as %v", got)
	}
}

func TestQuestionsRefuseBadInput(t *testing.T) {
	r := teaScript()
	second := func(_ any, err error) error { return err }
	for cause, err := range map[string]error{
		"no corpus":                    second(r.Label(nil)),
		"absent.txt":                   second(r.Label(corpus.Files("absent.txt"))),
		"no write-ups":                 second(r.Reorder(&corpus.Corpus{})),
		"at least two":                 second(r.Relate("boil the water")),
		"step 2: the step has no text": second(r.Relate("boil the water", " ")),
	} {
		if !strings.Contains(fmt.Sprint(err), cause) {
			t.Errorf("got %v, want an error with %q", err, cause)
		}
	}
}
