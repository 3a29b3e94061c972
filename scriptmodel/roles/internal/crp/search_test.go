package crp

import (
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"
)

// tuples returns every way to give each of n keys one of n numbers.
func tuples(n int) [][]int {
	all := [][]int{nil}
	for range n {
		var longer [][]int
		for _, tuple := range all {
			for value := range n {
				longer = append(longer, append(slices.Clone(tuple), value))
			}
		}
		all = longer
	}
	return all
}

func partitions(n int) [][]int {
	return slices.DeleteFunc(tuples(n), func(p []int) bool { return !slices.Equal(p, newPartition(p)) })
}

func blocks(labels []int) [][]int {
	p := newPartition(labels)
	blocks := make([][]int, slices.Max(p)+1)
	for k, role := range p {
		blocks[role] = append(blocks[role], k)
	}
	return blocks
}

// crpJoint weighs each block by alpha (size-1)! and its likelihood.
func crpJoint(m Model, verb Verb, labels []int) float64 {
	var sum float64
	for _, keys := range blocks(labels) {
		sum += math.Log(m.Alpha*math.Gamma(float64(len(keys)))) + sequential(m, verb, keys)
	}
	return sum
}

// components labels each key with the least key that links connect it to.
func components(links []int) []int {
	labels := make([]int, len(links))
	for k := range labels {
		labels[k] = k
	}
	for range links {
		for k, j := range links {
			least := min(labels[k], labels[j])
			labels[k], labels[j] = least, least
		}
	}
	return labels
}

func linkJoint(m Model, verb Verb, g *Graph, links []int) float64 {
	var sum float64
	for k, j := range links {
		if j == k {
			sum += math.Log(m.Alpha)
		} else {
			sum += math.Log(g.similarity(verb.Keys[k].Name, verb.Keys[j].Name))
		}
	}
	for _, keys := range blocks(components(links)) {
		sum += sequential(m, verb, keys)
	}
	return sum
}

// checkScores compares, for every key in a state, the scores of its choices
// with the ratios of the joint.
func checkScores(t *testing.T, at func() *search, joint func(k, j int) float64) {
	t.Helper()
	for k := range at().roleOf {
		s := at()
		s.detach(k)
		scores := s.scores(k)
		for j := range scores {
			if got, want := scores[j]-scores[k], joint(k, j)-joint(k, k); !near(got, want) {
				t.Fatalf("key %d gains %v by going with key %d, want %v", k, got, j, want)
			}
		}
	}
}

func TestScoresAgreeWithTheCRPOnEveryPartition(t *testing.T) {
	const keys, bell = 5, 52
	rng, all := rand.New(rand.NewPCG(2, 2)), partitions(keys)
	if len(all) != bell {
		t.Fatalf("%d partitions, want %d", len(all), bell)
	}
	for _, p := range all {
		m, verb := randomModel(rng), randomVerb(rng, keys)
		m.Power = 3 // has no effect while every similarity is 1
		checkScores(t, func() *search {
			s := newSearch(m, verb, nil)
			for _, block := range blocks(p) {
				s.form(block)
			}
			return s
		}, func(k, j int) float64 {
			moved := slices.Clone(p)
			moved[k] = keys
			moved[k] = moved[j]
			return crpJoint(m, verb, moved)
		})
	}
}

func TestScoresAgreeWithTheDistanceDependentCRPOnEveryLinking(t *testing.T) {
	const keys = 4
	rng := rand.New(rand.NewPCG(3, 3))
	for _, links := range tuples(keys) {
		m, verb := randomModel(rng), randomVerb(rng, keys)
		m.Links = true
		g := NewLearner([]Verb{verb}).Graph
		for i := range g.Edges {
			g.Edges[i].Similarity = rng.ExpFloat64()
		}
		checkScores(t, func() *search {
			s := newSearch(m, verb, g)
			copy(s.link, links)
			for _, block := range blocks(components(links)) {
				s.form(block)
			}
			return s
		}, func(k, j int) float64 {
			moved := slices.Clone(links)
			moved[k] = j
			return linkJoint(m, verb, g, moved)
		})
	}
}

// separatedVerb has three roles, each with two keys and fillers of its own.
func separatedVerb(rng *rand.Rand, uses int) Verb {
	verb := Verb{Uses: uses, Keys: make([]Key, 6)}
	for k := range verb.Keys {
		verb.Keys[k].Name = strconv.Itoa(k)
	}
	for use := range uses {
		for role := range 3 {
			if key := &verb.Keys[role+3*rng.IntN(2)]; rng.Float64() < 0.9 {
				key.Arguments = append(key.Arguments, Argument{Use: use, Filler: 2*role + rng.IntN(2)})
			}
		}
	}
	return verb
}

func separatedModel() Model {
	return Model{Alpha: 1, Beta: 1, Stop: 1, Go: 1e-10, Power: 1, Base: slices.Repeat([]float64{1.0 / 6}, 6)}
}

func TestTheSearchFindsTheBestPartitionOfWellSeparatedRoles(t *testing.T) {
	rng, m, all := rand.New(rand.NewPCG(4, 4)), separatedModel(), partitions(6)
	for range 5 {
		verb := separatedVerb(rng, 30)
		best, highest := all[0], math.Inf(-1)
		for _, p := range all {
			if joint := crpJoint(m, verb, p); joint > highest {
				best, highest = p, joint
			}
		}
		if !slices.Equal(best, []int{0, 1, 2, 0, 1, 2}) {
			t.Fatalf("the best partition %v is not the one that the verb was drawn from", best)
		}
		for _, m.Links = range []bool{false, true} {
			if got, err := m.Search(t.Context(), []Verb{verb}, nil, 1); err != nil || !slices.Equal(got[0], best) {
				t.Errorf("with Links %v the search found %v (%v), want %v", m.Links, got, err, best)
			}
		}
	}
}

func TestPinnedKeysStayAsTheyAre(t *testing.T) {
	m, verb := separatedModel(), separatedVerb(rand.New(rand.NewPCG(5, 5)), 30)
	verb.Keys[0].Pin, verb.Keys[3].Pin, verb.Keys[1].Pin, verb.Keys[4].Pin = 1, 2, 3, 3
	for _, m.Links = range []bool{false, true} {
		got, err := m.Search(t.Context(), []Verb{verb}, nil, 1)
		if want := (Partition{0, 1, 2, 3, 1, 2}); err != nil || !slices.Equal(got[0], want) {
			t.Errorf("with Links %v the search found %v (%v), want %v", m.Links, got, err, want)
		}
	}
}
