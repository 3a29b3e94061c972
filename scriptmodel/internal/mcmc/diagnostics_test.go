package mcmc

import (
	"math"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/go-gota/gota/dataframe"

	"github.com/scriptmodel/toolkit/internal/testkit"
)

func readReference(t *testing.T, name string) dataframe.DataFrame {
	t.Helper()
	file, err := os.Open(filepath.Join(testkit.DataDir(t), "mcmc", name))
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = file.Close() }()
	df := dataframe.ReadCSV(file)
	if df.Err != nil || df.Nrow() == 0 {
		t.Fatalf("%s has no rows: %v", name, df.Err)
	}
	return df
}

// The draws and the values, computed by R's posterior, are from the tests of
// ArviZ 0.22.0 (arviz/tests/saved_models/stan_diagnostics).
func TestDiagnosticsMatchR(t *testing.T) {
	draws, reference := readReference(t, "blocker_draws.csv"), readReference(t, "blocker_reference.csv")
	for row := range reference.Nrow() {
		variable := reference.Elem(row, 0).String()
		chains := slices.Collect(slices.Chunk(draws.Col(variable).Float(), 1000))
		for column, got := range map[string]float64{
			"rhat_rank": RHat(chains),
			"ess_bulk":  BulkESS(chains),
			"ess_tail":  TailESS(chains),
			"ess_mean":  effectiveSize(split(chains)),
		} {
			if want := reference.Col(column).Elem(row).Float(); !(math.Abs(got-want) < 1e-8) {
				t.Errorf("%s of %s = %.12g, want %.12g", column, variable, got, want)
			}
		}
	}
}

// autoregressive returns chains with unit variance and the given correlation at lag 1.
func autoregressive(chains, draws int, phi float64) [][]float64 {
	rng, out := seeded(), make([][]float64, chains)
	for c := range out {
		x := rng.NormFloat64()
		for range draws {
			x = phi*x + math.Sqrt(1-phi*phi)*rng.NormFloat64()
			out[c] = append(out[c], x)
		}
	}
	return out
}

func TestBulkESSOfAutoregressiveChains(t *testing.T) {
	for _, phi := range []float64{0, 0.5, -0.3} {
		want := 20000 * (1 - phi) / (1 + phi)
		if got := BulkESS(autoregressive(4, 5000, phi)); !(math.Abs(got/want-1) < 0.1) {
			t.Errorf("correlation %v: got %.0f, want about %.0f", phi, got, want)
		}
	}
	if got := BulkESS(autoregressive(1, 1000, -0.9)); !(math.Abs(got-3000) < 1e-6) {
		t.Errorf("alternating draws: got %v, want the cap of S log10 S = 3000", got)
	}
}

func TestRHatSeesEachKindOfDisagreement(t *testing.T) {
	if got := RHat(autoregressive(4, 1001, 0)); !(got < 1.01) {
		t.Errorf("independent draws: R-hat = %v", got)
	}
	for name, change := range map[string]func(chain, draw int, x float64) float64{
		"location":   func(chain, _ int, x float64) float64 { return x + float64(chain) },
		"scale":      func(chain, _ int, x float64) float64 { return x * float64(1+4*chain) },
		"drift":      func(_, draw int, x float64) float64 { return x + float64(draw)/300 },
		"each stuck": func(chain, _ int, _ float64) float64 { return float64(chain) },
	} {
		chains := autoregressive(2, 1000, 0)
		for c, chain := range chains {
			for i, x := range chain {
				chain[i] = change(c, i, x)
			}
		}
		if got := RHat(chains); !(got > 1.1) {
			t.Errorf("%s: R-hat = %v", name, got)
		}
	}
}

func TestUndefinedDiagnosticsAreNaN(t *testing.T) {
	good := autoregressive(1, 50, 0)[0]
	for name, chains := range map[string][][]float64{
		"no chains": nil,
		"no draws":  {{}, {}},
		"too few":   {{1, 2, 3}, {2, 3, 1}},
		"ragged":    {good, good[1:]},
		"constant":  {slices.Repeat([]float64{0.1}, 50)},
		"NaN":       {append(good[:49:49], math.NaN())},
		"infinite":  {append(good[:49:49], math.Inf(1))},
	} {
		for _, got := range []float64{RHat(chains), BulkESS(chains), TailESS(chains)} {
			if !math.IsNaN(got) {
				t.Errorf("%s: got %v, want NaN", name, got)
			}
		}
	}
}
