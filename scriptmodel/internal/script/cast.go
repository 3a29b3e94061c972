package script

import (
	"cmp"
	"maps"
	"slices"

	"github.com/scriptmodel/toolkit/scriptmodel/internal/text"
)

// A Participant is a type of mention, with its head nouns, the commonest first.
type Participant struct{ Heads []Word }

// Name is the type's commonest noun in the whole corpus.
func (p Participant) Name() string { return p.Heads[0].Word }

// Mentions counts the type's mentions.
func (p Participant) Mentions() int { return totalCount(p.Heads) }

// A Part is what one participant type does in one event.
type Part struct {
	Participant int
	// Name is what to call it in this event.
	Name string
	// Mentions counts its mentions, and Steps the event's steps that have any.
	Mentions, Steps int
	// Share is Steps over all the event's steps.
	Share float64
}

// typesByHead makes each head noun a type.
func typesByHead(t *text.Text) [][]int {
	var heads text.Vocabulary
	byStep := make([][]int, len(t.Steps))
	for i, step := range t.Steps {
		for _, m := range step.Mentions {
			byStep[i] = append(byStep[i], heads.Add(m.Head))
		}
	}
	return byStep
}

// rankTypes numbers the types from 1, the most mentioned first.
func rankTypes(byStep [][]int) [][]int {
	mentions := map[int]int{}
	for _, p := range slices.Concat(byStep...) {
		mentions[p]++
	}
	ranked := slices.SortedFunc(maps.Keys(mentions), func(a, b int) int {
		return cmp.Or(cmp.Compare(mentions[b], mentions[a]), cmp.Compare(a, b))
	})
	number := map[int]int{}
	for rank, p := range ranked {
		number[p] = rank + 1
	}
	numbered := make([][]int, len(byStep))
	for i, types := range byStep {
		for _, p := range types {
			numbered[i] = append(numbered[i], number[p])
		}
	}
	return numbered
}

func (s *Script) countCast() {
	var heads [][]string
	found := make([]map[int]Part, len(s.Events)+1)
	for e := range found {
		found[e] = map[int]Part{}
	}
	for i, types := range s.Mentioned {
		in := found[s.Assigned[i]]
		for m, p := range types {
			for len(heads) < p {
				heads = append(heads, nil)
			}
			heads[p-1] = append(heads[p-1], s.Text.Steps[i].Mentions[m].Head)
			next := Part{Participant: p, Mentions: in[p].Mentions + 1, Steps: in[p].Steps}
			if !slices.Contains(types[:m], p) {
				next.Steps++
			}
			in[p] = next
		}
	}
	for _, nouns := range heads {
		s.Participants = append(s.Participants, Participant{byFrequency(nouns)})
	}
	for e := range s.Events {
		cast := slices.SortedFunc(maps.Values(found[e+1]), func(a, b Part) int {
			return cmp.Or(cmp.Compare(b.Steps, a.Steps), cmp.Compare(a.Participant, b.Participant))
		})
		for i, p := range cast {
			cast[i].Name, cast[i].Share = s.Participants[p.Participant-1].Name(), float64(p.Steps)/float64(s.Events[e].Steps)
		}
		s.Events[e].Cast = cast
	}
}
