package scriptmodel_test

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/scriptmodel/toolkit/scriptmodel"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus"
)

// partlyOrdered has no event 2, a step without an event, and its own order.
func partlyOrdered() *scriptmodel.Result {
	return surely(scriptmodel.NewResult(writeUps("boil water; drink tea; smile"), scriptmodel.Grouping{
		System: "by rule", Events: [][]int{{3, 1, 0}}, Participants: [][][]int{{{7}, {7}, nil}},
		Before: [][]bool{{false, true, false}, {false, false, false}, {true, false, false}},
	}))
}

func TestAGroupingKeepsItsOrderAndParticipants(t *testing.T) {
	r := partlyOrdered()
	wantSame(t, "the steps", cellsOf(r.Assignments(), "event", "name"), "2,boil water | 1,drink tea | 0,")
	wantSame(t, "the participants", cellsOf(r.Participants(), "head", "participant"), "water,1 | tea,1")
	if !r.Before(2, 1) || r.Before(1, 2) || r.Before(0, 1) || r.Before(1, 3) || !strings.Contains(r.String(), "System: by rule") {
		t.Errorf("the order or the system is wrong:\n%v", r)
	}
}

func TestAGroupingThatDoesNotFitIsRefused(t *testing.T) {
	for cause, l := range map[string]scriptmodel.Grouping{
		"must cover 1 ESD":      {},
		`ESD "1" has 2 steps`:   {Events: [][]int{{1}}},
		"has event -1":          {Events: [][]int{{1, -1}}},
		"has event 2":           {Events: [][]int{{1, 2}}, Before: [][]bool{{false}}},
		"each row of Before":    {Events: [][]int{{1, 1}}, Before: [][]bool{{}}},
		`"1" has 1 participant`: {Events: [][]int{{1, 2}}, Participants: [][][]int{{{1}, {}}}},
	} {
		_, err := scriptmodel.NewResult(writeUps("boil water; drink tea"), l)
		wantError(t, err, cause)
	}
}

func wantNear(t *testing.T, what string, got, want []float64, tolerance float64) {
	t.Helper()
	if !slices.EqualFunc(got, want, func(a, b float64) bool { return math.Abs(a-b) <= tolerance }) {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

// Of teaScript's 21 ESDs, 7 swap events 1 and 2, and the same 7 have event 4.
func TestEventsHaveTheValuesWorkedOutOnPaper(t *testing.T) {
	events := teaScript().Events()
	wantSame(t, "the events", cellsOf(events, "name", "steps"), "boil the water,21 | get a cup,21 | pour the water,21 | add sugar,7 | drink the tea,21")
	always := 21.5 / 22
	wantNear(t, "realization", events.Col("realization").Float(), []float64{always, always, always, 7.5 / 22, always}, 1e-12)
	wantNear(t, "flexibility", events.Col("flexibility").Float(), []float64{7.0 / 70, 7.0 / 70, 0, 0, 0}, 1e-12)
}

func TestMetricsHaveTheValuesWorkedOutOnPaper(t *testing.T) {
	c := writeUps("boil water; drink tea", "heat water; sip tea; smile")
	for d := range c.ESDs {
		c.ESDs[d].Steps[0].Gold, c.ESDs[d].Steps[1].Gold = "heat", "drink"
	}
	c.GoldNouns = map[string]string{"water": "liquid", "tea": "liquid"}
	// The drinking steps have no event, which does not make them paraphrases.
	r := surely(scriptmodel.NewResult(c, scriptmodel.Grouping{Events: [][]int{{1, 0}, {1, 0, 1}}}))
	wantSame(t, "the scores", cellsOf(r.Metrics(), "task", "precision", "recall", "items"),
		"events,1,0.75,4 | paraphrase,1,0.5,4 | ordering,0,0,4 | participants,1,0.5,4")
	if rows := teaScript().Metrics().Nrow(); rows != 0 {
		t.Errorf("%d scores without gold labels", rows)
	}
}

func TestTheScriptCannotSteerATerminal(t *testing.T) {
	c := &corpus.Corpus{Name: "tea\x1b[2J", Origin: "a\rb", ESDs: []corpus.ESD{{ID: "1", Steps: []corpus.Step{{Text: "boil\x1b[31m\u202e water"}}}}}
	if script := surely(scriptmodel.NewResult(c, scriptmodel.Grouping{Events: [][]int{{1}}})).String(); strings.ContainsAny(script, "\x1b\r\u202e") {
		t.Errorf("%q", script)
	}
}
