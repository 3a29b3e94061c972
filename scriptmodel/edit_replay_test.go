package scriptmodel_test

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/scriptmodel/toolkit/datasets"
	"github.com/scriptmodel/toolkit/internal/envelope"
	"github.com/scriptmodel/toolkit/internal/testkit"
	"github.com/scriptmodel/toolkit/scriptmodel"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus"
	"github.com/scriptmodel/toolkit/scriptmodel/metrics"
)

func TestNamedEventsStayApartWhereARefitJoinsThem(t *testing.T) {
	for _, edits := range [][]scriptmodel.Edit{
		{scriptmodel.Rename(5, "sugar")},
		{scriptmodel.Rename(4, "milk"), scriptmodel.Rename(5, "sugar")},
		{scriptmodel.Rename(5, "sugar"), scriptmodel.Rename(4, "milk")},
	} {
		apart := surely(roughTea().Edit(scriptmodel.Split(4)))
		edited := surely(apart.Edit(edits...))
		again := surely(roughTeaWith(18, 4).Edit(edited.Edits()[1:]...))
		wantSame(t, "the events", outline(again), "boil 12, boil 6, get 18, pour 18, stir 12, drink 18")
		wantSame(t, "the name", again.Events().Col("name").Records()[4], "sugar")
	}
}

func TestAReplayOnTheSameFitGivesTheSameEvents(t *testing.T) {
	fitted := fit(t, datasets.Coffee, briefPreset("default"))
	gold := map[string]string{}
	for _, row := range fitted.Assignments().Maps() {
		gold[fmt.Sprint(row["esd"], " ", row["position"])] = cmp.Or(row["gold"].(string), "none")
	}
	for seed := range uint64(8) {
		// A replay learns from a run of answers at once, which may place a few steps otherwise.
		answers, least := 7*int(seed%2), 1-0.05*float64(seed%2)
		r, rng := fitted, rand.New(rand.NewPCG(seed, 1))
		for range 20 {
			n, q := r.Events().Nrow(), r.Questions(3)[rng.IntN(3)]
			a, b := 1+rng.IntN(n), 1+rng.IntN(n)
			answer := scriptmodel.Answers(anna, scriptmodel.Answer{ESD: q.ESD, Position: q.Position, Name: gold[fmt.Sprint(q.ESD, " ", q.Position)]})
			edits := append(slices.Repeat([]scriptmodel.Edit{answer}, answers), scriptmodel.Merge(a, b), scriptmodel.Split(a), scriptmodel.SetAside(a), scriptmodel.Reduce(n-1),
				scriptmodel.Rename(a, fmt.Sprint("mine ", b)), scriptmodel.MoveStep(q.ESD, q.Position, b), scriptmodel.SplitOff(fmt.Sprint("new ", b), q.Text))
			if edited, err := r.Edit(edits[rng.IntN(len(edits))]); err == nil {
				r = edited
			}
		}
		again := surely(fitted.Edit(surely(scriptmodel.Load(saved(t, r))).Edits()...))
		if agree := metrics.BCubedLabels(namesOf(r), namesOf(again)).F1; agree < least-1e-9 {
			t.Errorf("seed %d: the replay agrees at %.3f", seed, agree)
		}
	}
}

func TestAnswersAreLearnedFromThoughTheLastIsWithdrawn(t *testing.T) {
	answer := func(id string, position int, name string) scriptmodel.Edit {
		return scriptmodel.Answers(anna, scriptmodel.Answer{ESD: id, Position: position, Name: name})
	}
	edited := surely(roughTeaWith(14, 4).Edit(answer("001", 1, "heat"), answer("003", 1, "heat"), answer("014", 5, "drink")))
	again := surely(roughTea().Edit(edited.Edits()...))
	wantSame(t, "the events", outline(again), oneBoiling)
	wantSame(t, "the notes", strings.Join(again.Notes(), ""), "edit 3 was skipped: could not answer again: this fit has none of the steps")
}

func TestCorrectionsAreReplayedThoughAllTheirRowsAreWithdrawn(t *testing.T) {
	edited := corrected(t, roughTeaWith(14, 4), "esd,position,event,answer\n013,1,2,\n014,1,,heat\n")
	again := surely(roughTea().Edit(edited.Edits()...))
	wantSame(t, "the answers that are left", fmt.Sprint(again.Edits()[0].Answers), "[]")
}

func TestAnyEditsAreReplayedOnFewerWriteUps(t *testing.T) {
	for seed := range uint64(40) {
		r, rng := roughTeaWith(9, 4), rand.New(rand.NewPCG(seed, 1))
		for range 5 {
			n, id, position := r.Events().Nrow(), fmt.Sprintf("%03d", 1+rng.IntN(9)), 1+rng.IntN(4)
			a, b := 1+rng.IntN(n), rng.IntN(n+1)
			name := []string{"heat", "serve", "none"}[rng.IntN(3)]
			answer := scriptmodel.Answers(anna, scriptmodel.Answer{ESD: id, Position: position, Name: name})
			both, _ := corrections(t, r, fmt.Sprintf("esd,position,event,answer\n008,1,%d,\n%s,%d,,%s\n", b, id, position, name)) // A refused table is an empty edit.
			edits := []scriptmodel.Edit{
				answer, scriptmodel.Exactly(answer), both, scriptmodel.Merge(a, b), scriptmodel.Split(a), scriptmodel.SetAside(a), scriptmodel.Reduce(a),
				scriptmodel.Rename(a, name), scriptmodel.MoveStep(id, position, b), scriptmodel.SplitOff(name, "drink tea "+strings.Repeat("now ", b)),
			}
			if edited, err := r.Edit(edits[rng.IntN(len(edits))]); err == nil {
				r = edited
			}
		}
		for _, esds := range []int{6, 2} {
			again, err := roughTeaWith(esds, 4).Edit(r.Edits()...)
			if err != nil {
				if !strings.Contains(err.Error(), "would leave no event") {
					t.Errorf("seed %d, on %d write-ups: %v", seed, esds, err)
				}
				break
			}
			r = again
		}
	}
}

// stored returns all that a model file holds, as text.
func stored(path string) string {
	var content any
	surely(envelope.Format{Kind: "model", Version: math.MaxInt}.Load(path, &content))
	return string(surely(json.Marshal(content)))
}

func TestNoWithdrawnStepOrReplacedIDStaysInAModel(t *testing.T) {
	cfg, c := briefPreset("default"), someCoffee()
	for d := range c.ESDs {
		c.ESDs[d].ID = fmt.Sprintf("private-%d", d)
	}
	c.ESDs[5].Steps[0].Text = "phone the private clinic"
	r := surely(fit(t, c, cfg).Edit(scriptmodel.MoveStep("private-5", 1, "call"), scriptmodel.MoveStep("private-0", 1, "fetch")))
	last := r.Events().Nrow()
	r = surely(r.Edit(scriptmodel.Merge(last-1, last), scriptmodel.Rename(last, "mine"), scriptmodel.Answers(anna, scriptmodel.Answer{ESD: "private-1", Position: 2, Name: "hers"})))
	renamed := c.Clone()
	for d := range renamed.ESDs {
		renamed.ESDs[d].ID = fmt.Sprintf("p%d", 9-d)
	}

	replayed := surely(fit(t, renamed.Head(5), cfg).Edit(r.Edits()...))
	if file := stored(saved(t, replayed)); strings.Contains(file, "private") {
		t.Errorf("a replay keeps %.200s", file[max(0, strings.Index(file, "private")-100):])
	}
	wantSame(t, "the steps under their new ids", namesOf(replayed)[0]+" "+namesOf(replayed)[len(c.ESDs[0].Steps)+1], "fetch hers")

	s, checkpoint := surely(scriptmodel.NewSampler(renamed, cfg)), filepath.Join(t.TempDir(), "checkpoint")
	if err := s.Resume(r); err != nil {
		t.Fatal(err)
	}
	if err := s.Save(checkpoint); err != nil {
		t.Fatal(err)
	}
	for _, path := range []string{checkpoint, saved(t, surely(s.Adopt(r))), saved(t, runUntil(t, s, cfg.Iterations+1))} {
		if file := stored(path); strings.Contains(file, "private-") || !strings.Contains(file, "hers") {
			t.Errorf("%s keeps an id, or lacks an answer", path)
		}
	}
}

func TestEditsOfTheLastFormatAreReplayed(t *testing.T) {
	old := surely(scriptmodel.Load(filepath.Join("testdata", "version-2-prose-vectors-edits.scriptmodel")))
	again := surely(fit(t, old.Corpus(), briefPreset("default")).Edit(old.Edits()...))
	for i, name := range namesOf(old) {
		if name == "wash" && namesOf(again)[i] != name {
			t.Errorf("step %d has lost its name: %q", i, again.Notes())
		}
	}
}

// namesByText leaves out a text that a write-up has twice.
func namesByText(r *scriptmodel.Result) map[string]string {
	names, uses := map[string]string{}, map[string]int{}
	for _, row := range r.Assignments().Maps() {
		step := fmt.Sprint(row["esd"], " ", row["text"])
		names[step], uses[step] = row["name"].(string), uses[step]+1
	}
	maps.DeleteFunc(names, func(step, _ string) bool { return uses[step] > 1 })
	return names
}

func TestEditsBindStepsAsRealCorporaGrow(t *testing.T) {
	if testing.Short() {
		t.Skip("fits real tasks")
	}
	for _, suite := range []string{"lists", "stories"} {
		var steps, lost, joined, alike, named, strangers float64
		for _, path := range surely(filepath.Glob(filepath.Join(testkit.DataDir(t), "bench", suite, "*.csv"))) {
			c := surely(corpus.Files(path).Load())
			// Short fits differ more, which makes the test harder.
			few, more := fit(t, c.Head(40), briefPreset("default")), fit(t, c.Head(70), briefPreset("default"))
			// Of every five events, two are merged, two are named, and one is left.
			var edits []scriptmodel.Edit
			for e := 1; e+3 <= few.Events().Nrow(); e += 5 {
				edits = append(edits, scriptmodel.Merge(e, e+1), scriptmodel.Rename(e+2, fmt.Sprint("mine ", e+2)), scriptmodel.Rename(e+3, fmt.Sprint("mine ", e+3)))
			}
			edited := surely(few.Edit(edits...))
			again := surely(more.Edit(edited.Edits()...))
			// A story may be cut a little otherwise in a larger corpus, so steps go by their texts.
			then, now, heirs := namesOf(edited), namesByText(again), map[string]string{}
			for i, row := range few.Assignments().Maps() {
				name, found := now[fmt.Sprint(row["esd"], " ", row["text"])]
				e := row["event"].(int)
				switch bound := e > 0 && e%5 != 0 && (e-1)/5*5+4 <= few.Events().Nrow(); {
				case !found:
				case !bound && strings.HasPrefix(name, "mine"):
					strangers++
				case bound:
					heirs[then[i]] = cmp.Or(heirs[then[i]], name)
					if steps++; name == "" || name != heirs[then[i]] || strings.HasPrefix(then[i], "mine") && name != then[i] {
						lost++
					}
				}
			}
			all := namesOf(again)
			for i, name := range all {
				if mine := strings.HasPrefix(name, "mine"); mine && i >= len(then) {
					joined++
				} else if mine {
					named, alike = named+1, alike+float64(len(all)-len(then))/float64(len(then))
				}
			}
		}
		if lost > 0 || steps == 0 {
			t.Errorf("%s: %v of %v steps have left their event", suite, lost, steps)
		}
		t.Logf("%s: new steps join named events %.2f times as often as old ones had; %.2f of the old steps in them were seen elsewhere", suite, joined/alike, strangers/named)
		if joined < 0.7*alike || joined > 1.3*alike || strangers > 0.15*named {
			t.Errorf("%s: the named events have too few new steps, or the wrong ones", suite)
		}
	}
}
