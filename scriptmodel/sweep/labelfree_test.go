package sweep

import (
	"math/rand/v2"
	"testing"

	"github.com/scriptmodel/toolkit/datasets"
	"github.com/scriptmodel/toolkit/scriptmodel"
)

// relabelled scores the coffee example with each step's gold event, from 1, changed by label.
func relabelled(t *testing.T, label func(gold int) int) Score {
	t.Helper()
	c, err := datasets.Coffee.Load()
	check(t, err)
	numbers, grouping := map[string]int{}, scriptmodel.Grouping{System: "test"}
	for _, esd := range c.ESDs {
		var events []int
		for _, s := range esd.Steps {
			if numbers[s.Gold] == 0 {
				numbers[s.Gold] = len(numbers) + 1
			}
			events = append(events, label(numbers[s.Gold]))
		}
		grouping.Events = append(grouping.Events, events)
	}
	fit, err := scriptmodel.NewResult(c.WithoutGold(), grouping)
	check(t, err)
	return ScoreOf(fit)
}

func TestTheScorePrefersTheTrueEvents(t *testing.T) {
	truth := relabelled(t, func(gold int) int { return gold })
	for seed := range uint64(3) {
		rng := rand.New(rand.NewPCG(seed, 0))
		for name, label := range map[string]func(int) int{
			"split":  func(gold int) int { return 2*gold + rng.IntN(2) },
			"merged": func(gold int) int { return 1 + gold/3 },
			"single": func(int) int { return 1 },
			"noisy":  func(gold int) int { return []int{gold, gold, gold, 1 + rng.IntN(12)}[rng.IntN(4)] },
		} {
			if d := truth.Compare(relabelled(t, label)); !d.Clear() || d.Value < 0 {
				t.Errorf("the true events against %s ones: %v", name, d)
			}
		}
	}
	if d := truth.Compare(relabelled(t, func(gold int) int { return 100 - gold })); d.Clear() || d.Value != 0 {
		t.Errorf("the same events under other numbers: %v", d)
	}
}

func TestAChangeToOneEventIsWithinTheNoise(t *testing.T) {
	truth := relabelled(t, func(gold int) int { return gold })
	if d := truth.Compare(relabelled(t, func(gold int) int { return max(gold, 2) })); d.Value <= 0 || d.Clear() {
		t.Errorf("the true events against two of them merged, as another seed might have them: %v", d)
	}
}
