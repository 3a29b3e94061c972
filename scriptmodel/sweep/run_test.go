package sweep

import (
	"context"
	"errors"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/go-gota/gota/dataframe"

	"github.com/scriptmodel/toolkit/datasets"
	"github.com/scriptmodel/toolkit/internal/job"
	"github.com/scriptmodel/toolkit/internal/table"
	"github.com/scriptmodel/toolkit/scriptmodel"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func coffee(t *testing.T) *corpus.Corpus {
	t.Helper()
	c, err := datasets.Coffee.Load()
	check(t, err)
	return c.Head(4)
}

// smallPlan has four quick fits.
func smallPlan(c *corpus.Corpus) Plan {
	base := scriptmodel.Default().Until(10)
	base.Chains, base.BurnIn = 2, 2
	return Plan{Scenarios: map[string]corpus.Source{"coffee": c}, Base: base, Axes: []Axis{Values("rho0", 0.5, 2)}, Seeds: []uint64{1, 2}}
}

// run also returns the number of fits that came from the store.
func run(t *testing.T, plan Plan, opts Options) (fits dataframe.DataFrame, stored int) {
	t.Helper()
	var left []int
	opts.Progress = func(done, total int) { left = append(left, total-done) }
	fits, err := Run(t.Context(), plan, opts)
	check(t, err)
	for i, n := range left {
		if n != len(left)-1-i {
			t.Fatalf("the fits left to do were %v", left)
		}
	}
	return fits, fits.Nrow() - left[0]
}

func csv(t *testing.T, df dataframe.DataFrame) string {
	t.Helper()
	data, err := table.CSV(df)
	check(t, err)
	return string(data)
}

func TestARowHoldsTheScoresOfItsOwnFit(t *testing.T) {
	plan := smallPlan(coffee(t))
	fits, _ := run(t, plan, Options{})
	if got := csv(t, fits.Select([]int{0, 1, 2})); got != "scenario,rho0,seed\ncoffee,0.5,1\ncoffee,0.5,2\ncoffee,2,1\ncoffee,2,2\n" {
		t.Fatalf("the rows are\n%s", got)
	}
	cfg := plan.Base
	cfg.Rho0, cfg.Seed = 0.5, 2
	fit, err := scriptmodel.Fit(t.Context(), coffee(t), cfg)
	check(t, err)
	var got []float64
	for _, column := range []string{"events_f1", "paraphrase_f1", "ordering_f1", "participants_f1"} {
		got = append(got, fits.Col(column).Elem(1).Float())
	}
	if want := fit.Metrics().Col("f1").Float(); !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
	if !fits.Col("held_out_per_word").Elem(1).IsNA() {
		t.Error("a labelled scenario was cross-validated unasked")
	}
}

func TestWithoutGoldEachESDIsScoredByAModelThatNeverSawIt(t *testing.T) {
	c := coffee(t).WithoutGold()
	plan := smallPlan(c)
	plan.Axes, plan.Seeds, plan.Folds = nil, nil, 5
	var logLikelihood, words float64
	for i := range c.ESDs { // Four ESDs make four folds.
		fit, err := scriptmodel.Fit(t.Context(), &corpus.Corpus{ESDs: slices.Delete(slices.Clone(c.ESDs), i, i+1)}, plan.Base)
		check(t, err)
		labelled, err := fit.Label(&corpus.Corpus{ESDs: c.ESDs[i : i+1]})
		check(t, err)
		n := labelled.Likelihood().Col("words").Elem(0).Float()
		logLikelihood, words = logLikelihood+n*labelled.PerWord(), words+n
	}
	fits, _ := run(t, plan, Options{})
	row := fits.Maps()[0]
	if got := fits.Col("held_out_per_word").Elem(0).Float(); !(math.Abs(got-logLikelihood/words) < 1e-9) || row["events_f1"] != nil {
		t.Errorf("got %v, want %v a word and no gold score", row, logLikelihood/words)
	}

	plan.Scenarios["coffee"], plan.Folds = coffee(t), 4
	both, _ := run(t, plan, Options{})
	if got := both.Maps()[0]; got["held_out_per_word"] != row["held_out_per_word"] || got["events_f1"] == nil {
		t.Errorf("with gold and folds: got %v", got)
	}
}

func TestShardsWorkersAndInterruptsChangeNothing(t *testing.T) {
	plan, dir := smallPlan(coffee(t)), t.TempDir()
	want, _ := run(t, plan, Options{Workers: 9})

	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	partial, err := Run(ctx, plan, Options{Dir: dir, Workers: 1, Progress: func(done, _ int) {
		if done == 1 {
			cancel()
		}
	}})
	if !errors.Is(err, context.Canceled) || csv(t, partial) != csv(t, want.Subset(0)) {
		t.Fatalf("an interrupt gave %v and %v", err, partial)
	}
	if shard, _ := run(t, plan, Options{Dir: dir, Shard: "2/2"}); csv(t, shard) != csv(t, want.Subset([]int{1, 3})) {
		t.Errorf("shard 2/2 gave %v", shard)
	}
	if empty, _ := run(t, plan, Options{Dir: dir, Shard: "5/5"}); empty.Err != nil || empty.Nrow() != 0 {
		t.Errorf("a shard with no fits gave %v", empty)
	}
	merged, stored := run(t, plan, Options{Dir: dir})
	if csv(t, merged) != csv(t, want) || stored != 3 {
		t.Errorf("the merge used %d stored fits and gave %v", stored, merged)
	}
}

func TestOnlyTheSameFitIsTakenFromTheStore(t *testing.T) {
	dir := t.TempDir()
	plan := func(c *corpus.Corpus) Plan {
		p := smallPlan(c)
		p.Axes, p.Seeds = nil, nil
		return p
	}
	run(t, plan(coffee(t)), Options{Dir: dir})
	for name, c := range map[string]struct {
		change func(*Plan, *corpus.Corpus)
		stored int
	}{
		"path":    {func(_ *Plan, c *corpus.Corpus) { c.Name, c.Origin = "moved", "elsewhere" }, 1},
		"workers": {func(p *Plan, _ *corpus.Corpus) { p.Base.Workers = 3 }, 1},
		"text":    {func(_ *Plan, c *corpus.Corpus) { c.ESDs[0].Steps[0].Text = "yawn" }, 0},
		"gold":    {func(_ *Plan, c *corpus.Corpus) { c.ESDs[0].Steps[0].Gold = "yawn" }, 0},
		"sweeps":  {func(p *Plan, _ *corpus.Corpus) { p.Base.Iterations++ }, 0},
		"folds":   {func(p *Plan, _ *corpus.Corpus) { p.Folds = 2 }, 0},
	} {
		data := coffee(t)
		changed := plan(data)
		c.change(&changed, data)
		if _, stored := run(t, changed, Options{Dir: dir}); stored != c.stored {
			t.Errorf("other %s: %d stored fits were used, want %d", name, stored, c.stored)
		}
	}
}

func TestDamagedEntriesAreFittedAgain(t *testing.T) {
	plan, opts := smallPlan(coffee(t)), Options{Dir: t.TempDir()}
	want, _ := run(t, plan, opts)
	entries, err := filepath.Glob(filepath.Join(opts.Dir, "*"))
	check(t, err)
	check(t, os.Truncate(entries[0], 130))
	check(t, os.Rename(entries[1], entries[2])) // One is missing, and one is another fit's.
	for _, whole := range []int{1, 4} {
		if got, stored := run(t, plan, opts); csv(t, got) != csv(t, want) || stored != whole {
			t.Errorf("got %v with %d stored fits, want %d", got, stored, whole)
		}
	}
}

func TestAVersion1EntryLoads(t *testing.T) {
	e := entry{Key: "version-1"}
	e.load(job.Store{Dir: "testdata"})
	if got, want := e.Scores, (scores{"events": 12, "events_f1": 0.75}); !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestAFailedFitIsARow(t *testing.T) {
	plan := smallPlan(coffee(t))
	plan.Scenarios["one"], plan.Folds = coffee(t).Head(1).WithoutGold(), 2
	plan.Axes, plan.Seeds = []Axis{Values("rho0", math.NaN(), 2)}, nil
	opts := Options{Dir: t.TempDir()}
	fits, _ := run(t, plan, opts)
	for row, want := range []string{"rho0 is NaN", "", "needs 2 write-ups", "needs 2 write-ups"} {
		got, scored := fits.Col("error").Elem(row).String(), !fits.Col("events").Elem(row).IsNA()
		if !strings.Contains(got, want) || scored != (want == "") {
			t.Errorf("row %d: error %q, scored %v; want %q", row, got, scored, want)
		}
	}
	if _, stored := run(t, plan, opts); stored != 1 {
		t.Errorf("%d fits were stored, and only one succeeded", stored)
	}
}

func TestWhatNoFitCouldSurviveIsAnError(t *testing.T) {
	good := smallPlan(coffee(t))
	for want, c := range map[string]struct {
		plan Plan
		opts Options
	}{
		"missing.csv":       {Plan{Scenarios: map[string]corpus.Source{"a": corpus.Files("missing.csv")}}, Options{}},
		`scenario "a"`:      {Plan{Scenarios: map[string]corpus.Source{"a": nil}}, Options{}},
		"two axes":          {Plan{Scenarios: good.Scenarios, Axes: slices.Repeat(good.Axes, 2)}, Options{}},
		"no shard 0/2":      {good, Options{Shard: "0/2"}},
		"workers is -1":     {good, Options{Workers: -1}},
		"cannot store fits": {good, Options{Dir: filepath.Join("doc.go", "fits")}},
	} {
		if _, err := Run(t.Context(), c.plan, c.opts); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
