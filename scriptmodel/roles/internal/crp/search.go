package crp

import (
	"context"
	"math"
	"slices"
)

// passes is how often the search visits each key. The second pass lets the
// frequent keys answer the moves of the rare ones.
const passes = 2

// A search climbs greedily from every key alone: each key in turn takes the
// choice that scores highest, given all the others.
type search struct {
	scorer
	graph  *Graph
	roleOf []*role
	link   []int // each key's link, if Links is set
}

func newSearch(m Model, verb Verb, g *Graph) *search {
	s := &search{scorer: scorer{m, verb}, graph: g, roleOf: make([]*role, len(verb.Keys)), link: make([]int, len(verb.Keys))}
	pinned := map[int][]int{}
	for k, key := range verb.Keys {
		pinned[key.Pin] = append(pinned[key.Pin], k)
	}
	for k, key := range verb.Keys {
		keys := []int{k}
		if key.Pin != 0 {
			keys = pinned[key.Pin]
		}
		if s.link[k] = keys[0]; k == keys[0] {
			s.form(keys)
		}
	}
	return s
}

func (s *search) run(ctx context.Context) (Partition, error) {
	for range passes {
		for k, key := range s.verb.Keys {
			if err := ctx.Err(); err != nil {
				return nil, err
			}
			if key.Pin == 0 {
				s.move(k)
			}
		}
	}
	return newPartition(s.roleOf), nil
}

func (s *search) move(k int) {
	s.detach(k)
	scores, best := s.scores(k), k
	for j, score := range scores {
		if score > scores[best] {
			best = j
		}
	}
	s.link[k] = best
	if s.roleOf[best] != s.roleOf[k] {
		s.form(slices.Concat(s.roleOf[k].keys, s.roleOf[best].keys))
	}
}

// form makes keys one role.
func (s *search) form(keys []int) {
	slices.Sort(keys)
	r := s.newRole(keys...)
	for _, k := range keys {
		s.roleOf[k] = r
	}
}

// detach undoes k's choice. With Links, the keys whose links lead to k leave
// its role with it.
func (s *search) detach(k int) {
	s.link[k] = k
	keys := s.roleOf[k].keys
	var leaving, staying []int
	for _, j := range keys {
		if j == k || s.Links && s.leadsTo(j, k, len(keys)) {
			leaving = append(leaving, j)
		} else {
			staying = append(staying, j)
		}
	}
	if len(staying) > 0 {
		s.form(leaving)
		s.form(staying)
	}
}

func (s *search) leadsTo(from, to, maxSteps int) bool {
	for range maxSteps {
		if from == to || from == s.link[from] {
			break
		}
		from = s.link[from]
	}
	return from == to
}

// scores returns, for a detached key k and each key j, the log posterior of k's
// going with j, up to a constant. Going with itself means starting a role.
//
// With Links that is log d(k,j) plus the gain from joining their roles. Without,
// d(k,j) gives way to the sum of d^Power over j's role, which for d = 1 is the
// CRP's weight; for other d it is a heuristic, not the dd-CRP's posterior.
func (s *search) scores(k int) []float64 {
	scores := make([]float64, len(s.roleOf))
	for first, r := range s.roleOf {
		if first != r.keys[0] {
			continue
		}
		var gain, weight float64
		if r != s.roleOf[k] {
			gain = s.gain(s.roleOf[k], r)
		}
		for _, j := range r.keys {
			scores[j] = s.graph.similarity(s.verb.Keys[k].Name, s.verb.Keys[j].Name)
			weight += math.Pow(scores[j], s.Power)
		}
		for _, j := range r.keys {
			if s.Links {
				weight = scores[j]
			}
			scores[j] = math.Log(weight) + gain
		}
	}
	scores[k] = math.Log(s.Alpha)
	return scores
}
