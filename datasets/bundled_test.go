package datasets_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/scriptmodel/toolkit/datasets"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus"
)

func TestBundledExamplesAreLabelledAndMarked(t *testing.T) {
	for _, example := range datasets.Examples() {
		if example == datasets.CarWash || example == datasets.Support {
			continue
		}
		c, err := example.Load()
		if err != nil {
			t.Fatal(err)
		}
		if len(c.ESDs) < 20 || c.Name == "" || len(c.Notes) > 0 || !strings.Contains(c.Origin, "model-written and model-labelled") {
			t.Errorf("%s: %q from %q has %d ESDs and the notes %q", example, c.Name, c.Origin, len(c.ESDs), c.Notes)
		}
		labelled, mentions, seen := 0, 0, map[string]bool{}
		for _, esd := range c.ESDs {
			whole := ""
			for _, step := range esd.Steps {
				whole += step.Text + "\n"
				mentions += len(step.GoldMentions)
				if step.Gold != "" {
					labelled++
				}
				if step.Seed != "" {
					t.Errorf("%s: %q would steer a fit", example, step.Text)
				}
			}
			if seen[whole] {
				t.Errorf("%s: ESD %s repeats another", example, esd.ID)
			}
			seen[whole] = true
		}
		if n := c.NumSteps(); labelled < n*4/5 || mentions < n/2 {
			t.Errorf("%s: %d steps have %d gold events and %d mentions", example, n, labelled, mentions)
		}
	}
}

func TestTheStoriesAreParagraphs(t *testing.T) {
	c, err := datasets.CarWash.Load()
	if err != nil {
		t.Fatal(err)
	}
	if len(c.ESDs) != 20 || !c.ESDs[0].Paragraph || !strings.Contains(c.Origin, "model-written") {
		t.Errorf("%q has %d ESDs, the first being %+v", c.Origin, len(c.ESDs), c.ESDs[0])
	}
}

func TestTheConversationsHaveSpeakersToolsAndRatings(t *testing.T) {
	c, err := datasets.Support.Load()
	if err != nil {
		t.Fatal(err)
	}
	steps := c.ESDs[0].Steps
	calls := slices.ContainsFunc(steps, func(step corpus.Step) bool { return step.Activity })
	if _, err := c.Groups("rating"); err != nil || len(c.ESDs) != 60 || steps[0].Speaker != "user" || !calls || !strings.Contains(c.Origin, "model-written") {
		t.Errorf("%q has %d ESDs, the first being %+v: %v", c.Origin, len(c.ESDs), steps, err)
	}
}

func TestAnUnknownExampleListsTheOthers(t *testing.T) {
	if _, err := datasets.Example("tea").Load(); err == nil || !strings.Contains(err.Error(), "coffee") {
		t.Errorf("the error is %v", err)
	}
}
