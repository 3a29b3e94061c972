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
	mentions, total := map[int]int{}, 0
	for _, types := range byStep {
		for _, p := range types {
			mentions[p]++
			total++
		}
	}
	ranked := slices.SortedFunc(maps.Keys(mentions), func(a, b int) int {
		return cmp.Or(cmp.Compare(mentions[b], mentions[a]), cmp.Compare(a, b))
	})
	number := map[int]int{}
	for rank, p := range ranked {
		number[p] = rank + 1
	}
	numbered, all := make([][]int, len(byStep)), make([]int, 0, total)
	for i, types := range byStep {
		for j, p := range types {
			all = append(all, number[p])
			numbered[i] = slices.Clip(all[len(all)-j-1:])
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

// nounSeparator joins the nouns that one step has for a type.
const nounSeparator = "\x00"

func (s *Script) countCast() {
	var heads []wordCounter
	// nouns[e][p] counts the steps of event e by their nouns for type p.
	nouns := make([]map[int]*wordCounter, len(s.Events)+1)
	for e := range nouns {
		nouns[e] = map[int]*wordCounter{}
	}
	for i, types := range s.Mentioned {
		mentions, byType := s.Text.Steps[i].Mentions, nouns[s.Assigned[i]]
		for m, p := range types {
			heads = append(heads, make([]wordCounter, max(p-len(heads), 0))...)
			if heads[p-1].add(mentions[m].Head); slices.Contains(types[:m], p) {
				continue
			}
			inStep := mentions[m].Head
			for later := m + 1; later < len(types); later++ {
				if types[later] == p {
					inStep += nounSeparator + mentions[later].Head
				}
			}
			if byType[p] == nil {
				byType[p] = &wordCounter{}
			}
			byType[p].add(inStep)
		}
	}
	for _, all := range heads {
		s.Participants = append(s.Participants, Participant{all.ranked()})
	}
	for e := range s.Events {
		event := &s.Events[e]
		for p, steps := range nouns[e+1] {
			part := Part{Participant: p, Name: partName(steps.counts), Steps: totalCount(steps.counts)}
			for _, some := range steps.counts {
				part.Mentions += some.Count * (1 + strings.Count(some.Word, nounSeparator))
			}
			part.Share = float64(part.Steps) / float64(event.Steps)
			event.Cast = append(event.Cast, part)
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
func partName(steps []Word) string {
	var name []string
	for left := steps; 2*totalCount(left) > totalCount(steps); {
		if len(name) == maxNameNouns {
			return strings.Join(name, "/") + "/…"
		}
		var nouns wordCounter
		for _, some := range left {
			for _, noun := range slices.Compact(slices.Sorted(strings.SplitSeq(some.Word, nounSeparator))) {
				nouns.addTimes(noun, some.Count)
			}
		}
		noun := nouns.ranked()[0].Word
		name, left = append(name, noun), slices.DeleteFunc(slices.Clone(left), func(some Word) bool {
			return slices.Contains(strings.Split(some.Word, nounSeparator), noun)
		})
	}
	return strings.Join(name, "/")
}
