package scriptmodel_test

import (
	"context"
	"fmt"
	"log"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/go-gota/gota/dataframe"

	"github.com/scriptmodel/toolkit/scriptmodel"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus"
)

// teaScript has given labels, so that no setting of the sampler bears on the
// answers. Events 1 and 2 come in either order, and event 4 is optional.
func teaScript() *scriptmodel.Result {
	esds := []string{
		"boil the water; get a cup; pour the water; drink the tea",
		"get a cup; boil the water; pour the water; add sugar; drink the tea",
		"heat the kettle; get a cup; pour the water; sip the tea",
	}
	events := [][]int{{1, 2, 3, 5}, {2, 1, 3, 4, 5}, {1, 2, 3, 5}}
	return surely(scriptmodel.NewResult(writeUps(slices.Repeat(esds, 7)...), scriptmodel.Grouping{Events: slices.Repeat(events, 7)}))
}

func cellsOf(df dataframe.DataFrame, columns ...string) string {
	_, rows, _ := strings.Cut(asCSV(df.Select(columns)), "\n")
	return strings.Join(strings.Split(strings.TrimSpace(rows), "\n"), " | ")
}

func ExampleResult_Label() {
	seen, err := corpus.FromSlices(slices.Repeat([][]string{{"boil the water", "get a cup", "pour the water", "drink the tea"}}, 20))
	if err != nil {
		log.Fatal(err)
	}
	script, err := scriptmodel.Fit(context.Background(), seen, scriptmodel.Default())
	if err != nil {
		log.Fatal(err)
	}
	unseen, err := corpus.FromSlices([][]string{{"Boil some water", "Get the cups", "Tune the harpsichord", "Drink it"}})
	if err != nil {
		log.Fatal(err)
	}
	labelled, err := script.Label(unseen)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(labelled.Assignments().Col("event"))
	fmt.Println("left out:", labelled.Missing().Col("name").Elem(0))
	fmt.Println("unusual:", labelled.Unusual().Col("text").Elem(0))
	// Output:
	// [1 2 0 4]
	// left out: pour the water
	// unusual: Tune the harpsichord
}

func TestMissingRanksAndPlacesAbsentEvents(t *testing.T) {
	missing := surely(teaScript().Label(writeUps(
		"boil the water; get a cup; drink the tea",
		"get a cup; boil the water; pour the water; add sugar; drink the tea",
		"boil the water; get a cup; pour the water; add sugar",
	))).Missing()
	if got, want := cellsOf(missing, "esd", "event", "after"), "1,3,2 | 1,4,2 | 3,5,4"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	if p := missing.Col("probability").Float(); !(p[0] > 0.9 && math.Abs(p[0]+p[1]-1) < 1e-9) {
		t.Errorf("the probabilities are %v", p)
	}
}

func TestUnusualBlamesTheStepThatClashesMost(t *testing.T) {
	r := teaScript()
	for esd, want := range map[string]string{
		"get a cup; boil the water; pour the water; drink the tea":            "",
		"boil the water; get a cup; pour the water; drink the tea":            "",
		"drink the tea; boil the water; get a cup; pour the water":            "1,too early,4",
		"get a cup; pour the water; add sugar; drink the tea; boil the water": "5,too late,2",
		"boil the water; tune the harpsichord; get a cup; pour the water":     "2,foreign,",
	} {
		if got := cellsOf(surely(r.Label(writeUps(esd))).Unusual(), "position", "reason", "other"); got != want {
			t.Errorf("%s: got %q, want %q", esd, got, want)
		}
	}
}

func TestNextDependsOnAllThatCameBefore(t *testing.T) {
	r := teaScript()
	for esd, want := range map[string]string{
		"boil the water":            "get a cup",
		"get a cup":                 "boil the water",
		"get a cup; boil the water": "pour the water",
		"boil the water; get a cup; pour the water; drink the tea": "(end)",
	} {
		next := surely(r.Label(writeUps(esd))).Next()
		if sum := next.Col("probability").Sum(); next.Col("name").Elem(0).String() != want || !(math.Abs(sum-1) < 1e-9) {
			t.Errorf("after %s, want %s:\n%v", esd, want, next)
		}
	}
}

func TestRelateSharesOutOneProbability(t *testing.T) {
	related := surely(teaScript().Relate("pour in the water", "pour water", "sip your tea", "heat a kettle", "tune the harpsichord"))
	columns := []string{"same", "before", "after", "foreign"}
	for row, likeliest := range columns {
		sum := 0.0
		for _, column := range columns {
			sum += related.Col(column).Float()[row]
		}
		if !(related.Col(likeliest).Float()[row] > 0.7 && math.Abs(sum-1) < 1e-9) {
			t.Errorf("want mostly %s:\n%s", likeliest, asCSV(related.Subset(row)))
		}
	}
}

func TestReorderIgnoresTheGivenOrder(t *testing.T) {
	r, rng := teaScript(), rand.New(rand.NewPCG(1, 1))
	want := []string{"heat the water", "get a mug", "pour it", "add sugar", "drink tea", "drink the tea"}
	for range 10 {
		steps := slices.Clone(want)
		rng.Shuffle(len(steps), func(i, j int) { steps[i], steps[j] = steps[j], steps[i] })
		ordered := surely(r.Reorder(writeUps(strings.Join(steps, "; "))))
		if got := ordered.Col("text").Records(); !slices.Equal(got, want) {
			t.Fatalf("%q became %q", steps, got)
		}
		for place, given := range surely(ordered.Col("given").Int()) {
			if steps[given-1] != want[place] {
				t.Fatalf("%q was not given at %d", want[place], given)
			}
		}
	}
}
