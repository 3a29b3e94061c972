package edit

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/scriptmodel/toolkit/scriptmodel/corpus"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/events"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/script"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/text"
)

// partlySampled stands for the fit of a large corpus. Its sample has all the chats
// but the last, whose steps are given. The first step of each is event 1, and the rest are event 2.
func partlySampled(t *testing.T, last ...corpus.Step) *script.Script {
	t.Helper()
	c, sampled, labels := &corpus.Corpus{Steps: corpus.StepsText}, []int{}, []int{}
	for d := range 10 {
		steps := []corpus.Step{{Speaker: "customer", Text: "ask for the parcel"}, {Speaker: "agent", Text: "track the parcel"}}
		c.ESDs, sampled, labels = append(c.ESDs, corpus.ESD{ID: fmt.Sprint(d), Steps: steps}), append(sampled, d), append(labels, 1, 2)
	}
	c.ESDs = append(c.ESDs, corpus.ESD{ID: "last", Steps: last})
	labels = slices.Concat(labels, []int{1}, slices.Repeat([]int{2}, len(last)-1))
	read, err := text.Read(c, text.ContentWords)
	if err != nil {
		t.Fatal(err)
	}
	read.Sampled = sampled
	return script.Estimate(read, script.Labels{Events: labels, Priors: script.Priors{Word: 0.1}})
}

func TestAFitIsEditedThoughItsSampleLacksASpeaker(t *testing.T) {
	s := partlySampled(t, corpus.Step{Speaker: "customer", Text: "ask for the parcel"}, corpus.Step{Speaker: "manager", Text: "track the parcel"})
	edited, _, err := Apply(s, nil, []Edit{{Kind: Rename, Events: []Event{{Number: 2}}, Name: "search"}})
	if err != nil {
		t.Fatal(err)
	}
	if got := edited.Name(2); got != "search" {
		t.Errorf("event 2 is named %q", got)
	}
}

func TestTextsThatTheSampleLacksAreNotOneWording(t *testing.T) {
	s := partlySampled(t, corpus.Step{Speaker: "customer", Text: "ask for the parcel"},
		corpus.Step{Speaker: "agent", Text: "apologize"}, corpus.Step{Speaker: "agent", Text: "offer a voucher"})
	d, n := newDraft(s), len(s.Assigned)
	k := events.NewKernel(d.text.With(false, false).Features(), d.groups) // Their words alone are compared.
	m := k.Matrix([]int{n - 2, n - 1})
	if itself, other := m.At(0, 0), m.At(0, 1); math.Abs(itself-1) > 1e-9 || other > 0.5 {
		t.Errorf("a step's similarity is %.2f to itself, and %.2f to one with no word in common", itself, other)
	}
}

func TestACorrectionOutsideTheSampleHoldsForNewSteps(t *testing.T) {
	steps := []corpus.Step{{Speaker: "customer", Text: "ask for the parcel"}, {Speaker: "agent", Text: "track the parcel again"}}
	edited, _, err := Apply(partlySampled(t, steps...), nil, []Edit{{Kind: Move, Events: []Event{{Name: "retry", New: true}}, Steps: []Step{{Text: steps[1].Text}}}})
	if err != nil {
		t.Fatal(err)
	}
	l, err := edited.Label(&corpus.Corpus{ESDs: []corpus.ESD{{ID: "new", Steps: steps}}})
	if err != nil {
		t.Fatal(err)
	}
	if got := edited.Name(l.Assigned[1]); got != "retry" || l.Confidence[1] != 1 {
		t.Errorf("the corrected wording is labelled %q, with confidence %v", got, l.Confidence[1])
	}
}

func TestASkippedEditChangesNothing(t *testing.T) {
	s := partlySampled(t, corpus.Step{Speaker: "customer", Text: "ask for the parcel"}, corpus.Step{Speaker: "agent", Text: "track the parcel"})
	ask, track := Event{Steps: []Step{{Text: "ask for the parcel"}}}, Event{Steps: []Step{{Text: "track the parcel"}}}
	for name, edits := range map[string][]Edit{
		"a name that is taken": {
			{Kind: Rename, Events: []Event{ask}, Name: "parcel", Outcome: "made"},
			{Kind: Rename, Events: []Event{track}, Name: "parcel", Description: "left over", Outcome: "made"},
		},
		"no event left": {{Kind: SetAside, Events: []Event{ask, track}, Outcome: "made"}},
	} {
		edited, made, err := Apply(s, nil, edits)
		if err != nil {
			t.Errorf("%s: %v", name, err)
		} else if !made[len(made)-1].Skipped || !slices.Equal(edited.Assigned, s.Assigned) || edited.Events[1].Description != "" {
			t.Errorf("%s: the edits are %+v, and the events %+v", name, made, edited.Events)
		}
	}
}
