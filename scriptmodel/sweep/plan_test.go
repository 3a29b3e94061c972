package sweep

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"strconv"
	"strings"
	"testing"

	"github.com/scriptmodel/toolkit/datasets"
	"github.com/scriptmodel/toolkit/scriptmodel"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus"
)

const everyKey = `examples = ["coffee"]
descript = ["riding on a bus"]
seeds = [3, 4]
samples = 10
folds = 4

[settings]
rho0 = { min = 0.1, max = 10, scale = "log" }
preset = "thesis"
no-gmm = [true, false]
iterations = 1000000
event-types = { min = 10, max = 30, scale = "integer" }
nu0 = { min = 1, max = 2.5, scale = "linear" }

[scenarios.survey]
files = ["data/answers.csv"]
gold-column = "event"
layout = "long"
`

func TestReadPlan(t *testing.T) {
	dir := t.TempDir()
	path := filepath.Join(dir, "grid.toml")
	if err := os.WriteFile(path, []byte("\ufeff"+everyKey), 0o600); err != nil {
		t.Fatal(err)
	}
	want := Plan{
		Scenarios: map[string]corpus.Source{
			"coffee":          datasets.Coffee,
			"riding on a bus": datasets.DeScript{}.Scenario("riding on a bus"),
			"survey":          corpus.Input{Paths: []string{filepath.Join(dir, "data", "answers.csv")}, GoldColumn: "event", Layout: corpus.Long},
		},
		Axes: []Axis{
			Integers("event-types", 10, 30), Values("iterations", 1000000), Values("no-gmm", true, false),
			Uniform("nu0", 1, 2.5), Values("preset", "thesis"), LogUniform("rho0", 0.1, 10),
		},
		Samples: 10, Seeds: []uint64{3, 4}, Folds: 4,
	}
	if got, err := ReadPlan(path); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got  %+v, %v\nwant %+v", got, err, want)
	}
}

func TestMistakesInAPlanAreNamed(t *testing.T) {
	hundred := "["
	for i := range 100 {
		hundred += fmt.Sprint(i, ",")
	}
	hundred += "]"
	for text, want := range map[string]string{
		"seed = [1]":                `line 2: unknown key "seed"`,
		"seeds = [1":                "line 2",
		"seeds = [-1]":              "line 2",
		"seeds = [1, 1]":            "seeds: 1 is listed twice",
		"folds = 1":                 "folds is 1",
		"samples = -1":              "samples is -1",
		"scenarios.coffee.files=[]": "coffee is listed twice",
		"settings.rho = 1":          `"rho": there is no such setting`,
		"settings.seeds = [1]":      "above [settings]",
		"seeds = 3":                 `line 2: "seeds = 3" has the wrong form`,
		"folds =\u00a02":            `line 2: "folds =\u00a02"`,
		"settings.rho0 = []":        `"rho0": no value`,
		"settings.rho0 = [1, 1.0]":  "1 is listed twice",
		"settings.chains = [1.5]":   "whole number",
		"settings.preset = 'best'":  `no preset "best"`,
		"settings.seed = [1, 2]":    "list the seeds apart",
		"settings.workers = [1, 2]": "cannot be swept",
		"settings.rho0 = {min = 1}": "write a range as",

		"settings.rho0 = {min = 1, max = 2, scale = 'log'}":                        "needs a random search",
		"samples = 2\nsettings.rho0 = {min = 1, max = 2, scale = 'cubic'}":         `"cubic"`,
		"samples = 2\nsettings.rho0 = {min = 0, max = 2, scale = 'log'}":           "above 0",
		"samples = 2\nsettings.rho0 = {min = 2, max = nan, scale = 'log'}":         "rising range",
		"samples = 2\nsettings.chains = {min = 1.5, max = 3, scale = 'integer'}":   "whole ends",
		"samples = 1_000_000_000_000":                                              "the limit is 100000",
		fmt.Sprintf("settings = {rho0 = %s, nu0 = %[1]s, gamma = %[1]s}", hundred): "has 1000000 fits",
		"settings.rho0 = " + strings.Repeat("[", maxPlanBytes):                     "line 2",
	} {
		if _, err := parsePlan("examples = ['coffee']\n"+text, ""); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.60s: got %v, want %q", text, err, want)
		}
	}
	if _, err := parsePlan("", ""); err == nil || !strings.Contains(err.Error(), "no scenario") {
		t.Errorf("an empty plan: %v", err)
	}
}

func TestAPresetAxisComesBeforeTheOthers(t *testing.T) {
	want := scriptmodel.Thesis()
	want.Rho0 = 4
	got, err := configure(scriptmodel.Default(), []Axis{Values("rho0", 4), Values("preset", "thesis")}, []string{"4", "thesis"})
	if err != nil || got != want {
		t.Errorf("got %#v, %v", got, err)
	}
}

func TestGridHasEveryCombinationOnce(t *testing.T) {
	got := fmt.Sprint(grid([]Axis{Values("a", 1, 2), Values("b", "x"), Values("c", "y"), Values("d", 3, 4, 5)}))
	if want := "[[1 x y 3] [1 x y 4] [1 x y 5] [2 x y 3] [2 x y 4] [2 x y 5]]"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestRandomSearchFollowsItsScales(t *testing.T) {
	const n = 4000
	axes := []Axis{Uniform("a", 1, 101), LogUniform("b", 1, 100), Integers("c", 9, 12), Values("d", 1, 20, 30)}
	points := sample(axes, n)
	for i, p := range []float64{0.09, 0.5, 0.25, 1.0 / 3} {
		below := 0.0
		for _, point := range points {
			x, err := strconv.ParseFloat(point[i], 64)
			if err != nil || axes[i].scale != "" && (x < axes[i].low || x > axes[i].high) {
				t.Fatalf("axis %d drew %s", i, point[i])
			}
			if x < 10 {
				below++
			}
		}
		if math.Abs(below/n-p) > 4*math.Sqrt(p*(1-p)/n) {
			t.Errorf("axis %d: %.3f of the draws are below 10, want %.3f", i, below/n, p)
		}
	}
	if !reflect.DeepEqual(sample(axes, 10), points[:10]) {
		t.Error("more samples changed the first ones")
	}
	if got := sample([]Axis{Integers("c", 1, 3)}, 100); len(got) != 3 {
		t.Errorf("got %v, want each of three points once", got)
	}
}

func FuzzParsePlan(f *testing.F) {
	f.Add(everyKey)
	f.Add("examples = ['a']\nsettings.rho0 = [1, 2]")
	f.Fuzz(func(t *testing.T, text string) {
		plan, err := parsePlan(text, "")
		if err != nil {
			return
		}
		if points, err := plan.withDefaults().points(); err != nil || len(points) == 0 || len(points) > maxFits {
			t.Errorf("an accepted plan has %d points: %v", len(points), err)
		}
	})
}
