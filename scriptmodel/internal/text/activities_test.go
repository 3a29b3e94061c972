package text

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/scriptmodel/toolkit/scriptmodel/corpus"
)

func TestALogIsKnownByItsTexts(t *testing.T) {
	var many []string
	for i := range 40 {
		many = append(many, fmt.Sprintf("a%d,b%d", i, i))
	}
	for name, test := range map[string]struct {
		cases []string
		want  int
	}{
		"codes":                {slices.Repeat([]string{"A,a,B", "A,B"}, 3), 3},
		"letter case":          {slices.Repeat([]string{"Open case,Pay", "open  case,PAY"}, 3), 2},
		"one rare activity":    {append(slices.Repeat([]string{"open,check,close"}, 9), "open,audit,close"), 4},
		"wordings":             {slices.Repeat([]string{"boil the water,drink", "boil some water,drink"}, 9), 0},
		"free text":            {many, 0},
		"free text, ten times": {slices.Repeat(many, 10), 0},
	} {
		c := &corpus.Corpus{}
		for d, steps := range test.cases {
			c.ESDs = append(c.ESDs, corpus.ESD{ID: fmt.Sprint(d)})
			for step := range strings.SplitSeq(steps, ",") {
				c.ESDs[d].Steps = append(c.ESDs[d].Steps, corpus.Step{Text: step})
			}
		}
		activities := (&Text{Corpus: c, Steps: make([]Step, c.NumSteps())}).Activities(250)
		if got := len(slices.Compact(slices.Sorted(slices.Values(activities)))); got != test.want {
			t.Errorf("%s: got %d activities, want %d", name, got, test.want)
		}
	}
}

func TestOnlyAWholeStepIsANonAnswer(t *testing.T) {
	for step, want := range map[string]bool{
		"N/A": true, "I don’t know.": true, "Sorry, not sure": true, "???": true, "no comment": true,
		"no": false, "make sure": false, "say nothing": false, "I don't know the way, so I ask": false, "7": false, "☕": false,
	} {
		if IsNonAnswer(step) != want {
			t.Errorf("%q: want %v", step, want)
		}
	}
}
