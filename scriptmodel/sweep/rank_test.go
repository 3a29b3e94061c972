package sweep

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/go-gota/gota/dataframe"

	"github.com/scriptmodel/toolkit/internal/table"
)

// planted is a grid of gamma by rho0 whose scores come from score. NaN is a failure.
func planted(seeds int, score func(gamma, rho0, seed int) any) dataframe.DataFrame {
	rows := table.New(table.Text("scenario"), table.Int("gamma"), table.Int("rho0"), table.Int("seed"), table.Float(labelFree), table.Text("error"), table.Text("notes"))
	for gamma := 1; gamma <= 2; gamma++ {
		for rho0 := 1; rho0 <= 3; rho0++ {
			for seed := range seeds {
				value, cause := score(gamma, rho0, seed), ""
				if value == nil {
					cause = "too big"
				}
				rows.Add("tea", gamma, rho0, seed, value, cause, "")
			}
		}
	}
	return rows.Frame()
}

func TestAFailureDoesNotPassForAnEffect(t *testing.T) {
	fits := planted(2, func(gamma, rho0, _ int) any {
		if gamma == 2 && rho0 == 1 {
			return nil
		}
		return float64(rho0)
	})
	if got, want := csv(t, Summary(fits, labelFree, "gamma")), "gamma,mean,sd,seeds\n1,2.5,0,2\n2,2.5,0,2\n"; got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
	if got, want := csv(t, Importance(fits, labelFree)), "setting,effect,noise,best\nrho0,2,0,3\ngamma,0,0,1\n"; got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
	if got, want := strings.Join(Warnings(fits), "; "), "2 fits failed: too big (at gamma=2 rho0=1); gamma made no difference to label_free_score"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAWinnerMustBeatTheNoise(t *testing.T) {
	wins := func(seeds int, lead float64) (n int) {
		for trial := range uint64(100) {
			rng := rand.New(rand.NewPCG(trial, 0))
			fits := planted(seeds, func(gamma, rho0, _ int) any {
				if gamma == 2 && rho0 == 2 {
					return lead + rng.NormFloat64()
				}
				return rng.NormFloat64()
			})
			if Best(fits, labelFree).Maps()[0]["winner"] == true {
				n++
			}
		}
		return n
	}
	if byChance, found, unknown := wins(3, 0), wins(3, 6), wins(1, 6); byChance > 5 || found < 95 || unknown > 0 {
		t.Errorf("in 100 sweeps: %d winners by chance, %d real ones found, and %d from one seed", byChance, found, unknown)
	}
}

func TestARandomSearchIsRankedInRanges(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 0))
	rows := table.New(table.Text("scenario"), table.Float("gamma"), table.Int("rho0"), table.Int("seed"), table.Float("f1"))
	for rho0 := range 30 {
		rows.Add("tea", rng.Float64(), rho0, 1, float64(rho0))
	}
	if got := csv(t, Importance(rows.Frame(), "f1")); !strings.HasPrefix(got, "setting,effect,noise,best\nrho0,20,,20 to 29\ngamma,") {
		t.Errorf("got\n%s", got)
	}
}

func TestAChoiceFromTheCorpusIsNotDrawnAsZero(t *testing.T) {
	for _, axis := range []Axis{Values("event-types", 0, 15), Values("event-types", "auto", "15")} {
		plan := smallPlan(coffee(t))
		plan.Axes, plan.Seeds = []Axis{axis}, nil
		fits, _ := run(t, plan, Options{})
		svg, err := Curve(fits, events, "event-types").SVG()
		if err != nil || !strings.Contains(string(svg), ">auto<") {
			t.Errorf("no tick reads auto: %v", err)
		}
	}
}
