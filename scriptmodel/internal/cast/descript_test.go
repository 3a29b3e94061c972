package cast_test

import (
	"flag"
	"testing"

	"github.com/scriptmodel/toolkit/datasets"
	"github.com/scriptmodel/toolkit/internal/published"
	"github.com/scriptmodel/toolkit/internal/testkit"
	"github.com/scriptmodel/toolkit/scriptmodel"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/cast"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/english"
	"github.com/scriptmodel/toolkit/scriptmodel/metrics"
)

var seeds = flag.Int("seeds", 1, "fits of each scenario in TestAblation")

// TestAblation logs the mean B-cubed F1 of each variant on the development scenarios.
func TestAblation(t *testing.T) {
	if testing.Short() {
		t.Skip("fits ten models")
	}
	source, ablations := datasets.DeScript{Dir: testkit.DataDir(t)}, cast.Ablations()
	for _, size := range []struct {
		name  string
		esds  int
		floor float64
	}{{"all ESDs", 1000, 0.935}, {"first 15 ESDs", 15, 0.92}} {
		scores := make([]float64, len(ablations))
		for _, scenario := range published.DeScriptDevelopment() {
			c, err := source.Scenario(scenario).Load()
			if err != nil {
				t.Fatal(err)
			}
			if c.GoldNouns == nil {
				t.Skipf("the data folder has no participant labels for %q", scenario)
			}
			for seed := range *seeds {
				mentions := fittedMentions(t, c.Head(size.esds), uint64(seed+1))
				for i, a := range ablations {
					scores[i] += bCubed(mentions, a.Cluster(mentions), c.GoldNouns) / float64(*seeds*len(published.DeScriptDevelopment()))
				}
			}
		}
		for i, a := range ablations {
			t.Logf("%s: %.3f %s", size.name, scores[i], a.Name)
		}
		if full, baseline := scores[0], scores[len(scores)-1]; full < size.floor || full < baseline+0.02 {
			t.Errorf("%s: F1 is %.3f; want at least %.3f, and 0.02 above the %.3f of equal heads", size.name, full, size.floor, baseline)
		}
	}
}

// fittedMentions returns a corpus's mentions with the default model's events.
func fittedMentions(t *testing.T, c *corpus.Corpus, seed uint64) []cast.Mention {
	t.Helper()
	cfg := scriptmodel.Default()
	cfg.Seed, cfg.Chains = seed, 2 // fewer chains keep the test quick
	fit, err := scriptmodel.Fit(t.Context(), c.WithoutGold(), cfg)
	if err != nil {
		t.Fatal(err)
	}
	table := fit.Assignments()
	texts, events := table.Col("text").Records(), table.Col("event").Float()
	parser := english.NewParser(texts)
	var mentions []cast.Mention
	step := 0
	for esd := range c.ESDs {
		for range c.ESDs[esd].Steps {
			for _, m := range parser.Parse(texts[step]).Mentions {
				mentions = append(mentions, cast.Mention{
					ESD: esd, Step: step, Event: int(events[step]),
					Head: m.Head, Preposition: m.Preposition, Verb: m.Verb, Subject: m.Subject,
				})
			}
			step++
		}
	}
	return mentions
}

// bCubed scores the mentions whose head has a label.
func bCubed(mentions []cast.Mention, types []int, labels map[string]string) float64 {
	var gold []string
	var found []int
	for i, m := range mentions {
		if label, ok := labels[m.Head]; ok {
			gold, found = append(gold, label), append(found, types[i])
		}
	}
	return metrics.BCubedLabels(gold, found).F1
}
