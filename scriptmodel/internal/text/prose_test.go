package text

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/scriptmodel/toolkit/scriptmodel/corpus"
)

func stories() *corpus.Corpus {
	c := &corpus.Corpus{}
	for i, story := range []string{
		"It was a sunny day. I filled the bucket and  soaked the sponge. I scrubbed the car, then rinsed it.",
		"I filled a bucket with water and scrubbed the car. I rinsed the car. I think that my uncle is proud.",
		"First I filled the bucket. Then I scrubbed the car and rinsed it with the hose.",
	} {
		c.ESDs = append(c.ESDs, corpus.ESD{ID: string(rune('a' + i)), Paragraph: true, Steps: []corpus.Step{{Text: story}}})
	}
	return c
}

func mustRead(t *testing.T, src corpus.Source) *Text {
	t.Helper()
	read, err := Read(src, ContentWords)
	if err != nil {
		t.Fatal(err)
	}
	return read
}

func textsOf(esd corpus.ESD) string {
	var texts []string
	for _, step := range esd.Steps {
		texts = append(texts, step.Text)
	}
	return strings.Join(texts, "|")
}

func TestParagraphsBecomeSteps(t *testing.T) {
	given := stories()
	read := mustRead(t, given)
	const want = "It was a sunny day.|I filled the bucket|and  soaked the sponge.|I scrubbed the car,|then rinsed it."
	if got := textsOf(read.Corpus.ESDs[0]); got != want {
		t.Fatalf("got %s", got)
	}
	if !reflect.DeepEqual(given, stories()) {
		t.Error("reading changed the given corpus")
	}
	if weather, rinse := read.Steps[0], read.Steps[4]; weather.Aside < 0.8 || rinse.Aside > 0.5 || !slices.Equal(rinse.Content, []string{"rinse", "car"}) {
		t.Errorf("the weather is read as %+v, and rinsing as %+v", weather, rinse)
	}
}

func TestACutCorpusIsReadAlike(t *testing.T) {
	for _, split := range []corpus.Split{corpus.SplitAuto, corpus.SplitAlways} {
		c := stories()
		c.Split = split
		first := mustRead(t, c)
		cut, err := Cut(c)
		if err != nil {
			t.Fatal(err)
		}
		if again := mustRead(t, cut); !reflect.DeepEqual(again.Corpus, first.Corpus) || !reflect.DeepEqual(again.Steps, first.Steps) {
			t.Errorf("with split %q, the cut corpus is read differently", split)
		}
	}
}

func TestSplitForcesAndForbids(t *testing.T) {
	rows := []corpus.Step{
		{Text: "wash and dry the car", Position: new(10), Gold: "clean", GoldMentions: []corpus.Mention{{Head: "car", Type: "vehicle"}}},
		{Text: "wax and polish it", Position: new(20), Seed: "shine"},
		{Text: "pay and leave", Position: new(30), Parse: &corpus.Parse{Predicate: []string{"pay"}}},
	}
	c := &corpus.Corpus{ESDs: []corpus.ESD{{ID: "rows", Steps: rows}}}
	if got := mustRead(t, c).Corpus; !reflect.DeepEqual(got, c) {
		t.Errorf("rows were changed to %+v", got)
	}
	c.Split = corpus.SplitAlways
	esd := mustRead(t, c).Corpus.ESDs[0]
	if got := textsOf(esd); got != "wash|and dry the car|wax and polish it|pay and leave" {
		t.Fatalf("forced, the cut gives %s", got)
	}
	if second := esd.Steps[1]; second.Gold != "clean" || len(second.GoldMentions) != 1 || esd.Position(3) != 4 {
		t.Errorf("the pieces are %+v", esd.Steps)
	}
	c = stories()
	c.Split = corpus.SplitNever
	if n := mustRead(t, c).Corpus.NumSteps(); n != len(c.ESDs) {
		t.Errorf("forbidden, the cut gives %d steps", n)
	}
}

func TestNewProseIsReadAlikeAfterLoading(t *testing.T) {
	fitted := mustRead(t, stories())
	loaded := &Text{Corpus: fitted.Corpus.Clone(), Steps: fitted.Steps, Focus: fitted.Focus}
	fresh := &corpus.Corpus{ESDs: []corpus.ESD{{ID: "new", Paragraph: true, Steps: []corpus.Step{
		{Text: "My dog was asleep. I filled the bucket, scrubbed the car and rinsed it."},
	}}}}
	a, err := fitted.ReadNew(fresh, ContentWords)
	if err != nil {
		t.Fatal(err)
	}
	b, err := loaded.ReadNew(fresh, ContentWords)
	if err != nil {
		t.Fatal(err)
	}
	if len(a.Steps) != 4 || a.Steps[0].Aside < 0.8 || a.Steps[2].Aside > 0.5 || !reflect.DeepEqual(a.Steps, b.Steps) {
		t.Errorf("got  %+v\nand  %+v", a.Steps, b.Steps)
	}
}

func TestProsePastTheLimitsIsRefused(t *testing.T) {
	c := stories()
	c.ESDs[1].Steps[0].Text = strings.Repeat("I stirred the soup. ", corpus.MaxStepsPerESD+1)
	if _, err := Read(c, ContentWords); err == nil || !strings.Contains(err.Error(), `cut into steps, write-up "b" has more steps`) {
		t.Errorf("got %v", err)
	}
}
