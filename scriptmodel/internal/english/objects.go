package english

import (
	"slices"
	"strings"

	"github.com/scriptmodel/toolkit/scriptmodel/internal/wordnet"
)

// An object is the head noun of a direct object. Its zero value is none.
type object struct {
	lemma, text string
	plural      bool // of the whole phrase, so not for "a box of nails"
}

// topics are the direct objects that a pronoun would stand for.
type topics struct{ it, them object }

// sharedReach is how many verbs may follow one that shares their object.
const sharedReach = 3

// supplyObjects gives a verb of a sentence's clauses the object that it shares
// with the next ("peel and chop the onions"), or that its pronoun stands for.
func (t *topics) supplyObjects(clauses []Clause, spans []span) {
	for i := range clauses {
		c, at := &clauses[i], spans[i]
		v := at.main()
		if v < 0 || at.s[v].kind != verb {
			continue
		}
		own := at.directObject(c)
		switch next := at.s.at(v + 1); {
		case next.text == "it":
			own = c.supply(t.it, next.text)
		case next.text == "them" && !takesTwoObjects.has(c.Verb):
			own = c.supply(t.them, next.text)
		case v+1 == at.to || v+2 == at.to && next.text == ",":
			for j := i + 1; j < len(clauses) && j <= i+sharedReach && clauses[j].Opener == c.Opener && spans[j].main() >= 0 && spans[j].main() <= spans[j].from+1; j++ {
				if shared := spans[j].directObject(&clauses[j]); shared.lemma != "" {
					own = c.supply(shared, "")
					break
				}
			}
		}
		if own.lemma != "" && wordnet.CategoryOf(own.lemma) != wordnet.Person {
			t.them = own // "them" may be "flour and sugar", so any number will do
			if !own.plural {
				t.it = own
			}
		}
	}
}

// directObject returns that of the span's clause, c.
func (at span) directObject(c *Clause) object {
	i := slices.IndexFunc(c.Mentions, func(m Mention) bool { return !m.Subject && m.Preposition == "" && m.Verb == c.Verb })
	if i < 0 {
		return object{}
	}
	o := at.noun(c.Mentions[i].Head)
	if i+1 < len(c.Mentions) && c.Mentions[i+1].Preposition == "of" {
		contents := at.noun(c.Mentions[i+1].Head) // "a box of pasta"
		o.lemma, o.text = contents.lemma, contents.text
	}
	return o
}

func (at span) noun(lemma string) object {
	for _, t := range at.s[at.from:at.to] {
		if t.lemma == lemma && t.class == Head {
			return object{lemma, t.text, t.text != lemma}
		}
	}
	return object{lemma: lemma, text: lemma}
}

// supply adds an object right after the verb, in place of its pronoun if it has
// one, and returns it.
func (c *Clause) supply(o object, pronoun string) object {
	if o.lemma == "" {
		return o
	}
	c.Mentions = slices.Insert(c.Mentions, 0, Mention{Head: o.lemma, Verb: c.Verb})
	c.Words = slices.Insert(c.Words, 1, Word{Lemma: o.lemma, Class: Head})
	if rest, ok := strings.CutPrefix(c.Gist+" ", strings.TrimSpace(c.Verb+" "+pronoun)+" "); ok {
		c.Gist = strings.TrimSpace(c.Verb + " the " + o.text + " " + rest)
	}
	return o
}
