package script_test

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/scriptmodel/toolkit/scriptmodel/corpus"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/script"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/text"
)

// namesOf names events that are given as lists of steps. Each step is a write-up, and is otherwise as like is.
func namesOf(like corpus.Step, events ...[]string) (names []string) {
	c := &corpus.Corpus{Steps: corpus.StepsText}
	var labels []int
	for e, steps := range events {
		for _, like.Text = range steps {
			esd := corpus.ESD{ID: strconv.Itoa(len(labels)), Steps: []corpus.Step{like}}
			if labels = append(labels, e+1); like.Speaker != "" {
				esd.Steps, labels = append(esd.Steps, corpus.Step{Text: "?", Speaker: "listener"}), append(labels, script.None)
			}
			c.ESDs = append(c.ESDs, esd)
		}
	}
	for _, event := range script.Estimate(must(text.Read(c, text.ContentWords)), script.Labels{Events: labels, Priors: script.Priors{Word: 0.1}}).Events {
		names = append(names, event.Name)
	}
	return names
}

func filled(pattern string, values string) (steps []string) {
	for value := range strings.SplitSeq(values, "|") {
		steps = append(steps, fmt.Sprintf(pattern, value))
	}
	return steps
}

func TestNamesMaskValues(t *testing.T) {
	for want, steps := range map[string][]string{
		"my user id is [code]":                    filled("My user ID is %s.", "ann_lee_5901|bo_wu_12|cy_roy_77"),
		"quote the reference [code]":              filled("quote the reference %s", "XQZRTW|PLMKQZ|WWXKCD"),
		"heat it to [number] degrees":             filled("Heat it to %s degrees", "180|200|3.5"),
		"my number is [number]":                   filled("my number is %s", "0 1 double 4|five five two|555-0100"),
		"write to [address]":                      filled("write to %s", "ann@example.org|www.example.org/a|@bo"),
		"drive to [address]":                      filled("drive to %s", "12 baker street|7 Old Mill Road|301 elm avenue"),
		"my name is [name]":                       filled("my name is %s", "mark|mark|mark|bill"),
		"hello, this is [name]":                   filled("Hello, this is %s.", "Anna|Anna|Anna Smith"),
		"ask [name] for a signature":              filled("Ask %s for a signature", "Bill|Bill|Bill|Priya|Mark Stone"),
		"[name] signs the form":                   filled("%s signs the form", "Priya|Oluwaseun|Jakub"),
		"book a room for [date]":                  filled("book a room for %s", "May 3rd|June 12|4 July"),
		"等待[number]分钟":                            filled("等待%s分钟", "5|10|15"),
		"dial 911":                                filled("dial %s", "911|911|911|911|911"),
		"open the file in excel":                  filled("open the file in %s", "Excel|Excel|Excel|Excel|Excel"),
		"send invoice":                            {"Send Invoice"},
		"heißes wasser über den teebeutel gießen": {"Heißes Wasser über den Teebeutel gießen"},
		"pass it to [name]":                       filled("pass it to %s", "priya|jakub|oluwaseun|andy|cheryl"),
	} {
		for _, speaker := range []string{"", "user"} {
			if got := namesOf(corpus.Step{Speaker: speaker}, steps)[0]; got != want && (speaker == "" || !strings.Contains(got, want[max(strings.Index(want, "["), 0):])) {
				t.Errorf("%q of the speaker %q are named %q, want %q", steps, speaker, got, want)
			}
		}
	}
}

func TestATurnIsNamedByWhatItsEventHasInCommon(t *testing.T) {
	got := namesOf(corpus.Step{Speaker: "user"},
		filled("%s. Could you confirm your date of birth?", "The trip is refundable|Lovely weather|I found two bookings|That costs more|Sorry for the wait"),
		slices.Repeat(filled("I need to %s my flight", "cancel|change|rebook"), 4),
		filled("%s, the card was not accepted", "Sadly|Sorry|Wait|Strange|Look|Curious"))
	if want := []string{"could you confirm your date of birth?", "i need to cancel/change/rebook my flight", "the card was not accepted"}; !slices.Equal(got, want) {
		t.Errorf("the names are %q", got)
	}
}

func TestAnActivityKeepsItsText(t *testing.T) {
	texts := []string{"Approve level 2", "get_user_details", "A", "a", strings.Repeat("Long ", 20) + "one."}
	if got := namesOf(corpus.Step{Activity: true}, slices.Collect(slices.Chunk(texts, 1))...); !slices.Equal(got, texts) {
		t.Errorf("the names are %q", got)
	}
}

func TestNoTwoEventsShareAName(t *testing.T) {
	step := rapid.SampledFrom([]string{"pay 5", "Pay 12.", "pay [number]", "pay [number] (2)", "?", "not", "um", "Ann", "好"})
	rapid.Check(t, func(t *rapid.T) {
		like := corpus.Step{Speaker: rapid.SampledFrom([]string{"", "user"}).Draw(t, "speaker"), Activity: rapid.Bool().Draw(t, "activity")}
		names := namesOf(like, rapid.SliceOfN(rapid.SliceOfN(step, 1, 4), 1, 8).Draw(t, "events")...)
		if slices.Contains(names, "") || len(slices.Compact(slices.Sorted(slices.Values(names)))) < len(names) {
			t.Fatalf("the names are %q", names)
		}
	})
}
