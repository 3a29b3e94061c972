package text

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/scriptmodel/toolkit/scriptmodel/corpus"
)

// spell reads write-ups with commas between their steps, and perhaps a speaker before a colon.
func spell(t *testing.T, change func(*corpus.Corpus), cases ...string) *Text {
	t.Helper()
	c := &corpus.Corpus{}
	for d, steps := range cases {
		c.ESDs = append(c.ESDs, corpus.ESD{ID: fmt.Sprint(d)})
		for typed := range strings.SplitSeq(steps, ",") {
			step := corpus.Step{Text: typed}
			if speaker, said, ok := strings.Cut(typed, ":"); ok {
				step = corpus.Step{Text: said, Speaker: speaker}
			}
			c.ESDs[d].Steps = append(c.ESDs[d].Steps, step)
		}
	}
	if change != nil {
		change(c)
	}
	read, err := Read(c, ContentWords)
	if err != nil {
		t.Fatal(err)
	}
	return read
}

func timed(c *corpus.Corpus) {
	for _, esd := range c.ESDs {
		for j := range esd.Steps {
			esd.Steps[j].Time = time.Unix(int64(j+1), 0)
		}
	}
}

func numbered(n int, format string) (cases []string) {
	for i := range n {
		cases = append(cases, fmt.Sprintf(format, i))
	}
	return cases
}

// worded returns write-ups that each choose one wording of every event.
func worded(events ...string) (cases []string) {
	rng := rand.New(rand.NewPCG(1, 1))
	for range 30 {
		var steps []string
		for _, event := range events {
			wordings := strings.Split(event, "|")
			steps = append(steps, wordings[rng.IntN(len(wordings))])
		}
		cases = append(cases, strings.Join(steps, ","))
	}
	return cases
}

func TestALogIsToldFromFreeText(t *testing.T) {
	free, orders := numbered(40, "a%[1]d,b%[1]d"), slices.Repeat([]string{"create order,ship order,receive payment"}, 40)
	exceptions := slices.Concat(orders, []string{"create order,refund payment", "hold order,ship order", "create order,lose parcel", "call buyer,ship order"})
	wordings := worded("boil water|heat water|boil up water", "get cup|get mug|grab mug", "add tea bag|put tea bag in", "drink")
	as := func(kind corpus.StepKind) func(*corpus.Corpus) { return func(c *corpus.Corpus) { c.Steps = kind } }
	for name, test := range map[string]struct {
		cases  []string
		change func(*corpus.Corpus)
		want   int
	}{
		"codes":                  {slices.Repeat([]string{"A,a,B", "A,B"}, 3), nil, 3},
		"letter case":            {slices.Repeat([]string{"Open case,Pay", "open  case,PAY"}, 3), nil, 2},
		"one-off exceptions":     {exceptions, nil, 7},
		"many timed exceptions":  {slices.Concat(orders, numbered(30, "create order,exception %d")), timed, 33},
		"team A":                 {worded("open", "ask team A today|ask team today", "check", "close"), nil, 5},
		"alternatives":           {worded("open claim", "approve claim|reject claim", "pay sum|refund sum", "close claim"), nil, 6},
		"timed outcomes":         {worded("stage 1 done|stage 1 failed", "stage 2 done|stage 2 failed"), timed, 4},
		"many outcomes":          {slices.Repeat(worded("stage 1 done|stage 1 failed", "stage 2 done|stage 2 failed"), 10), nil, 4},
		"600 activities":         {slices.Repeat(numbered(300, "open form %[1]d,sign form %[1]d"), 2), timed, 600},
		"said to be activities":  {free, as(corpus.StepsActivities), 80},
		"said to be text":        {orders, as(corpus.StepsText), 0},
		"articles":               {worded("boil the water|boil some water", "wait", "drink"), nil, 0},
		"few wordings":           {wordings, nil, 0},
		"few wordings, Japanese": {worded("お湯を沸かす|お湯を沸かします", "茶葉を入れる|茶葉を入れます"), nil, 0},
		"stock phrases":          {worded("shop:Which day?|shop:When?", "guest:Friday|guest:Tomorrow", "shop:Booked"), timed, 0},
		"a log with actors":      {worded("clerk:open claim", "boss:approve claim|boss:reject claim", "clerk:close claim"), timed, 4},
		"free text":              {free, nil, 0},
		"timed free text":        {free, timed, 0},
		"free text, ten times":   {slices.Repeat(free, 10), nil, 0},
	} {
		read, got := spell(t, test.change, test.cases...), 0
		if _, texts := read.Activities(); read.Log {
			got = len(texts)
		}
		if got != test.want {
			t.Errorf("%s: got %d activities, want %d", name, got, test.want)
		}
	}
}

func TestTooManyActivitiesAreRefusedWithTheFlag(t *testing.T) {
	c := spell(t, nil, numbered(MaxActivities+1, "form %d")...).Corpus
	c.Steps = corpus.StepsActivities
	if _, err := Read(c, ContentWords); err == nil || !strings.Contains(err.Error(), "--steps text") {
		t.Errorf("got %v", err)
	}
}

func TestABareCodeIsNoOtherLanguage(t *testing.T) {
	if read := spell(t, nil, numbered(5, "give the order number,A4343%[1]d,ann.lee%[1]d@example.org")...); len(read.Notes) > 0 {
		t.Errorf("the notes are %q", read.Notes)
	}
}

func TestNamesAreNoRoles(t *testing.T) {
	if desk := spell(t, nil, numbered(20, "Guest:room %[1]d please,HOST:here is key %[1]d,guest:thanks for %[1]d")...); !desk.Roles || len(desk.Features().Classes.Values) != 2 {
		t.Errorf("a guest and a host have the classes %v", desk.Features().Classes.Values)
	}
	forum := spell(t, nil, numbered(20, "ann%[1]d:how do I fix %[1]d,bo%[1]d:try plan %[1]d")...)
	if forum.Roles || !strings.Contains(strings.Join(forum.Notes, " "), "40 speakers") {
		t.Errorf("a forum has roles, or the notes %q", forum.Notes)
	}
}

func TestCustomersOfOneBusinessAreOneRole(t *testing.T) {
	shop := spell(t, nil, numbered(20, "ann%[1]d:is %[1]d in stock,Shop:yes we have %[1]d,ann%[1]d:thanks")...)
	if classes := shop.Features().Classes.Values; len(classes) != 2 {
		t.Fatalf("a shop and its customers have the classes %v", classes)
	}
	later, err := shop.Packed().ReadNew(spell(t, nil, "Zoe:is it in stock,shop:yes").Corpus, ContentWords)
	if err != nil {
		t.Fatal(err)
	}
	if steps := later.Corpus.ESDs[0].Steps; later.Speaker(&steps[0]) != "others" || later.Speaker(&steps[1]) != "shop" {
		t.Errorf("a new chat has the roles %q and %q", later.Speaker(&steps[0]), later.Speaker(&steps[1]))
	}
	if spell(t, nil, numbered(20, "ann%[1]d:how do I fix %[1]d,bot:read the rules,bo%[1]d:try plan %[1]d")...).Roles {
		t.Error("a forum with a moderator has roles")
	}
	if spell(t, nil, append(numbered(20, "ann%[1]d:is %[1]d in stock,Shop:yes we have %[1]d"), "bo:is it in stock,Clerk:yes")...).Roles {
		t.Error("a second agent is taken for a customer")
	}
	renamed, err := shop.ReadNew(spell(t, nil, "Zoe:is it in stock,The Shop:yes").Corpus, ContentWords)
	if err != nil {
		t.Fatal(err)
	}
	if class := renamed.Features().Steps[1].Class; class != Unknown {
		t.Errorf("under a new name, the shop's step is of class %d", class)
	}
}

func TestASampleKeepsRareWordingsAndExamples(t *testing.T) {
	cases := numbered(mostSampled, "boil pot %[1]d,drink cup %[1]d,wash up")
	for d := range recurring {
		cases[1000*d] += ",phone the plumber"
	}
	read := spell(t, func(c *corpus.Corpus) { c.ESDs[7].Steps[0].Seed = "BOIL" }, cases...)
	if n := len(read.Sample().Steps); n > mostSampled+4 || n < mostSampled/2 {
		t.Errorf("the sample has %d steps", n)
	}
	for _, d := range []int{7, 0, 1000, 2000, 3000} {
		if !slices.Contains(read.Sampled, d) {
			t.Errorf("write-up %d is left out", d)
		}
	}
	steps := 0
	for _, batch := range read.Batches() {
		steps += len(batch().Steps)
	}
	if steps != len(read.Steps) {
		t.Errorf("the batches have %d steps of %d", steps, len(read.Steps))
	}
}

func TestOnlyAWholeStepIsANonAnswer(t *testing.T) {
	for step, want := range map[string]bool{
		"N/A": true, "I don’t know.": true, "Sorry, not sure": true, "???": true, "no comment": true,
		"no": false, "/": false, "make sure": false, "say nothing": false, "I don't know the way, so I ask": false, "7": false, "☕": false,
	} {
		if IsNonAnswer(step) != want {
			t.Errorf("%q: want %v", step, want)
		}
	}
}
