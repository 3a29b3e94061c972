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
	"github.com/scriptmodel/toolkit/scriptmodel"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus"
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
