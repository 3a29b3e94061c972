package crp

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestTheGraphCarriesAnAlternationToARareVerb(t *testing.T) {
	rng, m := rand.New(rand.NewPCG(6, 6)), separatedModel()
	// The rare verb has no evidence of which of keys 0 and 1 goes with key 4.
	rare := Verb{Uses: 2, Keys: []Key{
		{Name: "0", Arguments: []Argument{{0, NoFiller}}},
		{Name: "1", Arguments: []Argument{{0, NoFiller}}},
		{Name: "4", Arguments: []Argument{{1, NoFiller}}},
	}}
	verbs := []Verb{rare}
	for range 20 {
		verbs = append(verbs, separatedVerb(rng, 30))
	}
	learner := NewLearner(verbs)
	before, err := m.Search(t.Context(), verbs, learner.Graph, 2)
	if err != nil {
		t.Fatal(err)
	}
	learner.Update(before, m.Alpha)
	var total float64
	for _, e := range learner.Graph.Edges {
		if total += e.Similarity; (e.Other[0]-e.Key[0] == 3) != (e.Similarity > 1) {
			t.Errorf("keys %s and %s have the similarity %v", e.Key, e.Other, e.Similarity)
		}
	}
	if mean := total / float64(len(learner.Graph.Edges)); !near(mean, 1) {
		t.Errorf("the mean similarity is %v", mean)
	}
	after, err := m.Search(t.Context(), verbs, learner.Graph, 2)
	if want := (Partition{0, 1, 1}); err != nil || slices.Equal(before[0], want) || !slices.Equal(after[0], want) {
		t.Errorf("the rare verb went from %v to %v (%v), want it to reach %v", before[0], after, err, want)
	}
}
