package events_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/scriptmodel/toolkit/datasets"
	"github.com/scriptmodel/toolkit/internal/testkit"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/events"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/text"
)

// coffee returns the features of a bundled example, and labels by its gold ones.
func coffee(t *testing.T) (*text.Features, events.Labels) {
	t.Helper()
	read, err := text.Read(datasets.Coffee, text.ContentWords)
	if err != nil {
		t.Fatal(err)
	}
	var l events.Labels
	var golds text.Vocabulary
	golds.Add("") // no event
	for at := range read.All() {
		l.Events = append(l.Events, golds.Add(at.Step.Gold))
	}
	return read.Features(), l
}

func TestAJudgementAgreesWithItsLabel(t *testing.T) {
	f, l := coffee(t)
	m := events.New(f, l)
	labels := m.Labels(f)
	for d := range f.NumESDs() {
		for j, got := range m.Judge(f, d) {
			if want := labels[f.Starts[d]+j]; got.Label != want || !(0 <= want.Confidence && want.Confidence <= 1) {
				t.Fatalf("step %d of write-up %d is %+v alone, and %+v among the others", j, d, got.Label, want)
			}
			testkit.Near(t, "the sum of a step's chances", floats.Sum(got.Chances), 1, 1e-9)
			testkit.Near(t, "the sum of its chances by its text", floats.Sum(got.Alone), 1, 1e-9)
		}
	}
}

// A step that counted for its own event would keep any label that it was given.
func TestAStepIsNoEvidenceForItsOwnLabel(t *testing.T) {
	f, l := coffee(t)
	before, rng := events.New(f, l).Labels(f), rand.New(rand.NewPCG(1, 1))
	const trials = 40
	mended := 0
	for range trials {
		i, wrong := rng.IntN(len(l.Events)), slices.Clone(l.Events)
		wrong[i] = 1 + (wrong[i]+3)%slices.Max(wrong)
		if events.New(f, events.Labels{Events: wrong}).Labels(f)[i].Event == before[i].Event {
			mended++
		}
	}
	if mended < trials*8/10 {
		t.Errorf("%d of %d wrong labels were mended", mended, trials)
	}
}

func TestTheHalvesOfAnEventAreOneAndOthersAreNot(t *testing.T) {
	f, l := coffee(t)
	whole := events.New(f, l)
	largest, added := floats.MaxIdx(whole.Order.Steps), whole.Count()+1
	halved := slices.Clone(l.Events)
	for i := len(halved) / 2; i < len(halved); i++ {
		if halved[i] == largest {
			halved[i] = added
		}
	}
	m := events.New(f, events.Labels{Events: halved})
	for other := 1; other < added; other++ {
		if other != largest && m.Same(other, added) >= min(m.Same(largest, added), 0) {
			t.Errorf("a half has log odds of %.1f with event %d, and %.1f with its other half", m.Same(other, added), other, m.Same(largest, added))
		}
	}
}

func TestTheKernelIsPositiveSemidefinite(t *testing.T) {
	f, l := coffee(t)
	steps := rand.New(rand.NewPCG(1, 1)).Perm(len(l.Events))[:100]
	similar := events.NewKernel(f, l.Events).Matrix(steps)
	var eigen mat.EigenSym
	if !eigen.Factorize(similar, false) || eigen.Values(nil)[0] < -1e-5 {
		t.Errorf("the least eigenvalue is %v", eigen.Values(nil)[0])
	}
	testkit.Near(t, "a step's mean similarity to itself", mat.Trace(similar)/float64(len(steps)), 1, 1e-5)
}
