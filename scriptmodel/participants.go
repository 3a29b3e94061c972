package scriptmodel

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/go-gota/gota/dataframe"

	"github.com/scriptmodel/toolkit/internal/table"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/cast"
)

// clusterParticipants groups the head nouns, once the events are known.
func clusterParticipants(t *text, assigned []int) [][]int {
	var mentions []cast.Mention
	for at := range allSteps(t.Corpus) {
		for _, m := range t.Steps[at.index].Mentions {
			mentions = append(mentions, cast.Mention{
				ESD: at.esd, Step: at.index, Event: assigned[at.index],
				Head: m.Head, Preposition: m.Preposition, Verb: m.Verb, Subject: m.Subject,
			})
		}
	}
	types := cast.Cluster(mentions)
	byStep := make([][]int, len(t.Steps))
	for i, step := range t.Steps {
		byStep[i], types = types[:len(step.Mentions)], types[len(step.Mentions):]
	}
	return numberParticipants(byStep)
}

// participantsByHead makes each head noun a type.
func participantsByHead(t *text) [][]int {
	var heads vocabulary
	byStep := make([][]int, len(t.Steps))
	for i, step := range t.Steps {
		for _, m := range step.Mentions {
			byStep[i] = append(byStep[i], heads.id(m.Head))
		}
	}
	return numberParticipants(byStep)
}

// numberParticipants numbers the types from 1, the most mentioned first.
func numberParticipants(byStep [][]int) [][]int {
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

// participantHeads lists the head nouns of each participant type, the commonest
// first. Type p is at p-1, and its first head is its name.
func (r *Result) participantHeads() [][]eventWord {
	var bags [][]string
	for i, types := range r.script.Participants {
		for m, p := range types {
			for len(bags) < p {
				bags = append(bags, nil)
			}
			bags[p-1] = append(bags[p-1], r.text.Steps[i].Mentions[m].Head)
		}
	}
	heads := make([][]eventWord, len(bags))
	for p, bag := range bags {
		heads[p] = byFrequency(bag)
	}
	return heads
}

// Participants returns a row for each mention: esd, position, head, participant,
// participant_name, event. Head is the lemma of the head noun. Participant
// types count from 1, the most mentioned first.
func (r *Result) Participants() dataframe.DataFrame {
	rows := table.New(table.Text("esd"), table.Int("position"), table.Text("head"), table.Int("participant"), table.Text("participant_name"), table.Int("event"))
	heads := r.participantHeads()
	for at := range allSteps(r.text.Corpus) {
		for m, p := range r.script.Participants[at.index] {
			rows.Add(at.id, at.position, r.text.Steps[at.index].Mentions[m].Head, p, heads[p-1][0].Word, r.script.Assigned[at.index])
		}
	}
	return rows.Frame()
}

// ParticipantTypes returns a row for each type: participant, name, mentions,
// heads. Heads lists its nouns between commas, the commonest first.
func (r *Result) ParticipantTypes() dataframe.DataFrame {
	rows := table.New(table.Int("participant"), table.Text("name"), table.Int("mentions"), table.Text("heads"))
	for p, heads := range r.participantHeads() {
		var nouns []string
		mentions := 0
		for _, head := range heads {
			nouns = append(nouns, head.Word)
			mentions += head.Count
		}
		rows.Add(p+1, nouns[0], mentions, strings.Join(nouns, ", "))
	}
	return rows.Frame()
}

// A part is what one participant type does in one event.
type part struct{ participant, mentions, steps int }

// parts lists the participant types of each event, the most often present first.
func (r *Result) parts() [][]part {
	found := make([]map[int]part, len(r.script.Events)+1)
	for e := range found {
		found[e] = map[int]part{}
	}
	for i, types := range r.script.Participants {
		in := found[r.script.Assigned[i]]
		for m, p := range types {
			next := part{p, in[p].mentions + 1, in[p].steps}
			if !slices.Contains(types[:m], p) {
				next.steps++
			}
			in[p] = next
		}
	}
	parts := make([][]part, len(r.script.Events))
	for e := range parts {
		parts[e] = slices.SortedFunc(maps.Values(found[e+1]), func(a, b part) int {
			return cmp.Or(cmp.Compare(b.steps, a.steps), cmp.Compare(a.participant, b.participant))
		})
	}
	return parts
}

// Cast tells which participant types take part in which event: event, name,
// participant, participant_name, mentions, share. Share is the part of the
// event's steps that mention the type.
func (r *Result) Cast() dataframe.DataFrame {
	rows := table.New(table.Int("event"), table.Text("name"), table.Int("participant"), table.Text("participant_name"), table.Int("mentions"), table.Float("share"))
	heads, steps := r.participantHeads(), r.tally().steps
	for e, parts := range r.parts() {
		for _, p := range parts {
			rows.Add(e+1, r.script.name(e+1), p.participant, heads[p.participant-1][0].Word, p.mentions, float64(p.steps)/float64(steps[e]))
		}
	}
	return rows.Frame()
}
