package scriptmodel_test

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/scriptmodel/toolkit/scriptmodel"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus"
)

func TestTheSeedAloneDecidesTheModelFile(t *testing.T) {
	forBothPresets(t, func(t *testing.T, cfg scriptmodel.Config) {
		file := func(changes string) string {
			return string(surely(os.ReadFile(saved(t, fit(t, someCoffee(), with(cfg, "chains=4 "+changes))))))
		}
		if want := file("workers=1"); file("workers=3") != want || file("workers=0") != want {
			t.Error("the number of workers changed the file")
		}
	})
}

func TestChainsAndSeedsDiffer(t *testing.T) {
	forBothPresets(t, func(t *testing.T, cfg scriptmodel.Config) {
		var traces []string
		// Were a chain seeded by seed + number, these would share one.
		for _, seed := range []string{"seed=1", "seed=2"} {
			logJoints := fit(t, someCoffee(), with(cfg, seed)).Trace().Col("log_joint").Float()
			for chain := range slices.Chunk(logJoints, cfg.Iterations) {
				traces = append(traces, fmt.Sprint(chain))
			}
		}
		if slices.Sort(traces); len(slices.Compact(traces)) != 2*cfg.Chains {
			t.Error("two chains have one trace")
		}
	})
}

func TestSweepsThenASaveThenMoreEqualOneRun(t *testing.T) {
	forBothPresets(t, func(t *testing.T, cfg scriptmodel.Config) {
		for _, c := range []struct {
			corpus  *corpus.Corpus
			changes string
			stops   []int
		}{
			// The stops lie around the burn-in's end and the thinning of the draws.
			{someCoffee(), "", []int{0, 1, 8, 9, 24, 25, 45}},
			{steeredTea(), "no-covar=false prior-update=component", []int{3, 20}},
			{steeredTea(), "repeat-plus=0 moves=thesis", []int{3, 20}},
			// These lie around the start of epsilon and the thinning of the trace.
			{steeredTea(), "chains=1 event-types=6 no-covar=true", []int{499, 650, 2048, 2051}},
		} {
			cfg := with(cfg, c.changes)
			s := surely(scriptmodel.NewSampler(c.corpus, cfg))
			for _, stop := range c.stops {
				s = surely(surely(scriptmodel.Load(saved(t, runUntil(t, s, stop)))).Sampler())
			}
			wantSame(t, c.changes, shown(s.Result()), shown(fit(t, c.corpus, cfg.Until(s.Sweeps()))))
		}
	})
}

func TestAnInterruptKeepsTheSweepsDone(t *testing.T) {
	forBothPresets(t, func(t *testing.T, cfg scriptmodel.Config) {
		ctx, cancel := context.WithCancel(t.Context())
		defer cancel()
		s := surely(scriptmodel.NewSampler(steeredTea(), cfg))
		var last scriptmodel.Progress
		err := s.Run(ctx, 1e6, func(p scriptmodel.Progress) {
			last = p
			cancel()
		})
		if !errors.Is(err, context.Canceled) || last.Sweep != s.Sweeps() || last.Sweep == 0 || last.Until != 1e6 {
			t.Fatalf("%v after %d sweeps, with the progress %+v", err, s.Sweeps(), last)
		}
		until := s.Sweeps() + 3
		wantSame(t, "going on", shown(runUntil(t, s, until)), shown(fit(t, steeredTea(), cfg.Until(until))))

		r, err := scriptmodel.Fit(ctx, steeredTea(), cfg)
		if !errors.Is(err, context.Canceled) || r == nil || r.Sweeps() != 0 {
			t.Fatalf("a cancelled Fit gave %v and %v", r, err)
		}
		checkTables(t, r)
	})
}

func TestAResultNeverChanges(t *testing.T) {
	forBothPresets(t, func(t *testing.T, cfg scriptmodel.Config) {
		c := steeredTea()
		s := surely(scriptmodel.NewSampler(c, cfg))
		r := runUntil(t, s, 20)
		want, wantFile := shown(r), surely(os.ReadFile(saved(t, r)))
		c.ESDs[0].Steps[0].Text, r.Corpus().ESDs[0].Steps[1].Text = "changed", "changed"
		runUntil(t, s, 60)
		runUntil(t, surely(r.Sampler()), 60)
		wantSame(t, "later", shown(r), want)
		if !slices.Equal(surely(os.ReadFile(saved(t, r))), wantFile) {
			t.Error("later sweeps changed the result's chains")
		}
	})
}

func TestGoldLabelsNeverReachTheSampler(t *testing.T) {
	misleading := someCoffee()
	for _, esd := range misleading.ESDs {
		for j := range esd.Steps {
			esd.Steps[j].Gold, esd.Steps[j].GoldMentions = fmt.Sprint(j%2), []corpus.Mention{{Head: "coffee", Type: esd.ID}}
		}
	}
	forBothPresets(t, func(t *testing.T, cfg scriptmodel.Config) {
		state := func(c *corpus.Corpus) string {
			s := surely(scriptmodel.NewSampler(c, with(cfg, "markov-share=0.5")))
			r := runUntil(t, s, cfg.Iterations)
			return asCSV(s.Assignments(), s.Inversions(), r.Trace(), r.Events(), r.Participants())
		}
		wantSame(t, "with gold labels", state(misleading), state(misleading.WithoutGold()))
	})
}

func TestTheKeyAndResumeTellFitsApart(t *testing.T) {
	cfg := with(briefPreset("default"), "iterations=5 repeat-plus=0")
	earlier := fit(t, steeredTea(), cfg)
	key := surely(earlier.Sampler()).Key()
	other := map[string]string{"moves": "thesis", "prior-update": "component", "extended": "false", "meaning": "false", "markov-share": "0.5", "no-covar": "false", "no-gmm": "true", "fixed-participants": "true"}
	for _, setting := range scriptmodel.Settings() {
		value, ok := other[setting.Name]
		if !ok {
			value = "7"
		}
		s := surely(scriptmodel.NewSampler(steeredTea(), surely(cfg.With(setting.Name, value))))
		same := setting.Name == "iterations" || setting.Name == "workers"
		if (s.Key() == key) != same {
			t.Errorf("with another %s, the key stays: %v", setting.Name, !same)
		}
		if err := s.Resume(earlier); !same {
			wantError(t, err, "the earlier fit has "+setting.Name)
		} else if err != nil || s.Sweeps() != 5 {
			t.Errorf("with other %s: %v at sweep %d", setting.Name, err, s.Sweeps())
		}
	}
	for _, change := range []func(*corpus.Step){
		func(s *corpus.Step) { s.Text = "find a glass" },
		func(s *corpus.Step) { s.Seed = "FETCH" },
		func(s *corpus.Step) { s.Parse = &corpus.Parse{Predicate: []string{"fetch"}} },
	} {
		c := steeredTea()
		change(&c.ESDs[0].Steps[1])
		s := surely(scriptmodel.NewSampler(c, cfg))
		if wantError(t, s.Resume(earlier), "other steps"); s.Key() == key {
			t.Errorf("%+v keeps the key", c.ESDs[0].Steps[1])
		}
	}
}

func TestOnlyAFitCanGoOn(t *testing.T) {
	s := surely(scriptmodel.NewSampler(steeredTea(), briefPreset("default")))
	_, err := teaScript().Sampler()
	wantError(t, err, "no chains")
	wantError(t, s.Resume(teaScript()), "no chains")
	wantError(t, s.Resume(nil), "no chains")
	wantError(t, s.Run(t.Context(), -1, nil), "iterations is -1")
}

func TestUnusualCorporaAreFitted(t *testing.T) {
	long := strings.Repeat("stir the soup; taste it; add salt; ", 20) + "serve"
	for name, c := range map[string]struct {
		corpus *corpus.Corpus
		note   string
	}{
		"one step":        {writeUps("wait"), ""},
		"one ESD":         {someCoffee().Head(1), ""},
		"one step each":   {writeUps("boil the water", "drink the tea", "boil water"), ""},
		"all steps alike": {writeUps(slices.Repeat([]string{"stir; stir; stir"}, 4)...), ""},
		"a long ESD":      {writeUps(long, "add salt; serve"), ""},
		"a long step":     {writeUps(strings.Repeat("stir and ", 1000)+"wait; serve", "stir; serve"), ""},
		"no word":         {writeUps("...; ?!", "--"), "3 steps were left with no word"},
		"digits":          {writeUps("007; 12 34; NaN", "007; null"), `[first: write-up "1", step 2]`},
		"Greek":           {writeUps("βράζω νερό; πίνω τσάι", "βράζω το νερό; πίνω"), "4 steps were not understood as English"},
		"CJK":             {writeUps("お湯を沸かす; 喝茶", "boil the water; 喝茶"), "3 steps were not understood as English"},
	} {
		t.Run(name, func(t *testing.T) {
			forBothPresets(t, func(t *testing.T, cfg scriptmodel.Config) {
				r := fit(t, c.corpus, cfg.Until(12))
				checkTables(t, r)
				if notes := strings.Join(r.Notes(), "\n"); !strings.Contains(notes, c.note) {
					t.Errorf("the notes are %q, want %q", notes, c.note)
				}
				wantSame(t, "loaded", shown(surely(scriptmodel.Load(saved(t, r)))), shown(r))
				if err := surely(r.Generate(2, 1)).Validate(); err != nil {
					t.Error(err)
				}
			})
		})
	}
}

func TestTheLongestESD(t *testing.T) {
	c := writeUps(strings.Repeat("stir the soup; taste it; ", corpus.MaxStepsPerESD/2-1)+"add salt; serve", "stir; serve")
	checkTables(t, fit(t, c, briefPreset("default").Until(10)))
	_, err := scriptmodel.Fit(t.Context(), c, scriptmodel.Thesis())
	wantError(t, err, "event-types cannot exceed 250", `write-up "1" has 5000 steps`)

	c.ESDs[0].Steps = c.ESDs[0].Steps[:40]
	if notes := fit(t, c, scriptmodel.Thesis().Until(1)).Notes(); !strings.Contains(fmt.Sprint(notes), "event-types was raised from 25 to 40") {
		t.Errorf("the notes are %q", notes)
	}
}

func TestOtherLanguagesAreGroupedByTheirWords(t *testing.T) {
	c := writeUps(slices.Repeat([]string{"βράζω νερό; ρίχνω ζάχαρη; πίνω τσάι", "βράζω νερό; πίνω τσάι"}, 8)...)
	r := fit(t, c, with(briefPreset("default"), "chains=4 iterations=60 burn-in=30"))
	wantSame(t, "the events", cellsOf(r.Events(), "name", "steps"), "βράζω νερό,16 | ρίχνω ζάχαρη,8 | πίνω τσάι,16")
}

func TestBadCorporaAreRefused(t *testing.T) {
	for cause, src := range map[string]corpus.Source{
		"no corpus":        nil,
		"has no write-ups": (*corpus.Corpus)(nil),
		"has no steps":     &corpus.Corpus{ESDs: []corpus.ESD{{ID: "a"}}},
		"missing.csv":      corpus.Files("missing.csv"),
	} {
		_, err := scriptmodel.Fit(t.Context(), src, scriptmodel.Default())
		wantError(t, err, cause)
		_, err = scriptmodel.Parse(src)
		wantError(t, err, cause)
	}
}
