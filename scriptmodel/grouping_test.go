package scriptmodel_test

import (
	"cmp"
	"math"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/go-gota/gota/dataframe"

	"github.com/scriptmodel/toolkit/scriptmodel"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus"
)

// partlyOrdered has a step without an event, and an order of its own.
func partlyOrdered() *scriptmodel.Result {
	return surely(scriptmodel.NewResult(writeUps("boil water; drink tea; smile"), scriptmodel.Grouping{
		System: "by rule", Events: [][]int{{3, 1, 0}}, NoEvent: []int{0}, Participants: [][][]int{{{7}, {7}, nil}},
		Before: func(a, b int) bool { return a == 1 && b == 3 },
	}))
}

func TestAGroupingKeepsItsOrderAndParticipants(t *testing.T) {
	r := partlyOrdered()
	wantSame(t, "the steps", cellsOf(r.Assignments(), "event", "name"), "2,boil water | 1,drink tea | 0,")
	wantSame(t, "the participants", cellsOf(r.Participants(), "head", "participant"), "water,1 | tea,1")
	wantSame(t, "a mention's event", cellsOf(r.Participants().Subset(0), "event", "name"), cellsOf(r.Assignments().Subset(0), "event", "name"))
	if r.Before(2, 1) || !r.Before(1, 2) || r.Before(0, 1) || r.Before(1, 3) || !strings.Contains(r.String(), "System: by rule") {
		t.Errorf("the order or the system is wrong:\n%v", r)
	}
}

func TestAGroupingThatDoesNotFitIsRefused(t *testing.T) {
	for cause, l := range map[string]scriptmodel.Grouping{
		"must cover 1 write-up":    {},
		`write-up "1" has 2 steps`: {Events: [][]int{{1}}},
		`"1" has 1 participant`:    {Events: [][]int{{1, 2}}, Participants: [][][]int{{{1}, {}}}},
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
	r := surely(scriptmodel.NewResult(c, scriptmodel.Grouping{Events: [][]int{{1, 0}, {1, 0, 1}}, NoEvent: []int{0}}))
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

func TestTheValueOfAnIDMeansNothing(t *testing.T) {
	c := writeUps("boil water; pour water; drink tea", "boil water; drink tea", "get a cup; pour water", "smile")
	clusters, types := [][]int{{0, 1, 2}, {0, 2}, {3, 1}, {4}}, [][][]int{{{0}, {1}, {2}}, {{0}, {2}}, {{3}, {1}}, {nil}}
	var first string
	for _, ids := range [][]int{{1, 2, 3, 4, 5}, {4, 3, 2, 1, 0}, {0, -1, 1 << 40, -7, 2}} {
		g := scriptmodel.Grouping{Participants: make([][][]int, len(types))}
		renamed := func(old []int) (ofIDs []int) {
			for _, k := range old {
				ofIDs = append(ofIDs, ids[k])
			}
			return ofIDs
		}
		for d := range clusters {
			g.Events = append(g.Events, renamed(clusters[d]))
			for _, step := range types[d] {
				g.Participants[d] = append(g.Participants[d], renamed(step))
			}
		}
		r := surely(scriptmodel.NewResult(c, g))
		wantSame(t, "the events", cellsOf(r.Events(), "name"), "boil water | get a cup | smile | pour water | drink tea")
		first = cmp.Or(first, shown(r))
		wantSame(t, "the tables", shown(r), first)
	}
}

func TestAParticipantIsNamedByItsEventsNouns(t *testing.T) {
	c := writeUps("scoop grounds; add cream", "scoop grounds; add sugar", "scoop grounds; add milk", "scoop grounds; add cream", "scoop grounds; add honey")
	r := surely(scriptmodel.NewResult(c, scriptmodel.Grouping{
		Events: slices.Repeat([][]int{{1, 2}}, 5), Participants: slices.Repeat([][][]int{{{1}, {1}}}, 5),
	}))
	wantSame(t, "the cast", cellsOf(r.Cast(), "participant", "participant_name", "share"), "1,ground,1 | 1,cream/sugar,1")
	wantSame(t, "a mention", cellsOf(r.Participants().Subset(1), "participant_name"), "cream/sugar")
	if !strings.Contains(r.String(), "cream/sugar") {
		t.Errorf("the script reads\n%v", r)
	}
}

func TestOneWriteUpCannotShowAnOrder(t *testing.T) {
	r := surely(scriptmodel.NewResult(writeUps("boil water; smile; drink tea", "boil water; drink tea"), scriptmodel.Grouping{Events: [][]int{{1, 2, 3}, {1, 3}}}))
	if !regexp.MustCompile(`(?s)boil water +100% +fixed.*smile +50% +unknown`).MatchString(r.String()) {
		t.Errorf("the script reads\n%v", r)
	}
}

func TestEveryTableKeepsGivenPositions(t *testing.T) {
	c := writeUps("boil the water; drink the tea; get a cup; xyzzy plugh")
	for j := range c.ESDs[0].Steps {
		c.ESDs[0].Steps[j].Position = new(10 * (j + 1))
	}
	r := fit(t, c, briefPreset("default"))
	labelled := surely(teaScript().Label(c))
	for name, df := range map[string]dataframe.DataFrame{
		"Assignments": r.Assignments(), "Participants": r.Participants(), "Parse": surely(scriptmodel.Parse(c)), "Label": labelled.Assignments(),
		"Unusual": labelled.Unusual(), "Missing": labelled.Missing(), "Reorder": surely(teaScript().Reorder(c)),
	} {
		for _, column := range []string{"position", "other", "after", "given"} {
			if slices.Contains(df.Names(), column) && slices.ContainsFunc(df.Col(column).Float(), func(p float64) bool { return math.Mod(p, 10) > 0 }) || df.Nrow() == 0 {
				t.Errorf("%s has the column %s\n%v", name, column, df)
			}
		}
	}
}
