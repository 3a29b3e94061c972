package scriptmodel_test

import (
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/scriptmodel/toolkit/datasets"
	"github.com/scriptmodel/toolkit/internal/table"
	"github.com/scriptmodel/toolkit/scriptmodel"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus"
)

// roughTea has boiling in two events (1 and 2), and milk and sugar in one (4).
// Its ESDs are 001, 002 and so on.
func roughTea() *scriptmodel.Result { return roughTeaWith(12, 4) }

func roughTeaWith(esds, sugarEvent int) *scriptmodel.Result {
	c, g := &corpus.Corpus{}, scriptmodel.Grouping{}
	for d := range esds {
		esd := corpus.ESD{ID: fmt.Sprintf("%03d", d+1)}
		for _, text := range []string{
			[]string{"boil water", "boil the water", "boil some water"}[d%3], "get a cup",
			[]string{"pour in milk", "pour the milk", "pour cold milk"}[d%3],
			[]string{"stir in sugar", "stir the sugar", ""}[d%3], "drink tea " + strings.Repeat("now ", d),
		} {
			if text != "" {
				esd.Steps = append(esd.Steps, corpus.Step{Text: text})
			}
		}
		c.ESDs, g.Events = append(c.ESDs, esd), append(g.Events, [][]int{{1, 3, 4, sugarEvent, 5}, {1, 3, 4, sugarEvent, 5}, {2, 3, 4, 5}}[d%3])
	}
	return surely(scriptmodel.NewResult(c, g))
}

// outline lists the events by their steps' first words, with their sizes.
func outline(r *scriptmodel.Result) string {
	verbs, sizes := map[int][]string{}, map[int]int{}
	for _, row := range r.Assignments().Maps() {
		e, verb := row["event"].(int), strings.Fields(row["text"].(string))[0]
		if sizes[e]++; !slices.Contains(verbs[e], verb) {
			verbs[e] = append(verbs[e], verb)
		}
	}
	var events []string
	for e := 1; e <= r.Events().Nrow(); e++ {
		events = append(events, fmt.Sprint(strings.Join(verbs[e], "+"), " ", sizes[e]))
	}
	return strings.Join(events, ", ")
}

const (
	asFitted   = "boil 8, boil 4, get 12, pour+stir 20, drink 12"
	oneBoiling = "boil 12, get 12, pour+stir 20, drink 12"
	sugarApart = "boil 8, boil 4, get 12, pour 12, stir 8, drink 12"
)

func TestEachEdit(t *testing.T) {
	r := roughTea()
	for _, c := range []struct {
		edit scriptmodel.Edit
		want string
	}{
		{scriptmodel.Rename(1, "heat"), asFitted},
		{scriptmodel.Merge(1, 2), oneBoiling},
		{scriptmodel.Merge("Boil some water", "boil water"), oneBoiling},
		{scriptmodel.Reduce(4), oneBoiling},
		{scriptmodel.Reduce(9), asFitted},
		{scriptmodel.Split(4), sugarApart},
		{scriptmodel.SplitOff("sugar", "Stir in sugar."), sugarApart},
		{scriptmodel.MoveStep("003", 1, 1), "boil 9, boil 3, get 12, pour+stir 20, drink 12"},
		{scriptmodel.SetAside(2, 3), "boil 8, pour+stir 20, drink 12"},
		{scriptmodel.SetAsideSteps("stir the sugar"), "boil 8, boil 4, get 12, pour+stir 16, drink 12"},
	} {
		edited := surely(r.Edit(c.edit))
		wantSame(t, edited.Edits()[0].Outcome, outline(edited), c.want)
		wantSame(t, "after loading", shown(surely(scriptmodel.Load(saved(t, edited)))), shown(edited))
		wantSame(t, "a replay", outline(surely(r.Edit(edited.Edits()...))), c.want)
	}
	wantSame(t, "the original", shown(r), shown(roughTea()))
}

func TestEditsGoByTheNumbersThatTheUserSaw(t *testing.T) {
	edited := surely(roughTea().Edit(scriptmodel.Merge(1, 2), scriptmodel.Rename(2, "heat"), scriptmodel.Rename(3, "cup"), scriptmodel.SplitOff("sugar", "stir in sugar"), scriptmodel.SetAside(5)))
	labels := surely(edited.Label(writeUps("boil some more water; get the cup; stir my sugar; drink tea"))).Assignments()
	wantSame(t, "new steps", fmt.Sprintf("%q", labels.Col("name").Records()), `["heat" "cup" "sugar" ""]`)
}

func TestReducingKeepsWhatWasSplitOff(t *testing.T) {
	edited := surely(roughTea().Edit(scriptmodel.Merge(1, 2), scriptmodel.MoveStep("001", 1, "kettle"), scriptmodel.Reduce(4)))
	if events := outline(edited); !strings.Contains(events, "boil 1,") || strings.Count(events, ",") != 3 {
		t.Errorf("the events are %s", events)
	}
}

func TestReducingALogKeepsItsOrder(t *testing.T) {
	log := writeUps(slices.Repeat([]string{
		"register; check; pay; archive", "register; check; reject; archive", "register; check; ask; check; pay; archive", "register; check; pay; archive",
	}, 4)...)
	reduced := surely(fit(t, log, scriptmodel.Default()).Edit(scriptmodel.Reduce(3)))
	if events := table.Ints(reduced.Assignments(), "event")[:4]; !slices.IsSorted(events) {
		t.Errorf("the first case has the events %v of %s", events, outline(reduced))
	}
}

func TestLabelKnowsACorrectedWording(t *testing.T) {
	const odd = "drink tea now"
	edited := surely(roughTea().Edit(scriptmodel.MoveStep("002", 5, "get a cup")))
	labels := surely(edited.Label(writeUps("boil water; get a cup; pour in milk; " + odd))).Assignments()
	wantSame(t, odd, labels.Col("name").Records()[3], "get a cup")
}

func TestRenamingChangesNothingElse(t *testing.T) {
	forBothPresets(t, func(t *testing.T, cfg scriptmodel.Config) {
		r := fit(t, someCoffee(), cfg)
		renamed := surely(r.Edit(scriptmodel.Rename(2, "NEW")))
		wantSame(t, "the events", strings.Replace(asCSV(renamed.Events()), "NEW", r.Events().Col("name").Records()[1], 1), asCSV(r.Events()))
	})
}

func TestAnyEditsGiveAResultThatLoads(t *testing.T) {
	forBothPresets(t, func(t *testing.T, cfg scriptmodel.Config) {
		r, rng := fit(t, someCoffee(), cfg), rand.New(rand.NewPCG(1, 1))
		for range 20 {
			n := r.Events().Nrow()
			a, b := 1+rng.IntN(n), 1+rng.IntN(n)
			edits := []scriptmodel.Edit{scriptmodel.Merge(a, b), scriptmodel.Split(a), scriptmodel.SetAside(a), scriptmodel.Reduce(n - 1), scriptmodel.MoveStep("2", 1+rng.IntN(3), b)}
			if edited, err := r.Edit(edits[rng.IntN(len(edits))]); err == nil {
				r = edited
			}
		}
		loaded := surely(scriptmodel.Load(saved(t, r)))
		wantSame(t, "after loading", shown(loaded), shown(r))
		if len(loaded.Edits()) < 10 {
			t.Errorf("only %d edits were made", len(loaded.Edits()))
		}
	})
}

func TestBadEdits(t *testing.T) {
	r := roughTea()
	for want, edits := range map[string][]scriptmodel.Edit{
		"no event 9, only 1 to 5": {scriptmodel.Merge(1, 9)},
		"no event 0":              {scriptmodel.Rename(0, "a")},
		"is one event already":    {scriptmodel.Merge(1, 1)},
		`no event is named "tea"`: {scriptmodel.Split("tea")},
		"name is empty":           {scriptmodel.Rename(1, " ")},
		"two events would be":     {scriptmodel.Rename(1, "a"), scriptmodel.Rename(2, "A")},
		"without steps":           {scriptmodel.SetAside(1), scriptmodel.Rename(1, "a")},
		"would leave no event":    {scriptmodel.SetAside(1, 2, 3, 4, 5)},
		"at position 9":           {scriptmodel.MoveStep("001", 9, 1)},
		`no step reads "dance"`:   {scriptmodel.SplitOff("a", "dance")},
		"at least 1":              {scriptmodel.Reduce(0)},
		"names from you":          {scriptmodel.Rename(1, "a"), scriptmodel.Rename(2, "b"), scriptmodel.Reduce(1)},
		"not possible":            {{}},
	} {
		_, err := r.Edit(edits...)
		wantError(t, err, want)
	}
}

func TestEditsAreReplayedOnMoreWriteUps(t *testing.T) {
	edited := surely(roughTea().Edit(scriptmodel.Merge(1, 2), scriptmodel.SplitOff("sugar", "stir in sugar"), scriptmodel.Rename(5, "enjoy"), scriptmodel.SetAside(3)))
	// The later fit has sugar apart by itself, so its numbers differ.
	again := surely(roughTeaWith(18, 6).Edit(edited.Edits()...))
	wantSame(t, "the events", outline(again), "boil 18, pour 18, stir 12, drink 18")
	wantSame(t, "the names", strings.Join(again.Events().Col("name").Records()[2:], ", "), "sugar, enjoy")

	other := surely(scriptmodel.NewResult(writeUps("sing; dance"), scriptmodel.Grouping{Events: [][]int{{1, 2}}}))
	if notes := strings.Join(surely(other.Edit(edited.Edits()...)).Notes(), "\n"); strings.Count(notes, "was skipped") != 4 {
		t.Errorf("the notes are %q", notes)
	}
}

func TestOnlyLikeStepsFollowOneOutOfNoEvent(t *testing.T) {
	r := fit(t, datasets.CarWash, briefPreset("default"))
	const aside = "It looked almost new."
	r = surely(r.Edit(scriptmodel.SetAsideSteps(aside)))
	corrected := surely(corrections(t, r, "esd,position,text,event,name\n1,14,"+aside+",0,admire\n"))
	for _, edit := range []scriptmodel.Edit{corrected, scriptmodel.SplitOff("admire", aside)} {
		for _, row := range surely(r.Edit(edit)).Assignments().Maps() {
			if step := row["text"].(string); row["name"] == "admire" && !strings.Contains(step, "look") {
				t.Errorf("%s: %q followed", edit.Kind, step)
			}
		}
	}
}

func TestEditsOutliveMoreSweeps(t *testing.T) {
	cfg := briefPreset("default")
	edited := surely(fit(t, someCoffee(), cfg).Edit(scriptmodel.MoveStep("1", 1, "fetch")))
	resumed := surely(scriptmodel.NewSampler(someCoffee(), cfg))
	if err := resumed.Resume(edited); err != nil {
		t.Fatal(err)
	}
	for _, s := range []*scriptmodel.Sampler{resumed, surely(edited.Sampler())} {
		later, path := runUntil(t, s, cfg.Iterations+2), filepath.Join(t.TempDir(), "checkpoint")
		wantSame(t, "the moved step's event", later.Assignments().Col("name").Records()[0], "fetch")
		if err := s.Save(path); err != nil {
			t.Fatal(err)
		}
		wantSame(t, "a checkpoint", shown(surely(scriptmodel.Load(path))), shown(later))
	}
}

func TestANameIsOneLineOfText(t *testing.T) {
	r := surely(roughTea().Edit(scriptmodel.Rename(1, " heat\n\xff"), scriptmodel.MoveStep("001", 2, "a\tcup")))
	if names := r.Events().Col("name").Records(); !slices.Contains(names, "heat \uFFFD") || !slices.Contains(names, "a cup") {
		t.Errorf("the names are %q", names)
	}
}
