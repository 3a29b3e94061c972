package scriptmodel_test

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/scriptmodel/toolkit/datasets"
	"github.com/scriptmodel/toolkit/internal/testkit"
	"github.com/scriptmodel/toolkit/scriptmodel"
	"github.com/scriptmodel/toolkit/scriptmodel/metrics"
)

// gainOfAnswers plays a user who answers the first 30 of some rows that have a gold
// label, with the event that stands for it. It scores the steps not asked about.
func gainOfAnswers(t *testing.T, r *scriptmodel.Result, rows []map[string]any) float64 {
	t.Helper()
	place := func(row map[string]any) string { return fmt.Sprint(row["esd"], ",", row["position"]) }
	confusion := r.Confusion().Maps()
	slices.SortStableFunc(confusion, func(a, b map[string]any) int { return b["steps"].(int) - a["steps"].(int) })
	answer, taken := map[any]any{}, map[any]bool{0: true}
	for _, row := range confusion {
		if !taken[row["event"]] && answer[row["gold"]] == nil {
			answer[row["gold"]] = row["event"]
		}
		taken[row["event"]] = true
	}
	file, asked := "esd,position,event\n", map[string]bool{}
	for _, row := range rows {
		if row["gold"] != "" && len(asked) < 30 {
			file, asked[place(row)] = file+fmt.Sprint(place(row), ",", cmp.Or(answer[row["gold"]], row["gold"]), "\n"), true
		}
	}
	score := func(r *scriptmodel.Result) float64 {
		var gold []string
		var events []int
		for i, row := range r.Assignments().Maps() {
			if row["gold"] != "" && !asked[place(row)] {
				gold, events = append(gold, row["gold"].(string)), append(events, cmp.Or(row["event"].(int), -1-i))
			}
		}
		return metrics.BCubedLabels(gold, events).F1
	}
	return score(surely(r.Edit(surely(corrections(t, r, file))))) - score(r)
}

func TestDeScriptReviewBeatsRandomQuestions(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	gains := meanOnDeScript(t, scriptmodel.Default(), 1000, func(r *scriptmodel.Result) [2]float64 {
		random := r.Assignments().Maps()
		rng.Shuffle(len(random), func(i, j int) { random[i], random[j] = random[j], random[i] })
		return [2]float64{gainOfAnswers(t, r, r.Review(200).Maps()), gainOfAnswers(t, r, random)}
	})
	t.Logf("events F1 gains %.3f from the review, and %.3f from random steps", gains[0], gains[1])
	if gains[0] < max(gains[1], 0)+0.005 {
		t.Error("the review is of no use")
	}
}

func BenchmarkReview(b *testing.B) {
	r := fit(b, datasets.DeScript{Dir: testkit.DataDir(b)}.Scenario("baking a cake"), scriptmodel.Default())
	b.Run("fit", func(b *testing.B) {
		for b.Loop() {
			fit(b, r.Corpus(), r.Config())
		}
	})
	b.Run("review", func(b *testing.B) {
		for b.Loop() {
			r.Review(100)
			r.ReviewPairs(10)
		}
	})
}
