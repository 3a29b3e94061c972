package scriptmodel_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/go-gota/gota/dataframe"

	"github.com/scriptmodel/toolkit/datasets"
	"github.com/scriptmodel/toolkit/internal/table"
	"github.com/scriptmodel/toolkit/scriptmodel"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus"
)

func TestSeedNamesCarryIntoEveryTable(t *testing.T) {
	examples := []string{"put a filter in the machine", "Put in a new paper filter.", "Place filter in coffee maker"}
	seeded := surely(surely(datasets.Coffee.Load()).WithSeeds(map[string][]string{"FILTER": examples}))
	for _, cfg := range []scriptmodel.Config{scriptmodel.Default(), scriptmodel.Thesis()} {
		r := briefFit(t, seeded, cfg)
		assignments := r.Assignments()
		events, texts := table.Ints(assignments, "event"), assignments.Col("text").Records()
		event := events[slices.Index(texts, examples[0])]
		for i, text := range texts {
			if slices.Contains(examples, text) && events[i] != event {
				t.Errorf("the example %q is in event %d, not %d", text, events[i], event)
			}
		}
		l := surely(r.Label(seeded))
		for name, df := range map[string]dataframe.DataFrame{
			"Assignments": assignments, "Events": r.Events(), "TopWords": r.TopWords(1), "Cast": r.Cast(), "CoAssignment": r.CoAssignment(),
			"Precedence": r.Precedence().Rename("event", "before").Rename("name", "before_name"),
			"Label":      l.Assignments(), "Next": l.Next(), "Missing": surely(r.Label(writeUps("drink it"))).Missing(),
			"Reorder": surely(r.Reorder(seeded)),
		} {
			numbers, names := table.Ints(df, "event"), df.Col("name").Records()
			for i := range numbers {
				if (numbers[i] == event) != (names[i] == "FILTER") {
					t.Fatalf("%s calls event %d %q, and the named one is %d", name, numbers[i], names[i], event)
				}
			}
			if !slices.Contains(numbers, event) {
				t.Errorf("%s lacks the named event", name)
			}
		}
		if !strings.Contains(r.String(), "FILTER") {
			t.Errorf("the script lacks the name:\n%v", r)
		}
	}
}

func TestBadSeedsNameTheirCause(t *testing.T) {
	c := writeUps("boil the water; pour the water; drink the tea")
	for cause, examples := range map[string]map[string][]string{
		`the nearest is "boil the water"`: {"heat": {"boil water"}},
		`both "fill" and "heat"`:          {"heat": {"boil the water"}, "fill": {"Boil the water."}},
		"given twice":                     {"heat": {"boil the water", "boil the water"}},
		"no example":                      {"heat": nil},
		"no name":                         {" ": {"boil the water"}},
	} {
		if _, err := c.WithSeeds(examples); !strings.Contains(fmt.Sprint(err), cause) {
			t.Errorf("got %v, want an error with %s", err, cause)
		}
	}
	cfg := scriptmodel.Default()
	cfg.EventTypes = 1
	seeded := surely(c.WithSeeds(map[string][]string{"heat": {"boil the water"}, "fill": {"pour the water"}}))
	if _, err := scriptmodel.Fit(t.Context(), seeded, cfg); !strings.Contains(fmt.Sprint(err), "the examples name 2 events") {
		t.Errorf("with too few event types: %v", err)
	}
}

func TestGoldLabelsChangeNoFitAndNoAnswer(t *testing.T) {
	labelled := surely(datasets.Coffee.Load())
	_, unseen := coffeeInTwo()
	for _, cfg := range []scriptmodel.Config{scriptmodel.Default(), scriptmodel.Thesis()} {
		tables := func(c *corpus.Corpus) string {
			r := briefFit(t, c, cfg)
			return asCSV(r.Assignments().Drop([]string{"gold", "gold_status"}), r.Events(), r.Participants(), r.Trace()) + answers(r, unseen)
		}
		if tables(labelled) != tables(labelled.WithoutGold()) {
			t.Errorf("gold labels changed a fit with extended=%v", cfg.Extended)
		}
	}
}
