package nb

import (
	"context"
	"errors"
	"go/parser"
	"go/token"
	"html"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/scriptmodel/toolkit/scriptmodel"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/fitting"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/script"
	"github.com/scriptmodel/toolkit/scriptmodel/sweep"
)

// A visit plays the browser's part for an explorer.
type visit struct {
	t        *testing.T
	e        *explorer
	messages chan message
	views    chan [2]panel
	sent     int
	ended    chan error
}

func startVisit(t *testing.T, cfg scriptmodel.Config, wait patience) *visit {
	t.Setenv(storeVariable, t.TempDir())
	v := &visit{t: t, e: newExplorer(small(), cfg), messages: make(chan message, 10), views: make(chan [2]panel, 1000), ended: make(chan error, 1)}
	v.e.publish = func(state) { v.views <- [2]panel{v.e.current, v.e.pinned} }
	ctx, cancel := context.WithCancel(t.Context())
	go func() {
		defer close(v.ended)
		cause := v.e.serve(ctx, v.messages, newVisits(wait))
		v.e.settle()
		v.ended <- cause
	}()
	t.Cleanup(func() { cancel(); <-v.ended })
	return v
}

var endless = patience{time.Hour, time.Hour, time.Hour, time.Hour}

func set(name, value string) action { return action{Do: "set", Name: name, Value: value} }

func (v *visit) do(actions ...action) {
	v.messages <- message{Page: "page", First: v.sent, Actions: actions}
	v.sent += len(actions)
}

func (v *visit) await(what string, holds func(current, pinned panel) bool) (current, pinned panel) {
	v.t.Helper()
	for timeout := time.After(time.Minute); ; {
		select {
		case view := <-v.views:
			if holds(view[0], view[1]) {
				return view[0], view[1]
			}
		case <-timeout:
			v.t.Fatalf("never saw %s", what)
		}
	}
}

func TestAMoveDrawsASketchAndThenTheFit(t *testing.T) {
	v, moved := startVisit(t, quick(), endless), quick()
	moved.EventTypes = 4
	v.do(set("event-types", "4"))
	first, _ := v.await("the move", func(current, _ panel) bool { return current.cfg == moved })
	if first.done || len(first.Pictures) != 2 {
		t.Errorf("the first drawing is %q with %d pictures", first.Status, len(first.Pictures))
	}
	current, pinned := v.await("both fits", func(current, pinned panel) bool { return current.done && pinned.done })
	for _, side := range []struct {
		panel
		want scriptmodel.Config
	}{{current, moved}, {pinned, quick()}} {
		if want := Must(scriptmodel.Fit(t.Context(), small(), side.want)).String(); side.text != want {
			t.Errorf("the panel shows\n%s\nwant\n%s", side.text, want)
		}
		wantFit(t, small(), side.want, "30 sweeps, from the store.")
	}

	v.do(action{Do: "pin"}, set("seed", "5"), action{Do: "finish"}, set("seed", "6"))
	if err := <-v.ended; err != nil || v.e.pinned.cfg != moved || v.e.current.cfg.Seed != 5 || !v.e.current.done {
		t.Errorf("it ended (%v) with %#v (%s) beside %#v", err, v.e.current.cfg, v.e.current.Status, v.e.pinned.cfg)
	}
}

func TestAMoveCancelsTheFitInFlight(t *testing.T) {
	v := startVisit(t, quick().Until(1e8), endless)
	v.await("a sketch", func(current, _ panel) bool { return current.drawn() })
	v.do(set("iterations", "20"))
	v.await("the short fit", func(current, _ panel) bool { return current.done })
}

func TestFinishStopsALongFitAndStoresIt(t *testing.T) {
	v := startVisit(t, quick().Until(1e8), patience{time.Hour, time.Hour, time.Millisecond, time.Hour})
	v.do(set("seed", "2"))
	sketch, _ := v.await("a sketch", func(current, _ panel) bool { return current.cfg.Seed == 2 })
	v.await("more sweeps", func(current, _ panel) bool { return current.Status != sketch.Status })
	v.do(action{Do: "finish"})
	if err := <-v.ended; err != nil || v.e.current.cfg.Seed != 2 || !strings.Contains(v.e.still(output{}).html, "Stopped early") {
		t.Errorf("it ended (%v) with %#v: %s", err, v.e.current.cfg, v.e.current.Status)
	}
	if len(storedSweeps()) == 0 {
		t.Error("the sweeps were not stored")
	}
}

func TestTheCellDoesNotWaitForAPageThatIsNotThere(t *testing.T) {
	if err := <-startVisit(t, quick(), patience{time.Millisecond, time.Hour, time.Hour, time.Hour}).ended; !errors.Is(err, errNoPage) {
		t.Errorf("without a page it ended with %v", err)
	}
	v := startVisit(t, quick(), patience{time.Hour, time.Millisecond, time.Hour, time.Hour})
	v.do()
	v.messages <- message{Page: "other"}
	v.messages <- message{Page: "other", Leaving: true}
	v.do(set("seed", "2"))
	v.await("a fit for the page that stayed", func(current, _ panel) bool { return current.done && current.cfg.Seed == 2 })
	v.messages <- message{Page: "page", Leaving: true}
	if err := <-v.ended; !errors.Is(err, errPageLeft) {
		t.Errorf("after the last page it ended with %v", err)
	}
}

func TestTheCellEndsAtOnceWhenItsPanelIsRemoved(t *testing.T) {
	v := startVisit(t, quick().Until(1e8), endless)
	v.do(action{Do: "close"})
	v.do(set("seed", "2"))
	if err := <-v.ended; !errors.Is(err, errPageLeft) || v.e.choices.current().Seed == 2 {
		t.Errorf("it ended (%v) with %#v", err, v.e.choices.current())
	}
}

func TestTheJudgementFollowsFromTheNumbersShown(t *testing.T) {
	shown := regexp.MustCompile(`: ([a-z ]+)\. The score changes by (\S+), and chance explains up to (\S+) `)
	for _, d := range []sweep.Difference{{Value: 0.098, Noise: 0.05}, {Value: 0.098, Noise: 0.048}, {Value: -0.003, Noise: 0.0014}, {Value: -0.003, Noise: 0.0016}} {
		parts := shown.FindStringSubmatch(judgement(d))
		change, margin := Must(strconv.ParseFloat(parts[2], 64)), Must(strconv.ParseFloat(parts[3], 64))
		if (parts[1] == "better") != (change > margin) || (parts[1] == "worse") != (change < -margin) {
			t.Error(judgement(d))
		}
	}
}

func TestTheCellOutwaitsOnlyASilentPageThatCanComeBack(t *testing.T) {
	v := startVisit(t, quick(), patience{time.Hour, time.Hour, time.Hour, time.Nanosecond})
	v.do(set("seed", "2"))
	v.await("a fit for the silent page", func(current, _ panel) bool { return current.done && current.cfg.Seed == 2 })
	v.messages <- message{Page: "page", First: 1, Actions: []action{set("seed", "3")}, Fleeting: true, Hidden: true}
	v.await("a fit for the hidden page", func(current, _ panel) bool { return current.done && current.cfg.Seed == 3 })
	v.messages <- message{Page: "page", First: 2, Fleeting: true}
	if err := <-v.ended; !errors.Is(err, errPageLeft) {
		t.Errorf("after a fleeting page fell silent it ended with %v", err)
	}
}

func TestLostLateAndRepeatedMessagesDoNoHarm(t *testing.T) {
	actions := []action{set("seed", "2"), {Do: "pin"}, set("seed", "3"), set("model", "thesis"), set("seed", "4"), set("model", "default")}
	e, v := newExplorer(small(), quick()), newVisits(endless)
	for _, span := range [][2]int{{0, 3}, {0, 1}, {0, 3}, {3, 6}, {0, 5}, {3, 4}} {
		e.apply(v.take(message{Page: "page", First: span[0], Actions: actions[span[0]:span[1]]}))
	}
	want := quick()
	want.Seed = 3
	if c := e.choices; c.current() != want || c.Pinned.Seed != 2 || c.Thesis.Seed != 4 || v.taken["page"] != len(actions) {
		t.Errorf("the choices are %+v", c)
	}
}

func TestALaterRunRecallsTheChoices(t *testing.T) {
	start := quick()
	start.Gamma, start.Seed, start.Workers = 1.0/3, 1<<63+1, 1
	earlier := newChoices(start)
	for _, a := range []action{set("event-types", "8"), {Do: "pin"}, set("model", "thesis")} {
		earlier.apply(a)
	}
	recall := action{Do: "recall", Value: earlier.memory()}
	later := newChoices(start)
	if later.apply(recall); later.Default != earlier.Default || later.Pinned != earlier.Pinned || later.current() != earlier.current() {
		t.Errorf("it recalls %+v of %+v", later, earlier)
	}
	later.apply(action{Do: "reset"})
	if later.apply(recall); later.current() != start || later.Pinned != earlier.Pinned {
		t.Errorf("Reset lost the pin, or a page that came late overruled the user: %+v", later)
	}
}

func TestAnImpossibleSettingLeavesTheSlidersAlive(t *testing.T) {
	v := startVisit(t, scriptmodel.Thesis().Until(10), endless)
	v.do(set("event-types", "4")) // fewer than an ESD has steps
	v.await("the error", func(current, _ panel) bool { return strings.HasPrefix(current.Status, "Cannot fit this: ") })
	v.do(set("event-types", "30"))
	v.await("a fit", func(current, _ panel) bool { return current.done && len(current.Pictures) > 0 })
}

func TestEveryStopIsLegalAndEveryValueIsAStop(t *testing.T) {
	for _, start := range []scriptmodel.Config{scriptmodel.Default(), scriptmodel.Thesis()} {
		start.AlphaPlus, start.Seed = 0.1234567890123, 1<<63+1
		for _, model := range []string{"default", "thesis"} {
			c := newChoices(start)
			drawn := c.controls()
			c.apply(set(modelControl, model))
			for i, k := range c.controls() {
				if !slices.Equal(k.Stops, drawn[i].Stops) || k.Stops != nil && k.At() < 0 {
					t.Errorf("%s is at %s of %v, and was drawn with %v", k.Name, k.Value, k.Stops, drawn[i].Stops)
				}
				for _, stop := range k.Stops {
					if c.apply(set(k.Name, stop)); c.current().Get(k.Name) != stop || c.current().Validate() != nil {
						t.Errorf("%s at %s gives %s, error %v", k.Name, stop, c.current().Get(k.Name), c.current().Validate())
					}
				}
			}
		}
	}
}

func labelled(texts []string, events []int) *script.Script {
	return fitting.ScriptOf(Must(scriptmodel.NewResult(Must(corpus.FromSlices([][]string{texts})), scriptmodel.Grouping{Events: [][]int{events}, NoEvent: []int{0}})))
}

func TestTheViewNamesWhatDiffersAndEscapesText(t *testing.T) {
	moved := quick()
	moved.Rho0 = 7
	steps := func(events ...int) *script.Script { return labelled([]string{"<u>", "<i>b"}, events) }
	view := sideBySide(panel{cfg: moved, Status: "<b>x</b>", script: steps(1, 2)}, panel{cfg: quick(), script: steps(1, 1)}, false)
	for _, want := range []string{">Rho0 7<", ">Rho0 " + quick().Get("rho0") + "<", html.EscapeString("<b>x</b>"), "&lt;i&gt;b", "2. &lt;i&gt;b"} {
		if !strings.Contains(view, want) {
			t.Errorf("%q is not in %s", want, view)
		}
	}
}

func TestOnlyStepsThatChangeCompanyHaveMoved(t *testing.T) {
	texts := strings.Fields("a b c d e f")
	for _, test := range []struct {
		after []int
		want  []string
	}{
		{[]int{7, 7, 7, 3, 3, 0}, nil},
		{[]int{1, 1, 2, 2, 2, 0}, []string{"c"}},
		{[]int{1, 1, 1, 1, 1, 0}, []string{"d", "e"}},
		{[]int{1, 1, 1, 0, 0, 2}, []string{"d", "e", "f"}},
	} {
		m := movedSteps(labelled(texts, []int{1, 1, 1, 2, 2, 0}), labelled(texts, test.after))
		var got []string
		for _, f := range m.Flows {
			got = append(got, f.Wordings...)
		}
		if !reflect.DeepEqual(got, test.want) || m.Moved != len(test.want) {
			t.Errorf("for %v, %d steps moved: %v", test.after, m.Moved, got)
		}
	}
}

func TestThePrintedSettingsAreADeclaration(t *testing.T) {
	if _, err := parser.ParseFile(token.NewFileSet(), "", "package main\n"+pasteable(quick()).text, 0); err != nil {
		t.Error(err)
	}
}

func TestWithoutABrowserExploreDrawsAndReturns(t *testing.T) {
	t.Setenv(storeVariable, t.TempDir())
	printed, status := runCell(t, func() { Show(Explore(small(), quick()) == quick()) })
	if script := Must(scriptmodel.Fit(t.Context(), small(), quick())).String(); status != 0 || strings.Count(printed, script) != 1 || !strings.Contains(printed, "\ntrue\n") {
		t.Errorf("status %d and %s", status, printed)
	}
}
