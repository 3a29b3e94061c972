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

func TestANameHasNoGuessedObjectOrFullStop(t *testing.T) {
	stories := writeUps(slices.Concat(
		slices.Repeat([]string{"I boiled the water. I added milk. Then I drank it."}, 5),
		slices.Repeat([]string{"I boiled the water. I added milk. I drank the tea."}, 2))...)
	stories.Split = corpus.SplitAlways
	for want, c := range map[string]*corpus.Corpus{"drink the tea": stories, "喝茶": writeUps("烧水。; 放茶叶。; 喝茶。")} {
		r := surely(scriptmodel.NewResult(surely(scriptmodel.Cut(c)), scriptmodel.Grouping{Events: slices.Repeat([][]int{{1, 2, 3}}, len(c.ESDs))}))
		wantSame(t, "the last name", r.Events().Col("name").Records()[2], want)
	}
}
