package scriptmodel_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/scriptmodel/toolkit/scriptmodel"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus"
)

func TestAStepLikeNoOtherIsOnlyCounted(t *testing.T) {
	const odd = "phone the grandmother about her cat"
	c := &corpus.Corpus{}
	for id := range strings.SplitSeq("abcdefghijkl", "") {
		steps := []corpus.Step{{Text: "boil the water"}, {Text: "steep the tea"}, {Text: "drink the cup"}}
		c.ESDs = append(c.ESDs, corpus.ESD{ID: id, Steps: steps})
	}
	c.ESDs[0].Steps = slices.Insert(c.ESDs[0].Steps, 3, corpus.Step{Text: odd})
	for changes, want := range map[string]string{"": "Not listed: 1 event of a single step.", "markov-share=0": "In no event: 1 step."} {
		if summary := fit(t, c, with(scriptmodel.Default(), changes)).String(); strings.Contains(summary, odd) || !strings.Contains(summary, want) {
			t.Errorf("got the summary\n%s", summary)
		}
	}
	c.ESDs[0].Steps[3].Seed = "CALL"
	if summary := fit(t, c, scriptmodel.Default()).String(); !strings.Contains(summary, "CALL") {
		t.Errorf("the summary lacks a named event:\n%s", summary)
	}
}
