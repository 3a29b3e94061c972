// Package syntax finds a verb's arguments in a dependency tree and gives each
// its keys. It works on content-head trees, as Universal Dependencies has
// them, and first converts those whose heads are function words.
//
// Nothing here sees a gold role.
package syntax

import (
	"cmp"
	"slices"
	"strings"

	"github.com/scriptmodel/toolkit/scriptmodel/roles/treebank"
)

// A Tree is a sentence, indexed by token id. Index 0 is an empty root.
type Tree []node

type node struct {
	lemma, class, tag string
	head              int
	children          []int
	// relation is in the terms of Universal Dependencies, and label is what
	// the input calls it.
	relation, label string
	// content is the word that took this function word's place, or 0; top is
	// the function word whose place this word took, or 0.
	content, top int
}

// NewTree converts valid tokens.
func NewTree(tokens []treebank.Token) Tree {
	t := make(Tree, len(tokens)+1)
	for i, token := range tokens {
		t[i+1] = node{
			lemma:    strings.ToLower(cmp.Or(token.Lemma, token.Form)),
			class:    cmp.Or(token.Class, classOf(token.Tag)),
			tag:      token.Tag,
			head:     token.Head,
			relation: token.Relation,
			label:    token.Relation,
		}
	}
	t.convert()
	for id := 1; id < len(t); id++ {
		parent := &t[t[id].head]
		parent.children = append(parent.children, id)
	}
	return t
}

// Lemma returns a token's lemma in lower case.
func (t Tree) Lemma(id int) string { return t[id].lemma }

// Verbs returns the ids of the main verbs.
func (t Tree) Verbs() []int {
	var verbs []int
	for id, n := range t {
		if n.class == "VERB" && !t.is(id, "aux", "cop", "case", "mark") {
			verbs = append(verbs, id)
		}
	}
	return verbs
}

// Content returns the content word of the verb's argument that the input heads
// with id: for a preposition, the noun below it.
func (t Tree) Content(verb, id int) int {
	word := id
	for t[word].content != 0 {
		word = t[word].content
	}
	// An auxiliary above the verb stands for itself, not for the clause.
	for v := verb; v != 0; v = t[v].head {
		if v == word {
			return id
		}
		if !t.is(v, "conj") {
			break
		}
	}
	return word
}

// Top undoes Content: it returns the token that the input has as the head of
// the verb's argument whose content is word.
func (t Tree) Top(verb, word int) int {
	if top := t.top(word); t.Content(verb, top) == word {
		return top
	}
	return word
}

func (t Tree) top(id int) int {
	for t[id].top != 0 {
		id = t[id].top
	}
	return id
}

// is reports whether id has one of the relations, or a subtype of one.
func (t Tree) is(id int, relations ...string) bool {
	own := t[id].relation
	for _, r := range relations {
		if strings.HasPrefix(own, r) && (len(own) == len(r) || own[len(r)] == ':') {
			return true
		}
	}
	return false
}

// child returns the last child with one of the relations, or 0.
func (t Tree) child(id int, relations ...string) int {
	return t.lastChild(id, func(c int) bool { return t.is(c, relations...) })
}

func (t Tree) lastChild(id int, match func(int) bool) int {
	for _, c := range slices.Backward(t[id].children) {
		if match(c) {
			return c
		}
	}
	return 0
}

// isWh reports whether id is a word such as "who", or "that" in its place.
func (t Tree) isWh(id int) bool {
	if t[id].tag == "" {
		return slices.Contains([]string{"who", "whom", "which", "that", "what", "where", "when"}, t[id].lemma)
	}
	return t[id].tag[0] == 'W'
}

func (t Tree) isModal(id int) bool {
	if t[id].tag == "" {
		return t.is(id, "aux") && !slices.Contains([]string{"be", "have", "do", "get"}, t[id].lemma)
	}
	return t[id].tag == "MD"
}

func (t Tree) isNegation(id int) bool {
	return slices.Contains([]string{"not", "n't", "never"}, t[id].lemma)
}

// subject returns the verb's own subject, unless that is a wh-word; else 0.
func (t Tree) subject(verb int) int {
	return t.lastChild(verb, func(c int) bool { return t.is(c, "nsubj", "csubj") && !t.isWh(c) })
}

func (t Tree) isPassive(verb int) bool {
	for {
		switch {
		case t.child(verb, "aux:pass", "nsubj:pass", "csubj:pass") != 0:
			return true
		case t[verb].tag != "VBN", t.hasAuxiliary(verb, "have"):
			return false
		case !t.is(verb, "conj") || t[t[verb].head].tag != "VBN":
			return true
		}
		verb = t[verb].head
	}
}

func (t Tree) hasAuxiliary(verb int, lemma string) bool {
	return t.lastChild(verb, func(c int) bool { return t.is(c, "aux") && t[c].lemma == lemma }) != 0
}

// marker returns the preposition or conjunction that introduces id, or "".
func (t Tree) marker(id int) string {
	preposition := t.lastChild(id, func(c int) bool { return t.is(c, "case") && t[c].lemma != "'s" && t[c].tag != "POS" })
	return t[cmp.Or(preposition, t.child(id, "mark"))].lemma
}
