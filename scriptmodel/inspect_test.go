package scriptmodel_test

import (
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"

	"github.com/scriptmodel/toolkit/internal/table"
	"github.com/scriptmodel/toolkit/scriptmodel"
)

func TestEveryMoveLeavesAStateThatCanBeRestored(t *testing.T) {
	moves := []scriptmodel.Move{
		scriptmodel.MoveRealize, scriptmodel.MoveSwap, scriptmodel.MovePlace, scriptmodel.MoveEvents, scriptmodel.MoveInversions,
		scriptmodel.MoveParticipants, scriptmodel.MoveRelabel, scriptmodel.MoveRho, scriptmodel.MoveWordPriors,
	}
	forBothPresets(t, func(t *testing.T, cfg scriptmodel.Config) {
		for _, changes := range []string{"", "no-gmm=true fixed-participants=true"} {
			s := surely(scriptmodel.NewSampler(steeredTea(), with(cfg, "markov-share=0.5 "+changes)))
			start := s.LogJoint()
			for _, move := range slices.Repeat(moves, 2) {
				if err := s.Move(move, "2"); err != nil {
					t.Fatal(err)
				}
				// Restoring counts everything again, from the labels.
				if again := surely(s.Result().Sampler()).LogJoint(); !(math.Abs(again-s.LogJoint()) < 1e-6) {
					t.Fatalf("%s: after %s the log joint is %v, but %v when counted again", changes, move, s.LogJoint(), again)
				}
			}
			if s.LogJoint() == start || s.Sweeps() != 0 {
				t.Errorf("the moves left the log joint at %v, and counted %d sweeps", s.LogJoint(), s.Sweeps())
			}
		}
	})
}

func TestLookingAtASamplerChangesNothing(t *testing.T) {
	forBothPresets(t, func(t *testing.T, cfg scriptmodel.Config) {
		s := surely(scriptmodel.NewSampler(steeredTea(), with(cfg, "event-types=8 markov-share=0.5")))
		runUntil(t, s, 5)
		for _, step := range s.Assignments().Maps() {
			options := surely(s.Conditional(step["esd"].(string), step["position"].(int)))
			sums := []float64{floats.Sum(options.Col("content").Float()), floats.Sum(options.Col("probability").Float())}
			wantNear(t, "the totals", sums, []float64{1, 1}, 1e-9)
			if current := slices.Index(options.Col("current").Records(), "true") + 1; current != step["type"] || options.Nrow() != 8 {
				t.Errorf("%v: the current type is %d of %d", step, current, options.Nrow())
			}
		}
		inversions := s.Inversions()
		counts := table.Ints(inversions, "inversions")
		for i, e := range table.Ints(inversions, "type") {
			if e != i%8+1 || counts[i] < 0 || counts[i] > 8-e {
				t.Errorf("row %d gives type %d of 8 an inversion count of %d", i+1, e, counts[i])
			}
		}
		wantSame(t, "going on", shown(runUntil(t, s, cfg.Iterations)), shown(fit(t, steeredTea(), with(cfg, "event-types=8 markov-share=0.5"))))
	})
}

func TestInspectionNamesWhatIsNotThere(t *testing.T) {
	s := surely(scriptmodel.NewSampler(steeredTea(), with(briefPreset("default"), "markov-share=0")))
	wantError(t, s.Move("jump", "1"), `no move "jump"`)
	wantError(t, s.Move(scriptmodel.MoveSwap, "9"), `no write-up "9"`)
	if err := s.Move(scriptmodel.MoveRho, ""); err != nil {
		t.Errorf("a shared move needs no ESD: %v", err)
	}
	_, err := s.Conditional("9", 1)
	wantError(t, err, `no write-up "9"`)
	for _, position := range []int{0, 5} {
		_, err = s.Conditional("1", position)
		wantError(t, err, "its steps are 1 to 4")
	}
}
