package scriptmodel_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/scriptmodel/toolkit/scriptmodel"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus"
)

func TestAStepLikeNoOtherIsDoubtedAndOnlyCounted(t *testing.T) {
	const odd = "phone the grandmother about her cat"
	c := &corpus.Corpus{}
	for id := range strings.SplitSeq("abcdefghijkl", "") {
		steps := []corpus.Step{{Text: "boil the water"}, {Text: "steep the tea"}, {Text: "drink the cup"}}
		c.ESDs = append(c.ESDs, corpus.ESD{ID: id, Steps: steps})
	}
	c.ESDs[0].Steps = slices.Insert(c.ESDs[0].Steps, 3, corpus.Step{Text: odd})
	r := fit(t, c, scriptmodel.Default())
	for _, row := range r.Assignments().Maps() {
		if doubted := row["confidence"] == 0.0; doubted != (row["text"] == odd) {
			t.Errorf("got %v", row)
		}
	}
	if summary := r.String(); strings.Contains(summary, odd) || !strings.Contains(summary, "Not listed: 1 event of a single step.") {
		t.Errorf("got the summary\n%s", summary)
	}
	c.ESDs[0].Steps[3].Seed = "CALL"
	if summary := fit(t, c, scriptmodel.Default()).String(); !strings.Contains(summary, "CALL") {
		t.Errorf("the summary lacks a named event:\n%s", summary)
	}
}
