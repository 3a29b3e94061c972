package cluster

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/scriptmodel/toolkit/scriptmodel/corpus"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/gibbs"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/text"
)

// stepsOf reads write-ups with commas between their steps. A seed, from 0, follows "=".
func stepsOf(t *testing.T, writeUps ...string) *Steps {
	t.Helper()
	c, data := &corpus.Corpus{}, &gibbs.Data{Starts: []int{0}}
	for d, writeUp := range writeUps {
		esd := corpus.ESD{ID: fmt.Sprint(d)}
		for step := range strings.SplitSeq(writeUp, ",") {
			words, name, named := strings.Cut(step, "=")
			seed := gibbs.NoSeed
			if named {
				seed = int(name[0] - '0')
			}
			esd.Steps = append(esd.Steps, corpus.Step{Text: words, Seed: name})
			data.Steps, data.NumSeeds = append(data.Steps, gibbs.Step{Seed: seed}), max(data.NumSeeds, seed+1)
		}
		c.ESDs, data.Starts = append(c.ESDs, esd), append(data.Starts, len(data.Steps))
	}
	read, err := text.Read(c, text.ContentWords)
	if err != nil {
		t.Fatal(err)
	}
	return NewSteps(read, data)
}

func TestFragmentsThatNoDrawJoinsAreMerged(t *testing.T) {
	s := stepsOf(t, slices.Repeat([]string{"boil water,pour the tea,drink", "boil water,pour tea out,drink"}, 6)...)
	events, _ := s.Events(Fit{Draws: [][]uint8{slices.Repeat([]uint8{0, 1, 3, 0, 2, 3}, 6)}})
	if !samePartition(events, slices.Repeat([]int{0, 1, 2}, 12)) {
		t.Errorf("the events are %v", events)
	}
}

func TestAlternativesStayApart(t *testing.T) {
	s := stepsOf(t, slices.Repeat([]string{"read claim,pay out,file it", "read claim,refuse,file it"}, 6)...)
	draw := slices.Repeat([]uint8{0, 1, 3, 0, 2, 3}, 6)
	if events, _ := s.Events(Fit{Draws: [][]uint8{draw}}); !samePartition(events, draw) {
		t.Errorf("the events are %v", events)
	}
}

func TestRefusalsAndStraysAreNoEvent(t *testing.T) {
	s := stepsOf(t, append(slices.Repeat([]string{"boil water,pour tea,drink"}, 10), "weiß nicht", "weiß nicht", "boil water,N/A,sneeze,drink")...)
	events, confidence := s.Events(Fit{Draws: [][]uint8{append(slices.Repeat([]uint8{0, 1, 2}, 10), 3, 3, 0, 1, 4, 2)}})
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
		s := stepsOf(t, writeUps...)
		draws, _ := noisyDraws(rng, 1+rng.IntN(4), len(s.data.Steps), 1+rng.IntN(9), 0.5)
		most := max(s.data.NumSeeds, 1) + rng.IntN(3)
		events, confidence := s.Events(Fit{Draws: draws, Most: most})
		if k := slices.Max(events); k < 1 || k > most {
			t.Fatalf("%q has %d events, of at most %d", writeUps, k, most)
		}
		for i, e := range events {
			if seed := s.data.Steps[i].Seed; seed != gibbs.NoSeed && e != seed+1 || !(0 <= confidence[i] && confidence[i] <= 1) {
				t.Fatalf("%q: step %d, of seed %d, has event %d at %v", writeUps, i, seed, e, confidence[i])
			}
		}
	}
}
