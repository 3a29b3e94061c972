package script

import (
	"cmp"
	"maps"
	"slices"
	"strings"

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
	// Name is the noun that this event uses for it, or several between slashes.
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

// An event's main cast is so many participants, of those that so large a share of its steps mention.
const mainParts, mainShare = 3, 0.2

// MainCast returns the few participants that a summary of the event names. It leaves
// out values: codes, and the nouns of a conversation, which are often people's names.
func (e Event) MainCast() []Part {
	return slices.DeleteFunc(slices.Clone(e.Cast[:min(len(e.Cast), mainParts)]), func(p Part) bool {
		return p.Share < mainShare || e.Speaker != "" || strings.ContainsAny(p.Name, "0123456789@_")
	})
}

// CastNames returns the names of the [Event.MainCast].
func (e Event) CastNames() (names []string) {
	for _, part := range e.MainCast() {
		names = append(names, part.Name)
	}
	return names
}

// PartName is what to call a step's mention: its type's name within the step's
// event or, without an event, its own noun.
func (s *Script) PartName(step, mention int) string {
	if s.Assigned[step] == None {
		return s.Text.Steps[step].Mentions[mention].Head
	}
	cast := s.Events[s.Assigned[step]-1].Cast
	return cast[slices.IndexFunc(cast, func(p Part) bool { return p.Participant == s.Mentioned[step][mention] })].Name
}

func (s *Script) countCast() {
	var heads [][]string
	// nouns[e][p] lists the nouns for type p in each step of event e that has any.
	nouns := make([]map[int][][]string, len(s.Events)+1)
	for e := range nouns {
		nouns[e] = map[int][][]string{}
	}
	for i, types := range s.Mentioned {
		inStep := map[int][]string{}
		for m, p := range types {
			for len(heads) < p {
				heads = append(heads, nil)
			}
			head := s.Text.Steps[i].Mentions[m].Head
			heads[p-1], inStep[p] = append(heads[p-1], head), append(inStep[p], head)
		}
		for p, some := range inStep {
			nouns[s.Assigned[i]][p] = append(nouns[s.Assigned[i]][p], some)
		}
	}
	for _, all := range heads {
		s.Participants = append(s.Participants, Participant{byFrequency(all)})
	}
	for e := range s.Events {
		event := &s.Events[e]
		for p, steps := range nouns[e+1] {
			event.Cast = append(event.Cast, Part{p, partName(steps), len(slices.Concat(steps...)), len(steps), float64(len(steps)) / float64(event.Steps)})
		}
		slices.SortFunc(event.Cast, func(a, b Part) int {
			return cmp.Or(cmp.Compare(b.Steps, a.Steps), cmp.Compare(a.Participant, b.Participant))
		})
	}
}

// maxNameNouns keeps a part's name short enough for a card.
const maxNameNouns = 3

// partName joins the nouns that most steps use, until they cover half of the
// steps. So the share that stands beside a name is mostly that name's.
func partName(steps [][]string) string {
	var name []string
	for left := steps; 2*len(left) > len(steps); {
		if len(name) == maxNameNouns {
			return strings.Join(name, "/") + "/…"
		}
		var nouns []string
		for _, step := range left {
			nouns = append(nouns, slices.Compact(slices.Sorted(slices.Values(step)))...)
		}
		noun := byFrequency(nouns)[0].Word
		name, left = append(name, noun), slices.DeleteFunc(slices.Clone(left), func(step []string) bool { return slices.Contains(step, noun) })
	}
	return strings.Join(name, "/")
}
