package roles_test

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
	"github.com/scriptmodel/toolkit/scriptmodel/roles"
	"github.com/scriptmodel/toolkit/scriptmodel/roles/treebank"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func fit(src treebank.Source, cfg roles.Config) *roles.Result {
	return must(roles.Fit(context.Background(), src, cfg))
}

func column(df dataframe.DataFrame, name string) []string { return df.Col(name).Records() }

func first(df dataframe.DataFrame, name string) float64 { return df.Col(name).Float()[0] }

// everyConfig is each model with each preset.
func everyConfig() []roles.Config {
	var all []roles.Config
	for _, cfg := range []roles.Config{roles.Default(), roles.Tuned(), roles.Slides()} {
		for _, cfg.Model = range []roles.Model{roles.Coupled, roles.Factored, roles.Unmerged, roles.Rules, roles.SyntF} {
			all = append(all, cfg)
		}
	}
	return all
}

func saved(t *testing.T, r *roles.Result) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "roles.scriptmodel")
	if err := r.Save(path); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestWorkersDoNotChangeTheBytes(t *testing.T) {
	for _, cfg := range []roles.Config{roles.Default(), roles.Slides()} {
		cfg.Workers = 1
		want := must(os.ReadFile(saved(t, fit(datasets.Alternations, cfg))))
		cfg.Workers = 7
		if got := must(os.ReadFile(saved(t, fit(datasets.Alternations, cfg)))); !slices.Equal(got, want) {
			t.Errorf("%+v: 1 and 7 workers gave different files", cfg)
		}
	}
}

func TestGoldRolesAreForScoringOnly(t *testing.T) {
	blind := must(datasets.Alternations.Load())
	for _, s := range blind.Sentences {
		for _, p := range s.Predicates {
			for i := range p.Arguments {
				p.Arguments[i].Gold = ""
			}
		}
	}
	for _, cfg := range everyConfig() {
		got, want := fit(blind, cfg), fit(datasets.Alternations, cfg)
		if !slices.Equal(column(got.Arguments(), "role"), column(want.Arguments(), "role")) {
			t.Errorf("%+v: the gold roles changed the fit", cfg)
		}
		if got.Metrics().Nrow()+got.VerbMetrics().Nrow()+got.Margins().Nrow() > 0 {
			t.Errorf("%+v: there are scores without gold roles", cfg)
		}
	}
}

func TestTheGraphFindsDativesAndBenefactives(t *testing.T) {
	pairs := fit(datasets.Alternations, roles.Default()).Pairs(2)
	if got := slices.Concat(column(pairs, "key"), column(pairs, "other")); !slices.Equal(got, []string{"iobj", "iobj", "obl_to", "obl_for"}) {
		t.Errorf("the top pairs are\n%v", pairs)
	}
}

func TestScoresFollowFromTheArguments(t *testing.T) {
	r := fit(datasets.Alternations, roles.Tuned())
	args := r.Arguments()
	// credit sums, over each verb's groups by one column, the commonest value of the other.
	credit := func(group, value string) (sum float64) {
		counts, most := map[[3]string]float64{}, map[[2]string]float64{}
		groups, values := column(args, group), column(args, value)
		for i, verb := range column(args, "lemma") {
			counts[[3]string{verb, groups[i], values[i]}]++
			if id := [2]string{verb, groups[i]}; counts[[3]string{verb, groups[i], values[i]}] > most[id] {
				most[id]++
				sum++
			}
		}
		return sum / float64(args.Nrow())
	}
	purity, collocation := credit("role", "gold"), credit("gold", "role")
	for name, want := range map[string]float64{"purity": purity, "collocation": collocation, "f1": 2 * purity * collocation / (purity + collocation)} {
		if got := first(r.Metrics(), name); math.Abs(got-want) > 1e-12 {
			t.Errorf("%s is %v, want %v", name, got, want)
		}
	}
	f1, margins := r.Metrics().Col("f1").Float(), r.Margins()
	for i, margin := range margins.Col("margin").Float() {
		low, high := margins.Col("margin_low").Float()[i], margins.Col("margin_high").Float()[i]
		if margin != f1[0]-f1[i+1] || low >= margin || high <= margin {
			t.Errorf("the margins are\n%v", margins)
		}
	}
}

func TestAnInterruptedSearchGoesOnToTheSameResult(t *testing.T) {
	search := must(roles.NewSearch(datasets.Alternations, roles.Tuned()))
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	if err := search.Run(ctx, func(roles.Progress) { interrupt() }); !errors.Is(err, context.Canceled) {
		t.Fatalf("got %v", err)
	}
	if notes := search.Result().Notes(); !slices.Equal(notes, []string{"the search was stopped after 1 of 4 rounds"}) {
		t.Errorf("the notes are %q", notes)
	}
	if err := search.Run(t.Context(), nil); err != nil {
		t.Fatal(err)
	}
	if !reflect.DeepEqual(tables(search.Result()), tables(fit(datasets.Alternations, roles.Tuned()))) {
		t.Error("the interrupt changed the result")
	}
}

func TestBadInputIsRefusedByName(t *testing.T) {
	with := func(change func(*roles.Config)) roles.Config {
		cfg := roles.Default()
		change(&cfg)
		return cfg
	}
	sentence := func(s treebank.Sentence) treebank.Source {
		return &treebank.Treebank{Sentences: []treebank.Sentence{s}}
	}
	verb := []treebank.Token{{Form: "go", Class: "VERB", Relation: "root"}}
	for want, c := range map[string]struct {
		src treebank.Source
		cfg roles.Config
	}{
		"settings are empty":       {datasets.Alternations, roles.Config{}},
		`model is "lda"`:           {datasets.Alternations, with(func(c *roles.Config) { c.Model = "lda" })},
		"beta is NaN":              {datasets.Alternations, with(func(c *roles.Config) { c.Beta = math.NaN() })},
		"alpha is -1":              {datasets.Alternations, with(func(c *roles.Config) { c.Alpha = -1 })},
		"is nil":                   {nil, roles.Default()},
		"no sentences":             {(*treebank.Treebank)(nil), roles.Default()},
		"no verb with an argument": {sentence(treebank.Sentence{Tokens: verb}), roles.Default()},
		"a predicate is token 2":   {sentence(treebank.Sentence{Tokens: verb, Marked: true, Predicates: []treebank.Predicate{{Token: 2}}}), roles.Default()},
		"pairs of keys":            {manyKeys(120, 300), roles.Default()},
	} {
		if _, err := roles.Fit(t.Context(), c.src, c.cfg); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestOnlyAVerbsCommonestKeysAreSearched(t *testing.T) {
	r := fit(manyKeys(1, 4000), roles.Default())
	if r.Arguments().Nrow() != 4000 || r.Roles().Nrow() <= 4000-300 || !strings.Contains(strings.Join(r.Notes(), ""), "300 commonest keys") {
		t.Errorf("%d arguments in %d roles, with the notes %q", r.Arguments().Nrow(), r.Roles().Nrow(), r.Notes())
	}
}

// manyKeys has verbs with as many prepositions each as there are keys.
func manyKeys(verbs, keys int) *treebank.Treebank {
	bank := &treebank.Treebank{}
	for i := range verbs * keys {
		bank.Sentences = append(bank.Sentences, treebank.Sentence{Tokens: []treebank.Token{
			{Form: string(rune('一' + i/keys)), Class: "VERB", Relation: "root"},
			{Form: string(rune('一' + i%keys)), Head: 3, Relation: "case"},
			{Form: "town", Class: "NOUN", Head: 1, Relation: "obl"},
		}})
	}
	return bank
}
