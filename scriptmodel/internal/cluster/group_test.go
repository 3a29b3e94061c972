package cluster

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/scriptmodel/toolkit/scriptmodel/corpus"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/text"
)

// featuresOf reads write-ups with commas between their steps. A speaker stands before
// ":", an example's name follows "=", and "!" starts an activity.
func featuresOf(t *testing.T, writeUps ...string) *text.Features {
	t.Helper()
	c := &corpus.Corpus{Steps: corpus.StepsText}
	for d, writeUp := range writeUps {
		esd := corpus.ESD{ID: fmt.Sprint(d)}
		for typed := range strings.SplitSeq(writeUp, ",") {
			step := corpus.Step{Activity: typed[0] == '!'}
			step.Text, step.Seed, _ = strings.Cut(typed, "=")
			if speaker, said, ok := strings.Cut(step.Text, ":"); ok {
				step.Speaker, step.Text = speaker, said
			}
			esd.Steps = append(esd.Steps, step)
		}
		c.ESDs = append(c.ESDs, esd)
	}
	read, err := text.Read(c, text.ContentWords)
	if err != nil {
		t.Fatal(err)
	}
	return read.Features()
}

func eventsOf(f *text.Features, most int, draws ...[]uint8) (events []int, confidence []float64) {
	draws = Join(f, draws)
	events = Group(f, draws, most)
	return events, Settle(f, draws, events)
}

func TestSpeakersAndActivitiesAreApartWhateverTheDraws(t *testing.T) {
	f := featuresOf(t, append(slices.Repeat([]string{"guest:hello,host:hello,!look up,!look up failed"}, 12), "guest:hello,host:hello,!look,!look up")...)
	want := append(slices.Repeat([]int{0, 1, 2, 3}, 12), 0, 1, 4, 2)
	draw := make([]uint8, len(want))
	draw[2] = 1
	if events, _ := eventsOf(f, 0, draw); !samePartition(events, want) || slices.Contains(events, none) {
		t.Errorf("the events are %v", events)
	}
}

func TestFragmentsThatNoDrawJoinsAreMerged(t *testing.T) {
	f := featuresOf(t, slices.Repeat([]string{"boil water,pour the tea,drink", "boil water,pour tea out,drink"}, 6)...)
	events, _ := eventsOf(f, 0, slices.Repeat([]uint8{0, 1, 3, 0, 2, 3}, 6))
	if !samePartition(events, slices.Repeat([]int{0, 1, 2}, 12)) {
		t.Errorf("the events are %v", events)
	}
}

func TestAlternativesStayApart(t *testing.T) {
	f := featuresOf(t, slices.Repeat([]string{"read claim,pay out,file it", "read claim,refuse,file it"}, 6)...)
	draw := slices.Repeat([]uint8{0, 1, 3, 0, 2, 3}, 6)
	if events, _ := eventsOf(f, 0, draw); !samePartition(events, draw) {
		t.Errorf("the events are %v", events)
	}
}

func TestRefusalsAndStraysAreNoEvent(t *testing.T) {
	f := featuresOf(t, append(slices.Repeat([]string{"boil water,pour tea,drink"}, 10), "weiß nicht", "weiß nicht", "boil water,N/A,sneeze,drink")...)
	events, confidence := eventsOf(f, 0, append(slices.Repeat([]uint8{0, 1, 2}, 10), 3, 3, 0, 1, 4, 2))
	for _, i := range []int{30, 31, 33} {
		if events[i] != none || (confidence[i] == 1) != (i == 33) {
			t.Errorf("step %d has event %d, at %v", i, events[i], confidence[i])
		}
	}
	if slices.Max(events) != 3 {
		t.Errorf("the events are %v", events)
	}
}

func TestAnyDrawsKeepNamesApartAndTheLimit(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	words := strings.Fields("red green blue cold warm n/a")
	for range 200 {
		names, named := rng.IntN(4), 0
		writeUps := make([]string, 1+rng.IntN(12))
		for d := range writeUps {
			steps := make([]string, 1+rng.IntN(6))
			for j := range steps {
				if steps[j] = words[rng.IntN(len(words))]; names > 0 && rng.IntN(4) == 0 {
					steps[j], named = fmt.Sprint(steps[j], "=", named%names), named+1
				}
			}
			writeUps[d] = strings.Join(steps, ",")
		}
		f := featuresOf(t, writeUps...)
		draws, _ := noisyDraws(rng, 1+rng.IntN(4), len(f.Steps), 1+rng.IntN(9), 0.5)
		most := max(len(f.Examples.Values), 1) + rng.IntN(3)
		events, confidence := eventsOf(f, most, draws...)
		if k := slices.Max(events); k < 1 || k > most {
			t.Fatalf("%q has %d events, of at most %d", writeUps, k, most)
		}
		for i, e := range events {
			if seed := f.Steps[i].Example; seed != text.Unknown && e != seed+1 || !(0 <= confidence[i] && confidence[i] <= 1) {
				t.Fatalf("%q: step %d, of seed %d, has event %d at %v", writeUps, i, seed, e, confidence[i])
			}
		}
	}
}

func TestOppositesArePartedThoughEveryDrawJoinsThem(t *testing.T) {
	f := featuresOf(t, slices.Repeat([]string{"type the PIN,the PIN is accepted,take the card", "type the PIN,the PIN is not accepted,take the card"}, 6)...)
	if events, _ := eventsOf(f, 0, slices.Repeat([]uint8{0, 1, 2}, 12)); !samePartition(events, slices.Repeat([]int{0, 1, 3, 0, 2, 3}, 6)) {
		t.Errorf("the events are %v", events)
	}
}
