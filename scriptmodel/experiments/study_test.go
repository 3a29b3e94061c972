package experiments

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
	"github.com/scriptmodel/toolkit/internal/testkit"
	"github.com/scriptmodel/toolkit/scriptmodel"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/scoring"
	"github.com/scriptmodel/toolkit/scriptmodel/roles"
	"github.com/scriptmodel/toolkit/scriptmodel/roles/treebank"
)

// smallStudy has one scenario that the thesis has too, and one that it lacks.
func smallStudy(t *testing.T) Study {
	head := func(e datasets.Example) *corpus.Corpus { return must(e.Load())(t).Head(11) }
	s := OnExamples()
	s.Scenarios = []Scenario{{Name: "Vending", Source: head(datasets.Vending)}, {Name: "Mine", Source: head(datasets.Shower)}}
	s.Coffee, s.FastFood, s.Microwave = head(datasets.Coffee), head(datasets.FastFood), head(datasets.Microwave)
	s.Config.Iterations, s.Seeds = 10, 2
	return s
}

func row(t *testing.T, df *dataframe.DataFrame, scenario string, s system) map[string]any {
	t.Helper()
	for _, r := range df.Maps() {
		if r["scenario"] == scenario && r["system"] == string(s) {
			return r
		}
	}
	t.Fatalf("no row for %s on %s", s, scenario)
	return nil
}

func TestStoriesAreAlignedByTheStepsThatTheyAreCutInto(t *testing.T) {
	s := smallStudy(t)
	stories := must(datasets.CarWash.Load())(t).Head(3)
	s.FastFood = stories
	aligned := must(s.Run(t.Context(), "table-1.1"))(t)[0].Table
	first := must(scriptmodel.Cut(stories))(t).ESDs[0]
	cells := strings.Join(aligned.Col("esd_"+first.ID).Records(), " | ")
	got := slices.DeleteFunc(strings.Split(cells, " | "), func(text string) bool { return text == "" })
	if len(got) != len(first.Steps) || len(got) <= len(stories.ESDs[0].Steps) {
		t.Errorf("the story has %d steps, and the table %q", len(first.Steps), got)
	}
}

func TestEveryItemIsSavedWithItsData(t *testing.T) {
	s, dir := smallStudy(t), t.TempDir()
	var done, total int
	s.Progress = func(d, of int) { done, total = d, of }
	items := must(s.Run(t.Context()))(t)
	if len(items) != len(Names()) || done == 0 || done != total {
		t.Fatalf("%d items after %d of %d fits", len(items), done, total)
	}
	for _, it := range items {
		if err := it.Save(dir); err != nil {
			t.Fatal(err)
		}
		if strings.HasPrefix(it.Name, "table-8") && !strings.Contains(it.Data, s.Data) {
			t.Errorf("%s was computed on %q", it.Name, it.Data)
		}
		for _, file := range must(filepath.Glob(filepath.Join(dir, it.Name+".*")))(t) {
			if filepath.Ext(file) == ".pdf" {
				continue // Its caption is in the .tex file.
			}
			// The data's first word, since CSV doubles quotes and a figure wraps lines.
			if word := strings.Trim(strings.Fields(it.Data)[0], `"`); !strings.Contains(string(must(os.ReadFile(file))(t)), word) {
				t.Errorf("%s does not name its data", file)
			}
		}
	}
	for _, file := range strings.Fields(`figure-3.1.svg figure-3.2.svg figure-3.3.csv figure-3.4.csv figure-4.1.csv figure-4.2.svg
		figure-6.1.svg figure-6.2.csv table-1.1.svg table-6.1.csv table-6.2.csv table-6.3.csv table-7.1.csv table-7.2.csv table-7.3.csv
		table-8.1.csv table-8.1.svg table-8.1.pdf table-8.1.tex table-8.2.svg table-8.3.svg table-8.4.csv table-8.5.svg table-8.6.csv table-8.7.csv table-8.8.csv`) {
		if _, err := os.Stat(filepath.Join(dir, file)); err != nil {
			t.Error(err)
		}
	}
}

func TestOurNumbersAreMeansOfFitsAndStandApartFromThePublished(t *testing.T) {
	s := smallStudy(t)
	df := must(s.Run(t.Context(), "table-8.1"))(t)[0].Table
	var f1 []float64
	for seed := range uint64(2) {
		cfg := s.Config
		cfg.Seed += seed
		f1 = append(f1, must(scriptmodel.Fit(t.Context(), s.Scenarios[0].Source, cfg))(t).Metrics().Col("f1").Float()[1])
	}
	vending, mine, mean := row(t, df, "Vending", full), row(t, df, "Mine", full), row(t, df, average, full)
	for name, pair := range map[string][2]any{
		"the mean":              {vending["all_pairs_f1"], (f1[0] + f1[1]) / 2},
		"the spread":            {vending["all_pairs_sd"], math.Abs(f1[0]-f1[1]) / math.Sqrt2},
		"the average":           {mean["f1"], (vending["f1"].(float64) + mine["f1"].(float64)) / 2},
		"the published F1":      {vending["published_f1"], 0.75},
		"the published average": {row(t, df, publishedAverage, full)["published_f1"], 0.709},
	} {
		if !(math.Abs(pair[0].(float64)-pair[1].(float64)) < 1e-9) {
			t.Errorf("%s is %v, want %v", name, pair[0], pair[1])
		}
	}
	if !missing(mine["published_f1"]) || !missing(mean["published_f1"]) || !missing(row(t, df, "Telephone", full)["f1"]) {
		t.Error("a row has a number that nobody measured")
	}
}

func missing(cell any) bool { return cell == nil || math.IsNaN(cell.(float64)) }

func TestWorkersAndTheCacheChangeNothing(t *testing.T) {
	s := smallStudy(t)
	records := func() [][]string { return must(s.Run(t.Context(), "table-8.3"))(t)[0].Table.Records() }
	want := records()
	s.Config.Workers, s.Cache = 1, filepath.Join(t.TempDir(), "fits")
	filled := records()
	files := must(filepath.Glob(filepath.Join(s.Cache, "*")))(t)
	if len(files) != 4 {
		t.Fatalf("the cache holds %v", files)
	}
	kept := must(os.Stat(files[1]))(t)
	if err := os.WriteFile(files[0], []byte("damaged"), 0o600); err != nil {
		t.Fatal(err)
	}
	if !reflect.DeepEqual(filled, want) || !reflect.DeepEqual(records(), want) {
		t.Error("the table changed")
	}
	if !os.SameFile(kept, must(os.Stat(files[1]))(t)) {
		t.Error("a fit in the cache was made again")
	}
}

func TestGivenPairsStandInForGoldLabels(t *testing.T) {
	s := smallStudy(t)
	s.Scenarios = []Scenario{{Name: "Tea", Source: labelledTea(t).Corpus(), Pairs: must(ReadPairs("testdata/pairs.csv"))(t)}}
	items := must(s.Run(t.Context(), "table-8.2", "table-8.3", "table-8.4", "gold-participants", "prior-by-size", "claims"))(t)
	if tea := row(t, items[0].Table, "Tea", r10); missing(tea["f1"]) || !missing(tea["all_pairs_f1"]) || !strings.Contains(items[0].Note, "were given") {
		t.Errorf("got %v, and the note %q", tea, items[0].Note)
	}
	if !strings.Contains(items[1].Note, "no participant labels for Tea") || slices.Contains(items[1].Table.Col("scenario").Records(), "Tea") {
		t.Errorf("Table 8.3 does not say what it lacks: %s", items[1].Note)
	}
}

func TestBadStudies(t *testing.T) {
	for want, spoil := range map[string]func(*Study){
		"Data is empty":       func(s *Study) { s.Data = "" },
		"no labelled":         func(s *Study) { s.Scenarios = nil },
		"Coffee, FastFood":    func(s *Study) { s.Coffee = nil },
		"seeds is 0":          func(s *Study) { s.Seeds = 0 },
		"a name of its own":   func(s *Study) { s.Scenarios[1].Name = "Vending" },
		"iterations":          func(s *Study) { s.Config.Iterations = -1 },
		"neither gold events": func(s *Study) { s.Scenarios[0].Source = labelledTea(t).Corpus() },
		"missing.csv":         func(s *Study) { s.Microwave = corpus.Files("missing.csv") },
		"on Mine: pair 1":     func(s *Study) { s.Scenarios[1].Pairs = []Pair{{Ordering, "a", "b", true}} },
	} {
		s := smallStudy(t)
		spoil(&s)
		if _, err := s.Run(t.Context(), "table-8.1"); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
	if _, err := smallStudy(t).Run(t.Context(), "table-9.1"); err == nil || !strings.Contains(err.Error(), "table-8.1") {
		t.Errorf("an unknown item gave %v", err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := smallStudy(t).Run(ctx); !errors.Is(err, context.Canceled) {
		t.Errorf("a cancelled run gave %v", err)
	}
}

func TestATableSaysWhatItIs(t *testing.T) {
	s, dir := smallStudy(t), t.TempDir()
	bus := must(s.Scenarios[1].Source.Load())(t)
	bus.Name, bus.Origin, bus.GoldNouns = "riding on a bus", "DeScript, as it were", map[string]string{"towel": "towel"}
	s.Config.Moves = scriptmodel.ThesisMoves
	items := must(s.Run(t.Context(), "table-8.2", "table-8.3"))(t)
	if err := SaveAll(items, dir); err != nil {
		t.Fatal(err)
	}
	for file, phrases := range map[string][]string{
		"table-8.2.csv": {"Average,position,", "Published average,BS,", "tuned on 1 of these 2 scenarios", "thesis moves", "too short"},
		"table-8.3.csv": {"participant labels from elsewhere", "tuned on the data that it is scored on"},
		"table-8.3.txt": {"participant labels from elsewhere", "R11-style were tuned on Mine", "10 sweeps", "too short"},
		"table-8.3.tex": {"participant labels from elsewhere", "(a) tuned on the data"},
	} {
		for _, phrase := range phrases {
			if !strings.Contains(string(must(os.ReadFile(filepath.Join(dir, file)))(t)), phrase) {
				t.Errorf("%s does not say %q", file, phrase)
			}
		}
	}
	if row(t, items[0].Table, "Vending", r10)[remarkColumn] != "" || row(t, items[0].Table, "Mine", full)[remarkColumn] != "" {
		t.Error("a row that was not tuned is marked")
	}
	if Names()[0] != "claims" || OnExamples().Warning() != "" {
		t.Error("the claims do not come first, or the default study is too short")
	}
}

func TestAUsersSystemIsScoredAndTestedWithoutSeeingGold(t *testing.T) {
	s, truth := smallStudy(t), map[string]*corpus.Corpus{}
	for _, scenario := range s.Scenarios {
		truth[scenario.Name] = must(scenario.Source.Load())(t)
	}
	s.Systems = []System{{"oracle", func(scenario string, c *corpus.Corpus) (g scriptmodel.Grouping, _ error) {
		if slices.ContainsFunc(c.ESDs, scoring.HasGoldEvents) {
			t.Error("the system was shown gold labels")
		}
		labels := truth[scenario].Table().Col("gold").Records()
		for _, esd := range truth[scenario].ESDs {
			g.Events = append(g.Events, nil)
			for _, step := range esd.Steps {
				g.Events[len(g.Events)-1] = append(g.Events[len(g.Events)-1], slices.Index(labels, step.Gold))
			}
		}
		return g, nil
	}}}
	items := must(s.Run(t.Context(), "table-8.1", "table-8.3", "differences", "by-seed"))(t)
	testkit.Near(t, "the oracle's F1", row(t, items[0].Table, average, "oracle")["all_pairs_f1"].(float64), 1, 1e-12)
	if slices.Contains(items[1].Table.Col("system").Records(), "oracle") {
		t.Error("a system without participants is scored on them")
	}
	if !slices.ContainsFunc(items[2].Table.Maps(), func(r map[string]any) bool {
		return r["system"] == "oracle" && r["against"] == string(position) && r["task"] == "events" && r["p"].(float64) < 0.01
	}) {
		t.Errorf("the oracle does not beat position:\n%v", items[2].Table)
	}
	var seeds []any
	for _, r := range items[3].Table.Maps() {
		if r["scenario"] == "Mine" && r["system"] == string(full) && r["measure"] == (measure{task: eventsTask}).String() {
			seeds = append(seeds, r["seed"])
		}
	}
	if !slices.Equal(seeds, []any{"1", "2"}) {
		t.Errorf("the rows are of the seeds %v", seeds)
	}
}

func TestItemsOfTheManualsResults(t *testing.T) {
	s := smallStudy(t)
	if _, err := s.Run(t.Context(), "roles"); err == nil || !strings.Contains(err.Error(), "download propbank") {
		t.Errorf("without a treebank: %v", err)
	}
	s.Seeds, s.treebank = 1, func(...string) treebank.Source { return datasets.Alternations }
	items := must(s.Run(t.Context(), "default-model", "roles", "role-pairs"))(t)
	fitted := must(scriptmodel.Fit(t.Context(), s.Scenarios[0].Source, scriptmodel.Default().Until(s.Config.Iterations)))(t)
	testkit.Near(t, "the default's events", first(*items[0].Table, "events"), first(fitted.Metrics(), "f1"), 1e-12)
	induced := must(roles.Fit(t.Context(), datasets.Alternations, roles.Default()))(t)
	testkit.Near(t, "the default's roles", first(*items[1].Table, "f1"), first(induced.Metrics(), "f1"), 1e-12)
	if pairs := items[2].Table; pairs.Err != nil || pairs.Nrow() == 0 {
		t.Errorf("the pairs are %v", pairs)
	}
}

func TestFiguresOfOneSeedClaimNoMoreAndKeepTheirColours(t *testing.T) {
	s := smallStudy(t)
	s.Seeds = 1
	items := must(s.Run(t.Context(), "table-8.1", "table-8.2", "table-8.5", "differences"))(t)
	for _, it := range items {
		if strings.Contains(it.String(), "the seeds") || !strings.Contains(it.String(), "not the choice of seed") {
			t.Errorf("%s: %s", it.Name, it)
		}
		if f := it.Figure; f != nil && (f.Plot.X.Max > 1 || strings.Contains(f.Subtitle, "seeds")) {
			t.Errorf("%s has a whisker to %v, and says %q", it.Name, f.Plot.X.Max, f.Subtitle)
		}
	}
	// BS is the second series of the first figure, the third of the next, and the first of the last.
	if bs := items[0].Figure.Palette[1]; bs != items[1].Figure.Palette[2] || bs != items[2].Figure.Palette[0] {
		t.Error("BS changes its colour")
	}
}
