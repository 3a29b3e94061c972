package cast

import (
	"cmp"
	"maps"
	"slices"

	"github.com/scriptmodel/toolkit/scriptmodel/internal/wordnet"
)

// commonSenses bounds the senses that are compared. By its rarer ones, such as
// a playing card, a noun is like almost anything.
const commonSenses = 3

// nouns holds what is known of the distinct heads, numbered from the commonest.
type nouns struct {
	heads      []string
	ids        map[string]int
	core       int // the nouns below this number are the core
	uses       []float64
	meanings   []wordnet.Meaning
	categories []wordnet.Category

	eventRoles, verbRoles *space
	esds, steps, lists    *space
}

// A slot is a place for a noun phrase in an event or a step, or after a verb.
type slot struct {
	within     int
	verb, role string
}

func newNouns(mentions []Mention, core int) *nouns {
	uses := map[string]int{}
	for _, m := range mentions {
		uses[m.Head]++
	}
	heads := slices.SortedFunc(maps.Keys(uses), func(a, b string) int { return cmp.Or(uses[b]-uses[a], cmp.Compare(a, b)) })
	n := &nouns{heads: heads, ids: map[string]int{}, core: min(core, len(heads))}
	for id, head := range heads {
		n.ids[head] = id
		n.uses = append(n.uses, float64(uses[head]))
		n.meanings = append(n.meanings, wordnet.CommonMeaning(head, wordnet.Noun, commonSenses))
		n.categories = append(n.categories, wordnet.CategoryOf(head))
	}
	n.eventRoles = newSpace(n, mentions, func(m Mention) slot { return slot{m.Event, "", m.role()} }, rootShare)
	n.verbRoles = newSpace(n, mentions, func(m Mention) slot { return slot{0, m.Verb, m.role()} }, rootShare)
	n.esds = newSpace(n, mentions, func(m Mention) int { return m.ESD }, presence)
	n.steps = newSpace(n, mentions, func(m Mention) int { return m.Step }, presence)
	n.lists = newSpace(n, mentions, func(m Mention) slot { return slot{m.Step, m.Verb, m.role()} }, presence)
	return n
}

// role names the phrase's relation to its verb; an object's is empty.
func (m Mention) role() string {
	switch {
	case m.Subject:
		return "subject"
	case m.Preposition == "into" || m.Preposition == "inside":
		return "in"
	case m.Preposition == "onto":
		return "on"
	}
	return m.Preposition
}
