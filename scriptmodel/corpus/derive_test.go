package corpus_test

import (
	"reflect"
	"testing"

	"github.com/scriptmodel/toolkit/scriptmodel/corpus"
)

func labelled() *corpus.Corpus {
	return &corpus.Corpus{GoldNouns: map[string]string{"pot": "vessel"}, Notes: []string{"a note"}, ESDs: []corpus.ESD{
		{ID: "1", Steps: []corpus.Step{{Text: "fill pot", Seed: "fill", Gold: "fill",
			Parse: &corpus.Parse{Predicate: []string{"fill"}}, GoldMentions: []corpus.Mention{{Head: "pot", Type: "vessel"}}}}},
		{ID: "2", Steps: []corpus.Step{{Text: "Fill  pot!"}, {Text: "boil"}}},
	}}
}

func TestCopiesShareNothing(t *testing.T) {
	c := labelled()
	clone := c.Clone()
	step := &clone.ESDs[0].Steps[0]
	clone.GoldNouns["pot"], clone.Notes[0], step.Text, step.Parse.Predicate[0], step.GoldMentions[0].Type = "", "", "", "", ""
	c.WithoutGold()
	must(c.WithSeeds(map[string][]string{"heat": {"boil"}}))
	must(c.WithParse("boil", corpus.Parse{}))
	if !reflect.DeepEqual(c, labelled()) {
		t.Errorf("the original became %+v", c)
	}
}

func TestHeadKeepsWithinTheCorpus(t *testing.T) {
	for n, want := range map[int]int{-1: 0, 1: 1, 9: 2} {
		if got := len(labelled().Head(n).ESDs); got != want {
			t.Errorf("Head(%d) has %d ESDs, want %d", n, got, want)
		}
	}
}

func TestWithoutGoldKeepsSeeds(t *testing.T) {
	c := labelled().WithoutGold()
	if step := c.ESDs[0].Steps[0]; c.GoldNouns != nil || step.Gold != "" || step.GoldMentions != nil || step.Seed != "fill" {
		t.Errorf("left %+v", c)
	}
}

func TestWithParseCorrectsEveryLikeStep(t *testing.T) {
	parse := corpus.Parse{Predicate: []string{"top", "up"}}
	c := must(labelled().WithParse("fill pot", parse))
	got := []*corpus.Parse{c.ESDs[0].Steps[0].Parse, c.ESDs[1].Steps[0].Parse, c.ESDs[1].Steps[1].Parse}
	if !reflect.DeepEqual(got, []*corpus.Parse{&parse, &parse, nil}) {
		t.Errorf("the parses are %v", got)
	}
	_, err := c.WithParse("stir", parse)
	checkError(t, err, `no step of the corpus reads "stir"`)
}
