package scriptmodel_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/scriptmodel/toolkit/datasets"
	"github.com/scriptmodel/toolkit/internal/table"
	"github.com/scriptmodel/toolkit/scriptmodel"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus"
)

func wantLabelToAgree(t *testing.T, r *scriptmodel.Result, src corpus.Source) {
	t.Helper()
	own, again := r.Assignments(), surely(r.Label(src)).Assignments()
	events, confidence := table.Ints(again, "event"), again.Col("confidence").Float()
	ownConfidence := own.Col("confidence").Float()
	differ, gap := 0.0, 0.0
	for i, e := range table.Ints(own, "event") {
		if gap += math.Abs(confidence[i] - ownConfidence[i]); e != events[i] {
			differ++
		}
	}
	if n := float64(len(events)); differ/n > 0.03 || gap/n > 0.05 {
		t.Errorf("Label changes %.3f of the fit's own steps, and their confidence by %.3f", differ/n, gap/n)
	}
}

func TestLabelSaysOfAFitsOwnStepsWhatTheFitSays(t *testing.T) {
	for name, src := range map[string]corpus.Source{"lists": datasets.Coffee, "prose": datasets.CarWash, "conversations": datasets.Support} {
		t.Run(name, func(t *testing.T) {
			wantLabelToAgree(t, surely(scriptmodel.Load(saved(t, fit(t, surely(src.Load()), scriptmodel.Default())))), src)
		})
	}
}

func TestAnEventHasOneSpeakerAndAToolIsOneEvent(t *testing.T) {
	talks := surely(datasets.Support.Load())
	known, unseen := talks.Head(20), talks.Clone()
	unseen.ESDs = unseen.ESDs[20:]
	for _, changes := range []string{"", "markov-share=0", "meaning=false"} {
		r := fit(t, known, with(briefPreset("default"), changes))
		events := slices.Concat(table.Ints(r.Assignments(), "event"), table.Ints(surely(r.Label(unseen)).Assignments(), "event"))
		classes, tools := map[int]string{}, map[string]int{}
		for _, esd := range talks.ESDs {
			for _, step := range esd.Steps {
				e, class := events[0], step.Speaker
				if events = events[1:]; e == 0 {
					continue
				}
				if step.Activity {
					if class = step.Text; tools[class] != 0 && tools[class] != e {
						t.Fatalf("%q: %s is in events %d and %d", changes, class, tools[class], e)
					}
					tools[class] = e
				}
				if other, ok := classes[e]; ok && other != class {
					t.Fatalf("%q: event %d has steps of %s and of %s", changes, e, other, class)
				}
				classes[e] = class
			}
		}
	}
}

func TestAFitIsNotResumedOverOtherSpeakers(t *testing.T) {
	talks, cfg := surely(datasets.Support.Load()).Head(8), briefPreset("default").Until(2)
	r := fit(t, talks, cfg)
	talks.ESDs[0].Steps[0].Speaker = talks.ESDs[0].Steps[1].Speaker
	wantError(t, surely(scriptmodel.NewSampler(talks, cfg)).Resume(r), "other speakers")
}

func TestMeaningGroupsWhatWordsCannot(t *testing.T) {
	cfg := scriptmodel.Default()
	withMeaning := eventsF1(fit(t, surely(datasets.Shower.Load()).Head(15), cfg))
	cfg.Meaning = false
	if byWords := eventsF1(fit(t, surely(datasets.Shower.Load()).Head(15), cfg)); withMeaning < byWords+0.02 {
		t.Errorf("events F1 is %.3f with meaning and %.3f without", withMeaning, byWords)
	}
}

func TestALogKeepsEveryActivityApart(t *testing.T) {
	const forms = 700
	var cases []string
	for i := range forms {
		cases = append(cases, fmt.Sprintf("open form %d; sign form %d; file it", i, i))
	}
	c := writeUps(cases...)
	c.Steps = corpus.StepsActivities
	r := fit(t, c, scriptmodel.Default())
	if got := r.Events().Nrow(); got != 2*forms+1 {
		t.Errorf("there are %d events", got)
	}
	wantLabelToAgree(t, r, c)
}

func TestALargeCorpusIsLearntFromASample(t *testing.T) {
	if testing.Short() {
		t.Skip("fits 36,000 steps")
	}
	rng := rand.New(rand.NewPCG(1, 5))
	c := planted(rng, 6000, func() []int { return slices.Sorted(slices.Values(rng.Perm(8)[:6])) })
	c.Steps = corpus.StepsText
	cfg := with(scriptmodel.Default(), "chains=2")
	r := fit(t, c, cfg)
	if f1 := eventsF1(r); f1 < 0.98 || !strings.Contains(fmt.Sprint(r.Notes()), "sample") {
		t.Errorf("events F1 is %.3f, with the notes %q", f1, r.Notes())
	}
	wantLabelToAgree(t, r, c)
	cfg.Workers = 1
	resumed := runUntil(t, surely(surely(scriptmodel.Load(saved(t, fit(t, c, cfg.Until(5))))).Sampler()), r.Sweeps())
	wantSame(t, "resumed on one worker", asCSV(resumed.Assignments()), asCSV(r.Assignments()))
	if merged := surely(r.Edit(scriptmodel.Merge(1, 2))); merged.Events().Nrow() != r.Events().Nrow()-1 || merged.Review(5).Nrow() != 5 {
		t.Errorf("after a merge there are %d events", merged.Events().Nrow())
	}
}
