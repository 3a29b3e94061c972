package experiments

import (
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"gonum.org/v1/gonum/stat"

	"github.com/scriptmodel/toolkit/datasets"
	"github.com/scriptmodel/toolkit/internal/published"
	"github.com/scriptmodel/toolkit/internal/testkit"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/mcmc"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/scoring"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/text"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/wordnet"
)

// A slip in copying would break one of the thesis's own sums.
func TestPublishedScoresAddUp(t *testing.T) {
	rows := readPublished()
	var misprints []publishedRow
	for _, r := range rows {
		if r.scenario == average {
			got := rows.mean(rows.scenarios(r.system, r.task), r.system, r.task)
			testkit.Near(t, "an average", got.Precision+2*got.Recall+4*got.F1, r.score.Precision+2*r.score.Recall+4*r.score.F1, 1e-9)
		} else if s := r.score; math.Abs(2*s.Precision*s.Recall/(s.Precision+s.Recall)-s.F1) > 0.015 {
			misprints = append(misprints, publishedRow{scenario: r.scenario, system: r.system, task: r.task})
		}
	}
	want := []publishedRow{{scenario: "Ret. Food", system: r11, task: participantsTask}, {scenario: "Ret. Food", system: noCovar, task: Paraphrase}}
	if !slices.Equal(misprints, want) {
		t.Errorf("F1 is not the harmonic mean in %v", misprints)
	}
}

func TestWatchingTheSliceSamplerTellsWhatItDid(t *testing.T) {
	logProb := func(x float64) float64 { return -x * x / 2 }
	for seed := range uint64(200) {
		probes, _ := watchSlice(seed, logProb, 0.5, 1)
		want := probe{accepted, mcmc.Slice(rand.New(rand.NewPCG(seed, 0)), logProb, 0.5, 1)}
		if at := slices.IndexFunc(probes, func(p probe) bool { return p.action == accepted }); at != len(probes)-1 || probes[at] != want {
			t.Fatalf("seed %d: %v does not end in %v", seed, probes, want)
		}
	}
}

func TestPriorDrawsHaveTheirMoments(t *testing.T) {
	const n = 10000
	rng, words := rand.New(rand.NewPCG(1, 1)), []string{"sofa", "couch"}
	var sofa, couch, first []float64
	for range n {
		eta := participantWords().drawGaussian(rng, words)
		sofa, couch, first = append(sofa, eta[0]), append(couch, eta[1]), append(first, drawDirichlet(rng, []float64{1e-4, 3e-4})[0])
	}
	sigma := wordnet.Covariance(words, wordnet.Noun)
	testkit.Near(t, "the variance", stat.Variance(sofa, nil), sigma[0][0]+1, 0.2)
	testkit.Near(t, "the covariance", stat.Covariance(sofa, couch, nil), sigma[0][1], 0.2)
	testkit.Near(t, "the Dirichlet's mean", mean(first), 0.25, 0.02)
}

func TestCosines(t *testing.T) {
	intra, inter := cosines([][][]float64{{{1, 0}, {2, 0}, {0, 4}}, {{1, 0}}})
	testkit.Near(t, "intra", intra, 1./3, 1e-12)
	testkit.Near(t, "inter", inter, 0.6, 1e-12)
}

func TestVerdicts(t *testing.T) {
	for want, values := range map[string][]float64{
		"held": {0.1, 0.11, 0.12}, "failed": {-0.1, -0.11, -0.12}, "undecided": {0.01, 0.1, 0.2}, "no labels": nil,
	} {
		if got := (claim{values: values}).verdict(); got != want {
			t.Errorf("%v: got %s, want %s", values, got, want)
		}
	}
}

func TestSamplesAreNestedAndLabelledFirst(t *testing.T) {
	c := must(datasets.Coffee.Load())(t)
	copy(c.ESDs, c.WithoutGold().ESDs[:12])
	small, large := sample(c, 10, 1), sample(c, 20, 1)
	if !reflect.DeepEqual(small.ESDs, large.ESDs[:10]) || reflect.DeepEqual(small.ESDs, sample(c, 10, 2).ESDs) {
		t.Error("the seed does not decide one growing sample")
	}
	if slices.ContainsFunc(small.ESDs, func(esd corpus.ESD) bool { return !scoring.HasGoldEvents(esd) }) {
		t.Error("an unlabelled ESD came before a labelled one")
	}
}

func TestGoldParticipantsReplaceTheirNouns(t *testing.T) {
	c := must(corpus.FromSlices([][]string{{"pour the tea into a mug"}, {"wash the cup"}}))(t)
	c.ESDs[0].Steps[0].GoldMentions, c.GoldNouns = []corpus.Mention{{Head: "mug", Type: "tea cup"}}, map[string]string{"cup": "tea cup"}
	got := nounsOf(must(text.Read(withGoldParticipants(must(text.Read(c, text.Predicates))(t)), text.Predicates))(t))
	if !slices.Equal(got, []string{"tea", "type:tea_cup"}) || c.ESDs[0].Steps[0].Parse != nil {
		t.Errorf("the participants are %q", got)
	}
}

func TestDeScriptStudyHasTheDevelopmentScenarios(t *testing.T) {
	s := must(OnDeScript(testkit.DataDir(t)))(t)
	df := must(s.Run(t.Context(), "table-7.3"))(t)[0].Table
	bus := slices.Index(df.Col("scenario").Records(), "Bus")
	if len(s.Scenarios) < len(published.DeScriptDevelopment()) || df.Col("esds").Float()[bus] < 90 || df.Col("published_esds").Float()[bus] != 19 {
		t.Errorf("got %v", df)
	}
}
