package baselines

import (
	"encoding/json"
	"errors"
	"flag"
	"os"
	"testing"

	"github.com/scriptmodel/toolkit/datasets"
	"github.com/scriptmodel/toolkit/internal/published"
	"github.com/scriptmodel/toolkit/internal/testkit"
	"github.com/scriptmodel/toolkit/scriptmodel"
)

var tune = flag.Bool("tune", false, "search for better settings on DeScript")

type axis struct {
	value  *float64
	trials []float64
}

// TestTuning starts from tuned.json, changes one setting at a time for as long as the
// mean F1 on the development scenarios rises, and writes the file again. R11's
// settings stay as they are if the scenarios have no participant labels.
func TestTuning(t *testing.T) {
	if !*tune {
		t.Skip("rewrites tuned.json: pass -tune")
	}
	texts := development(t)
	s := tuned
	search := func(system func(*reading) scriptmodel.Grouping, tasks []string, axes ...axis) {
		best := meanF1(t, texts, system, tasks...)
		for improved := true; improved; {
			improved = false
			for _, a := range axes {
				for _, trial := range a.trials {
					kept := *a.value
					if *a.value = trial; trial == kept {
						continue
					}
					if score := meanF1(t, texts, system, tasks...); score > best+0.001 {
						best, improved = score, true
					} else {
						*a.value = kept
					}
				}
			}
		}
		t.Logf("%s: mean F1 of %v is %.3f", system(texts[0]).System, tasks, best)
	}
	script := []string{"events", "ordering"}
	search(func(x *reading) scriptmodel.Grouping { return x.byPosition(s) }, script,
		axis{&s.Parts, []float64{4, 5, 6, 7, 8, 9, 10, 12, 15}})
	search(func(x *reading) scriptmodel.Grouping { return x.byAlignment(x.similarities(s), s) }, script,
		axis{&s.GapCost, []float64{0.35, 0.4, 0.45, 0.475, 0.49, 0.5, 0.525, 0.55, 0.6}},
		axis{&s.MergeAbove, []float64{0.1, 0.125, 0.15, 0.2, 0.25, 0.3, 0.4}},
		axis{&s.PredicateShare, []float64{0.3, 0.4, 0.5, 0.6, 0.7}},
		axis{&s.Sharpness, []float64{1, 2, 4, 8}},
		axis{&s.Senses, []float64{1, 3, 100}},
		axis{&s.Rarity, []float64{0, 0.5, 1, 2}})
	scripts := map[*reading]scriptmodel.Grouping{}
	for _, x := range texts {
		scripts[x] = x.byAlignment(x.similarities(s), s)
	}
	if len(texts[0].text.Corpus.GoldNouns) > 0 {
		search(func(x *reading) scriptmodel.Grouping { return x.withParticipants(scripts[x], s) }, []string{"participants"},
			axis{&s.LinkAbove, []float64{0.4, 0.45, 0.5, 0.55, 0.6, 0.65, 0.7, 0.8}},
			axis{&s.StructureShare, []float64{0.2, 0.35, 0.5, 0.65, 0.8, 0.9}},
			axis{&s.NounSenses, []float64{1, 3, 100}})
	}
	data, err := json.MarshalIndent(s, "", " ")
	if err := errors.Join(err, os.WriteFile("tuned.json", append(data, '\n'), 0o666)); err != nil {
		t.Fatal(err)
	}
}

func development(t *testing.T) []*reading {
	var texts []*reading
	for _, name := range published.DeScriptDevelopment() {
		x, err := read(datasets.DeScript{Dir: testkit.DataDir(t)}.Scenario(name))
		if err != nil {
			t.Fatal(err)
		}
		texts = append(texts, x)
	}
	return texts
}

func meanF1(t *testing.T, texts []*reading, system func(*reading) scriptmodel.Grouping, tasks ...string) float64 {
	sum := 0.0
	for _, x := range texts {
		r, err := scriptmodel.NewResult(x.text, system(x))
		if err != nil {
			t.Fatal(err)
		}
		for _, task := range tasks {
			sum += f1(t, r, task)
		}
	}
	return sum / float64(len(texts)*len(tasks))
}

func f1(t *testing.T, r *scriptmodel.Result, task string) float64 {
	t.Helper()
	for _, row := range r.Metrics().Maps() {
		if row["task"] == task {
			return row["f1"].(float64)
		}
	}
	t.Skipf("%s has no gold labels for the task %s", r.Corpus().Name, task)
	return 0
}
