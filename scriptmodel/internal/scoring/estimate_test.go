package scoring

import (
	"math"
	"math/rand/v2"
	"strconv"
	"testing"
)

const plantedEvents = 12

// writeUps draws a corpus, and for each error rate a system's labels for it.
// Write-ups differ in how hard they are, for all systems and for each one, so
// that a test that took steps for independent would reject too often.
func writeUps(rng *rand.Rand, esds int, rates ...float64) [][]Step {
	systems := make([][]Step, len(rates))
	for d := range esds {
		var gold []int
		for e := range plantedEvents {
			if rng.Float64() < 0.6 {
				gold = append(gold, e)
			}
		}
		hard := 2 * rng.Float64()
		for s, rate := range rates {
			rate *= hard * 2 * rng.Float64()
			for _, e := range gold {
				event := e + 1
				if rng.Float64() < rate {
					event = rng.IntN(plantedEvents + 1)
				}
				systems[s] = append(systems[s], Step{d, strconv.Itoa(e), event})
			}
		}
	}
	return systems
}

func scorers() map[string]func([]Step) Score {
	return map[string]func([]Step) Score{
		"events": Events, "paraphrase": Paraphrase, "ordering": func(steps []Step) Score { return Ordering(steps, lower) },
	}
}

func rejected(runs, esds int, score func([]Step) Score, rateA, rateB float64) float64 {
	rng, n := rand.New(rand.NewPCG(uint64(esds), 1)), 0
	for range runs {
		systems := writeUps(rng, esds, rateA, rateB)
		if Lead([]Score{score(systems[0])}, []Score{score(systems[1])}).P() < 0.05 {
			n++
		}
	}
	return float64(n) / float64(runs)
}

func TestThePairedTestKeepsItsLevelAndHasPower(t *testing.T) {
	for name, score := range scorers() {
		for _, esds := range []int{10, 30} {
			// 8% is over three standard errors above 5% at this many runs.
			share := rejected(600, esds, score, 0.2, 0.2)
			t.Logf("%s, %d write-ups: %.1f%% of equal systems rejected", name, esds, 100*share)
			if share > 0.08 {
				t.Errorf("%s, %d write-ups: equal systems differ in %.1f%% of runs", name, esds, 100*share)
			}
		}
		if share := rejected(50, 50, score, 0.1, 0.35); share < 0.8 {
			t.Errorf("%s: unequal systems differ in only %.0f%% of runs", name, 100*share)
		}
	}
}

// The truth is the mean score of corpora of the same size.
func TestIntervalsCoverWhatOtherWriteUpsGive(t *testing.T) {
	const runs = 400
	for name, score := range scorers() {
		rng, estimates := rand.New(rand.NewPCG(3, 4)), make([]Estimate, runs)
		for i := range estimates {
			estimates[i] = F1(score(writeUps(rng, 30, 0.2)[0]))
		}
		truth, covered := Mean(estimates...).Value, 0.0
		for _, e := range estimates {
			if low, high := e.ScoreInterval(); low <= truth && truth <= high {
				covered += 1. / runs
			}
		}
		t.Logf("%s: %.1f%% covered", name, 100*covered)
		if covered < 0.9 || covered > 0.99 {
			t.Errorf("%s: %.1f%% of 95%% intervals cover", name, 100*covered)
		}
	}
}

func TestASystemDoesNotDifferFromItself(t *testing.T) {
	s := []Score{Events(writeUps(rand.New(rand.NewPCG(1, 1)), 20, 0.2)[0])}
	e := Lead(s, s)
	if low, high := e.Interval(); e.P() != 1 || low != 0 || high != 0 {
		t.Errorf("p is %v, and the interval %v to %v", e.P(), low, high)
	}
}

func TestSeedsAddDoubt(t *testing.T) {
	run := Events(writeUps(rand.New(rand.NewPCG(1, 1)), 20, 0.2)[0])
	worse, better := run, run
	worse.F1, better.F1 = run.F1-0.1, run.F1+0.1
	near(t, "the variance of equal runs", F1(run, run).variance, F1(run).variance)
	near(t, "the variance of unequal runs", F1(worse, better).variance, F1(run).variance+0.01)
}

// Student's t has the 97.5% points 4.302653 and 2.776445 at 2 and 4 degrees of freedom.
func TestSampleAndMeanAreStudentsT(t *testing.T) {
	e := Sample([]float64{1, 2, 3})
	low, _ := e.Interval()
	pooled, _ := Mean(e, e).Interval()
	if math.Abs(low+0.4841377)+math.Abs(e.P()-0.0741799)+math.Abs(pooled-(2-2.776445/math.Sqrt(6))) > 1e-6 {
		t.Errorf("got the bounds %v and %v, and p %v", low, pooled, e.P())
	}
	if low, _ := Sample([]float64{1}).Interval(); !math.IsNaN(low) || !math.IsNaN(Mean().Value) {
		t.Error("too few values gave a number")
	}
}

func BenchmarkScores(b *testing.B) {
	for _, esds := range []int{50, 5000} {
		steps := writeUps(rand.New(rand.NewPCG(1, 1)), esds, 0.2)[0]
		b.Run(strconv.Itoa(esds), func(b *testing.B) {
			for b.Loop() {
				for _, score := range scorers() {
					F1(score(steps)).Interval()
				}
			}
		})
	}
}
