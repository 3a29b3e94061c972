package scoring

import (
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/scriptmodel/toolkit/scriptmodel/metrics"
)

func lower(a, b int) bool { return 0 < a && a < b }

// forSamples checks small random corpora, with ties in their gold order, steps
// without an event and write-ups without a label.
func forSamples(check func(steps []Step)) {
	rng := rand.New(rand.NewPCG(1, 2))
	for range 300 {
		var steps []Step
		labels, events := 1+rng.IntN(5), 1+rng.IntN(6)
		for d := range 1 + rng.IntN(7) {
			for range rng.IntN(7) {
				steps = append(steps, Step{d, strconv.Itoa(rng.IntN(labels)), rng.IntN(events)})
			}
		}
		check(steps)
	}
}

func near(t *testing.T, name string, got, want float64) {
	t.Helper()
	if !(math.Abs(got-want) < 1e-9) {
		t.Errorf("%s is %v, want %v", name, got, want)
	}
}

// checkAgainst compares a score and its variance with those of a slow scorer,
// which is run again without each write-up.
func checkAgainst(t *testing.T, name string, got Score, steps []Step, slow func([]Step) metrics.Score) {
	t.Helper()
	want := slow(steps)
	near(t, name+" precision", got.Precision, want.Precision)
	near(t, name+" recall", got.Recall, want.Recall)
	near(t, name+" F1", got.F1, want.F1)
	var without []float64
	for d, is := range scoredESDs(steps) {
		if is {
			without = append(without, slow(slices.DeleteFunc(slices.Clone(steps), func(s Step) bool { return s.ESD == d })).F1)
		}
	}
	if n := float64(len(without)); n >= fewestESDs {
		near(t, name+" variance", F1(got).variance, (n-1)*(n-1)*Sample(without).variance)
	} else if low, _ := F1(got).ScoreInterval(); !math.IsNaN(low) {
		t.Errorf("%s has an interval from %v write-ups", name, n)
	}
}

func TestEventsIsBCubed(t *testing.T) {
	forSamples(func(steps []Step) {
		checkAgainst(t, "events", Events(steps), steps, func(steps []Step) metrics.Score {
			var gold, system []int
			for _, it := range itemsOf(steps) {
				gold, system = append(gold, it.gold), append(system, it.system)
			}
			return metrics.BCubedLabels(gold, system)
		})
	})
}

// listing asks about every two steps, but for those that ask passes over.
func listing(steps []Step, ask func(a, b Step) (gold, system, asked bool)) []Question {
	var questions []Question
	for i, a := range steps {
		for j, b := range steps {
			if gold, system, asked := ask(a, b); asked && i != j {
				questions = append(questions, Question{[2]int{a.ESD, b.ESD}, gold, system})
			}
		}
	}
	return questions
}

func TestParaphraseEqualsListingEveryPair(t *testing.T) {
	ask := func(a, b Step) (bool, bool, bool) { return a.Gold == b.Gold, a.Event != 0 && a.Event == b.Event, true }
	slow := func(steps []Step) metrics.Score { return Answers(listing(steps, ask)).Score }
	forSamples(func(steps []Step) {
		checkAgainst(t, "paraphrase", Paraphrase(steps), steps, slow)
		checkAgainst(t, "answers", Answers(listing(steps, ask)), steps, slow)
	})
}

func TestOrderingEqualsListingEveryPair(t *testing.T) {
	forSamples(func(steps []Step) {
		precedes := map[[2]string]int{}
		for j, b := range steps {
			for _, a := range steps[:j] {
				if a.ESD == b.ESD {
					precedes[[2]string{a.Gold, b.Gold}]++
				}
			}
		}
		checkAgainst(t, "ordering", Ordering(steps, lower), steps, func(steps []Step) metrics.Score {
			return Answers(listing(steps, func(a, b Step) (bool, bool, bool) {
				forward, backward := precedes[[2]string{a.Gold, b.Gold}], precedes[[2]string{b.Gold, a.Gold}]
				return forward > backward, lower(a.Event, b.Event), a.ESD != b.ESD && (a.Gold == b.Gold || forward != backward)
			})).Score
		})
	})
}

func TestAnswers(t *testing.T) {
	s := Answers([]Question{{Gold: true, System: true}, {Gold: true}, {Gold: true}, {System: true}, {}})
	near(t, "precision", s.Precision, 1./2)
	near(t, "recall", s.Recall, 1./3)
	near(t, "F1", s.F1, 2./5)
}

func TestNumbersOfClustersChangeNoBit(t *testing.T) {
	forSamples(func(steps []Step) {
		renamed := slices.Clone(steps)
		for i, step := range steps {
			if step.Event != 0 {
				renamed[i].Event = 100 - step.Event
			}
		}
		if !reflect.DeepEqual(Events(steps), Events(renamed)) || !reflect.DeepEqual(Paraphrase(steps), Paraphrase(renamed)) ||
			!reflect.DeepEqual(NewConfusion(steps).Scores(), NewConfusion(renamed).Scores()) {
			t.Errorf("renaming %v changed a score", steps)
		}
	})
}

// mentions reads "a bc" as the mentions a, b and c in two clusters.
func mentions(gold, system string) []Mention {
	cluster := func(spec string, name rune) int {
		return 1 + slices.IndexFunc(strings.Fields(spec), func(c string) bool { return strings.ContainsRune(c, name) })
	}
	var all []Mention
	for name := 'a'; name <= 'z'; name++ {
		if g, s := cluster(gold, name), cluster(system, name); g+s > 0 {
			all = append(all, Mention{Gold: strings.Repeat("g", g), Type: s})
		}
	}
	return all
}

// The first four values are those that neleval (68f6841) attributes to Cai and
// Strube's Tables 4 and 5. The others are the cases of the CoNLL scorer, worked
// out by a second implementation of the adjustment.
func TestParticipantsWithTwinlessMentions(t *testing.T) {
	for _, c := range []struct {
		name, gold, system string
		precision, recall  float64
	}{
		{"spurious singletons", "abc", "ab c i j", 1, 5. / 9},
		{"a spurious pair", "abc", "ab ij c", 4. / 5, 5. / 9},
		{"two spurious pairs", "abc", "ab ij kl c", 5. / 7, 5. / 9},
		{"a spurious cluster", "abc", "ab ijkl", 4. / 7, 5. / 9},
		{"A2", "a bc def", "a de", 1, 11. / 18},
		{"A3", "a bc def", "a bcx defy z", 31. / 48, 1},
		{"A4", "a bc def", "a bcx dy z", 17. / 24, 2. / 3},
		{"A5", "a bc def", "a bcxw dy z", 11. / 18, 2. / 3},
		{"A6", "a bc def", "a bcx dy wz", 2. / 3, 2. / 3},
		{"A12", "a bc def", "a x y c d e z", 1, 1. / 2},
		{"A13", "a bc def", "axycdez", 23. / 63, 11. / 18},
		{"nothing", "", "", 0, 0},
	} {
		s := Participants(mentions(c.gold, c.system))
		near(t, c.name+" precision", s.Precision, c.precision)
		near(t, c.name+" recall", s.Recall, c.recall)
	}
}

func TestScoresOfLabelsAverageToEvents(t *testing.T) {
	forSamples(func(steps []Step) {
		var precision, recall float64
		for _, s := range NewConfusion(steps).Scores() {
			precision += s.Precision * float64(s.Steps) / float64(len(steps))
			recall += s.Recall * float64(s.Steps) / float64(len(steps))
		}
		near(t, "precision", precision, Events(steps).Precision)
		near(t, "recall", recall, Events(steps).Recall)
	})
}

func TestFaults(t *testing.T) {
	c := NewConfusion([]Step{
		{0, "pay", 1}, {0, "leave", 2}, {1, "pay", 1}, {1, "leave", 2},
		{2, "pay", 3}, {2, "leave", 1}, {3, "pay", 0}, {3, "leave", 2},
	})
	for step, want := range map[Step]string{
		{0, "pay", 1}: "/", {0, "pay", 3}: "split/", {0, "leave", 1}: "merged/pay", {0, "pay", 0}: "no event/",
	} {
		if fault, with := c.Judge(step.Gold, step.Event); string(fault)+"/"+with != want {
			t.Errorf("%v is %q with %q, want %s", step, fault, with, want)
		}
	}
	if s := c.Scores(); s[0].Gold != "pay" || s[0].Wrong != 2 || s[0].ConfusedWith != "" || s[1].Wrong != 1 || s[1].ConfusedWith != "pay" {
		t.Errorf("got %+v", s)
	}
}
