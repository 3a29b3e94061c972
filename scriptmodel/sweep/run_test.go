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

func run(t *testing.T, plan Plan, opts Options) (fits dataframe.DataFrame, last Progress) {
	t.Helper()
	opts.Progress = func(p Progress) { last = p }
	fits, err := Run(t.Context(), plan, opts)
	check(t, err)
	return fits, last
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
	plan.Axes, plan.Seeds = nil, nil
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
	partial, err := Run(ctx, plan, Options{Dir: dir, Workers: 1, Progress: func(p Progress) {
		if p.Done == 1 {
			cancel()
		}
	}})
	if !errors.Is(err, context.Canceled) || csv(t, partial) != csv(t, want.Subset(0)) {
		t.Fatalf("an interrupt gave %v and %v", err, partial)
	}
	if shard, _ := run(t, plan, Options{Dir: dir, Shard: Shard{2, 2}}); csv(t, shard) != csv(t, want.Subset([]int{1, 3})) {
		t.Errorf("shard 2/2 gave %v", shard)
	}
	if empty, _ := run(t, plan, Options{Dir: dir, Shard: Shard{5, 5}}); empty.Err != nil || empty.Nrow() != 0 {
		t.Errorf("a shard with no fits gave %v", empty)
	}
	merged, last := run(t, plan, Options{Dir: dir})
	if csv(t, merged) != csv(t, want) || last != (Progress{Done: 4, Total: 4, Stored: 3}) {
		t.Errorf("the merge gave %+v and %v", last, merged)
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
		if _, last := run(t, changed, Options{Dir: dir}); last.Stored != c.stored {
			t.Errorf("other %s: %d stored fits were used, want %d", name, last.Stored, c.stored)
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
	for _, stored := range []int{1, 4} {
		if got, last := run(t, plan, opts); csv(t, got) != csv(t, want) || last.Stored != stored {
			t.Errorf("got %+v and %v, want %d stored", last, got, stored)
		}
	}
}

func TestAVersion1EntryLoads(t *testing.T) {
	if got, want := store("testdata").load("version-1"), (scores{"events": 12, "events_f1": 0.75}); !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestAFailedFitIsARow(t *testing.T) {
	plan := smallPlan(coffee(t))
	plan.Scenarios["one"] = coffee(t).Head(1).WithoutGold()
	plan.Axes, plan.Seeds = []Axis{Values("event-types", -1, 20)}, nil
	fits, last := run(t, plan, Options{Dir: t.TempDir()})
	for row, want := range []string{"event-types is -1", "", "event-types is -1", "needs 2 ESDs"} {
		got, scored := fits.Col("error").Elem(row).String(), !fits.Col("events").Elem(row).IsNA()
		if !strings.Contains(got, want) || scored != (want == "") {
			t.Errorf("row %d: error %q, scored %v; want %q", row, got, scored, want)
		}
	}
	if last != (Progress{Done: 4, Total: 4, Failed: 3}) {
		t.Errorf("progress ended at %+v", last)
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
		"no shard 0/2":      {good, Options{Shard: Shard{0, 2}}},
		"workers is -1":     {good, Options{Workers: -1}},
		"cannot store fits": {good, Options{Dir: filepath.Join("doc.go", "fits")}},
	} {
		if _, err := Run(t.Context(), c.plan, c.opts); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestSummarySpreadsOverSeedsAlone(t *testing.T) {
	rows := table.New(table.Text("scenario"), table.Float("gamma"), table.Int("seed"), table.Float("f1"))
	rows.Add("a", 1e-8, 1, 0.0)
	rows.Add("b", 1e-8, 1, 2.0)
	rows.Add("a", 1e-8, 2, 1.0)
	rows.Add("b", 1e-8, 2, 3.0)
	rows.Add("a", 1e-8, 3, 3.0)
	rows.Add("b", 1e-8, 3, nil)
	rows.Add("a", 2e-8, 1, 5.0)
	fits := rows.Frame()
	for _, c := range []struct {
		got  dataframe.DataFrame
		want string
	}{
		{BySeed(fits, "f1", "gamma"), "gamma,seed,f1\n1e-08,1,1\n1e-08,2,2\n1e-08,3,3\n2e-08,1,5\n"},
		{Summary(fits, "f1", "gamma"), "gamma,mean,sd,seeds\n1e-08,2,1,3\n2e-08,5,,1\n"},
		{Summary(fits.Subset([]int{0, 1, 2, 3, 4}), "f1"), "mean,sd,seeds\n2,1,3\n"},
		{Summary(fits.Subset(5), "f1", "gamma"), "gamma,mean,sd,seeds\n"},
	} {
		if got := csv(t, c.got); got != c.want {
			t.Errorf("got\n%swant\n%s", got, c.want)
		}
	}
	if err := Summary(fits, "f2").Err; err == nil || !strings.Contains(err.Error(), `"f2"`) {
		t.Errorf("an unknown column: %v", err)
	}
}
