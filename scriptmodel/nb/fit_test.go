package nb

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/scriptmodel/toolkit/datasets"
	"github.com/scriptmodel/toolkit/internal/envelope"
	"github.com/scriptmodel/toolkit/internal/job"
	"github.com/scriptmodel/toolkit/internal/table"
	"github.com/scriptmodel/toolkit/scriptmodel"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus"
)

func quick() scriptmodel.Config {
	cfg := scriptmodel.Default()
	cfg.Chains, cfg.Iterations, cfg.BurnIn = 2, 30, 5
	return cfg
}

func small() *corpus.Corpus { return Must(datasets.Coffee.Load()).Head(6) }

func newJob(c *corpus.Corpus, cfg scriptmodel.Config) *job.Stored {
	return scriptJob(c, cfg, Must(scriptmodel.NewSampler(c, cfg)))
}

// wantFit fits through the store, and compares the result with a plain fit's.
func wantFit(t *testing.T, c *corpus.Corpus, cfg scriptmodel.Config, said string) {
	t.Helper()
	j := newJob(c, cfg)
	got, want := fitWithBar(t.Context(), j), Must(scriptmodel.Fit(t.Context(), c, cfg))
	if !strings.HasPrefix(outcome(j), said) {
		t.Errorf("the outcome is %q, want %q", outcome(j), said)
	}
	tables := func(r *scriptmodel.Result) [][][]string {
		return [][][]string{r.Assignments().Records(), r.Events().Records(), r.Trace().Records(), r.Metrics().Records(), {r.Notes()}}
	}
	if !reflect.DeepEqual(tables(got), tables(want)) {
		t.Errorf("after %q the result is not that of a plain fit", outcome(j))
	}
}

func storedSweeps() []int { return slices.Sorted(slices.Values(table.Ints(Stored(), "sweeps"))) }

func TestFitGoesOnFromTheNearestEarlierSweep(t *testing.T) {
	t.Setenv(storeVariable, t.TempDir())
	c, cfg := small(), quick()
	wantFit(t, c, cfg.Until(10), "10 sweeps.")
	wantFit(t, c, cfg.Until(30), "30 sweeps, going on from sweep 10.")
	wantFit(t, c, cfg.Until(20), "20 sweeps, going on from sweep 10.")
	wantFit(t, c, cfg.Until(40), "40 sweeps, going on from sweep 30.")
	wantFit(t, c, cfg.Until(30), "30 sweeps, from the store.")
	wantFit(t, c.Head(5), cfg, "30 sweeps.")
	cfg.Rho0++
	wantFit(t, c, cfg, "30 sweeps.")

	if got := storedSweeps(); !slices.Equal(got, []int{10, 20, 30, 30, 30, 40}) {
		t.Errorf("the store holds %v", got)
	}
	if ClearStore(); Stored().Nrow() != 0 {
		t.Errorf("the cleared store holds %v", storedSweeps())
	}
}

func TestAStoredFitIsNotSampledAgain(t *testing.T) {
	t.Setenv(storeVariable, t.TempDir())
	Fit(small(), quick())
	j := newJob(small(), quick())
	if j.Restore() == nil {
		t.Error("work is left")
	}
}

func TestChangedGoldLabelsAreHonoured(t *testing.T) {
	t.Setenv(storeVariable, t.TempDir())
	c := small()
	wantFit(t, c.WithoutGold(), quick(), "30 sweeps")
	wantFit(t, c, quick(), "30 sweeps")
	c.ESDs[0].Steps[0].Gold = "something else"
	wantFit(t, c, quick(), "30 sweeps")
}

func TestOtherVectorsMakeAnotherFit(t *testing.T) {
	t.Setenv(storeVariable, t.TempDir())
	withVectors := func(groups int) *corpus.Corpus {
		vectors := make([][]float32, small().NumSteps())
		for i := range vectors {
			vectors[i] = []float32{1, float32(i % groups), float32(i)}
		}
		return Must(scriptmodel.WithVectors(small(), vectors))
	}
	wantFit(t, small(), quick(), "30 sweeps.")
	wantFit(t, withVectors(3), quick(), "30 sweeps.")
	wantFit(t, withVectors(4), quick(), "30 sweeps.")
	wantFit(t, withVectors(3), quick(), "30 sweeps, from the store.")
}

func TestADamagedEntryIsRefitted(t *testing.T) {
	for name, damage := range map[string]func(own, earlier []byte) []byte{
		"cut short": func(own, _ []byte) []byte { return own[:len(own)/2] },
		"misnamed":  func(_, earlier []byte) []byte { return earlier },
	} {
		t.Run(name, func(t *testing.T) {
			t.Setenv(storeVariable, t.TempDir())
			Fit(small(), quick().Until(10))
			Fit(small(), quick())
			entries := Must(Must(openStore()).Earlier(newJob(small(), quick()).Sampler.Key(), 30))
			Check(os.WriteFile(entries[0].Path, damage(Must(os.ReadFile(entries[0].Path)), Must(os.ReadFile(entries[1].Path))), 0o666))
			wantFit(t, small(), quick(), "30 sweeps, going on from sweep 10. The stored fit of 30 sweeps could not be used")
			wantFit(t, small(), quick(), "30 sweeps, from the store.")
		})
	}
}

func TestAStoreThatCannotBeWrittenStillGivesTheFit(t *testing.T) {
	file := filepath.Join(t.TempDir(), "file")
	Check(os.WriteFile(file, nil, 0o666))
	t.Setenv(storeVariable, file)
	wantFit(t, small(), quick(), "30 sweeps. The fit was not stored: ")
}

func TestALongFitKeepsOneInterimCheckpoint(t *testing.T) {
	t.Setenv(storeVariable, t.TempDir())
	j := newJob(small(), quick().Until(450))
	Check(j.Advance(t.Context(), 1, nil))
	if got := storedSweeps(); len(got) != 1 || got[0] == 0 || got[0] >= 450 {
		t.Errorf("before the end the store holds %v", got)
	}
	j.Keep(j.Sampler.Result())
	if got := storedSweeps(); !slices.Equal(got, []int{450}) {
		t.Errorf("at the end the store holds %v", got)
	}
}

func TestAnInterruptKeepsTheSweepsDone(t *testing.T) {
	const shared = "NB_TEST_STORE"
	if os.Getenv(shared) == "" {
		t.Setenv(shared, t.TempDir())
	}
	t.Setenv(storeVariable, os.Getenv(shared))
	printed, status := runCell(t, func() {
		j := newJob(small(), quick().Until(1e7))
		ctx, release := untilInterrupt()
		defer release()
		time.AfterFunc(300*time.Millisecond, func() { Check(Must(os.FindProcess(os.Getpid())).Signal(os.Interrupt)) })
		fitWithBar(ctx, j)
	})
	kept := storedSweeps()
	if len(kept) != 1 || status != 1 || !strings.Contains(printed, fmt.Sprintf("Interrupted after %d of 10000000 sweeps. They are stored", kept[0])) {
		t.Fatalf("status %d, store %v, output %q", status, kept, printed)
	}
	var saved struct{ Script any }
	Must(envelope.Format{Kind: "model", Version: math.MaxInt}.Load(Must(Must(openStore()).List())[0].Path, &saved))
	if saved.Script != nil {
		t.Error("a script was estimated first, for which GoNB leaves no time")
	}
	wantFit(t, small(), quick().Until(kept[0]), fmt.Sprintf("%d sweeps, from the store.", kept[0]))
	wantFit(t, small(), quick().Until(kept[0]+5), fmt.Sprintf("%d sweeps, going on from sweep %d.", kept[0]+5, kept[0]))
}

func TestTwoKernelsShareAFit(t *testing.T) {
	t.Setenv(storeVariable, t.TempDir())
	t.Run("at once", func(t *testing.T) {
		for range 3 {
			t.Run("kernel", func(t *testing.T) {
				t.Parallel()
				wantFit(t, small(), quick(), "30 sweeps")
			})
		}
	})
	wantFit(t, small(), quick(), "30 sweeps, from the store.")
}

func TestFitTellsOfASettingThatIsNotRead(t *testing.T) {
	t.Setenv(storeVariable, t.TempDir())
	printed, status := runCell(t, func() {
		cfg := quick()
		cfg.BetaPlus = 7
		Fit(small(), cfg)
		Fit(small(), cfg) // from the store
		Fit(small(), quick())
	})
	if status != 0 || strings.Count(printed, "Warning: setting BetaPlus has no effect") != 2 || strings.Count(printed, "Warning") != 2 {
		t.Errorf("status %d, output %q", status, printed)
	}
}

func TestABurnInAsLongAsTheRunIsWarnedOf(t *testing.T) {
	t.Setenv(storeVariable, t.TempDir())
	printed, _ := runCell(t, func() {
		Fit(small(), quick().Until(5))
		Fit(small(), quick().Until(6))
	})
	if strings.Count(printed, "Warning: the burn-in of 5 sweeps") != 1 || !strings.Contains(printed, "lower BurnIn") {
		t.Errorf("the cell shows %s", printed)
	}
}
