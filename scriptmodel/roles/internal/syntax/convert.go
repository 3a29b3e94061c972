package syntax

import (
	"cmp"
	"slices"
	"strings"
)

// convert rewrites the trees of CoNLL-2008, CoNLL-2009, Stanford and spaCy as
// Universal Dependencies. The schemes agree on every label that they share, so a tree
// need not say which one it follows.
func (t Tree) convert() {
	for id := 1; id < len(t); id++ {
		for {
			head := t[id].head
			relation := t.demotion(head, id)
			if relation == "" {
				break
			}
			t.promote(id, head, relation)
		}
	}
	marked := make([]bool, len(t))
	for id, n := range t {
		marked[n.head] = marked[n.head] || t.is(id, "case")
	}
	for id := 1; id < len(t); id++ {
		t[id].relation = t.universal(id, marked[id])
	}
}

// demotion returns the relation that head takes below id, if it is a function
// word and id its content; else "".
func (t Tree) demotion(head, id int) string {
	if head == 0 || t[head].content != 0 {
		return ""
	}
	switch t[id].relation {
	case "PMOD", "pobj":
		return "case"
	case "pcomp":
		if t[id].class == "ADP" {
			return "case"
		}
		return "mark"
	case "IM", "SUB":
		return "mark"
	case "CONJ":
		return "cc"
	case "VC":
		if t[id].tag == "VBN" && (t[head].lemma == "be" || t[head].lemma == "get") {
			return "aux:pass"
		}
		return "aux"
	case "PRD", "acomp", "attr":
		if t[head].lemma == "be" {
			return "cop"
		}
	}
	return ""
}

// promote puts id in the place of its head, with all the head's children.
func (t Tree) promote(id, head int, relation string) {
	for c := range t {
		if t[c].head == head {
			t[c].head = id
		}
	}
	t[id].head, t[id].relation, t[id].label = t[head].head, t[head].relation, t[head].label
	t[t.top(id)].top = head
	t[head].head, t[head].relation, t[head].label, t[head].content = id, relation, relation, id
}

// universal translates id's relation. hasCase says that it has a preposition.
func (t Tree) universal(id int, hasCase bool) string {
	n := t[id]
	clause := n.class == "VERB" || t[n.top].class == "VERB" || t[n.top].class == "AUX"
	switch n.relation {
	case "SBJ":
		return "nsubj"
	case "nsubjpass", "csubjpass", "auxpass":
		return strings.TrimSuffix(n.relation, "pass") + ":pass"
	case "obl:agent", "agent", "LGS":
		return "obl"
	case "OBJ", "dobj":
		return t.object(id, clause)
	case "dative", "DTV", "BNF":
		return choose(hasCase, "obl", "iobj")
	case "OPRD", "PRD", "oprd", "acomp", "attr":
		return "xcomp"
	case "prep", "ADV", "TMP", "LOC", "DIR", "MNR", "PRP", "EXT", "PUT":
		return t.modifier(id, clause, hasCase)
	case "npadvmod":
		return "obl:npmod"
	case "tmod", "nmod:tmod": // Stanford's, and that of version 1 of Universal Dependencies
		return choose(t.IsNominal(n.head), "nmod:tmod", "obl:tmod")
	case "NMOD", "APPO":
		return t.nounModifier(id)
	case "aux":
		return choose(n.tag == "TO", "mark", "aux")
	}
	return cmp.Or(renamed[n.relation], n.relation)
}

var renamed = map[string]string{
	"relcl": "acl:relcl", "neg": "advmod", "prt": "compound:prt", "PRT": "compound:prt",
	"intj": "discourse", "VOC": "vocative", "COORD": "conj", "P": "punct",
}

// object tells apart the three things that CoNLL calls OBJ.
func (t Tree) object(id int, clause bool) string {
	if t[id].relation != "OBJ" {
		return "obj"
	}
	second := slices.ContainsFunc(t[id+1:], func(n node) bool {
		return n.head == t[id].head && n.label == "OBJ" && n.class != "VERB" && n.top == 0
	})
	return choose(clause, "ccomp", choose(second && id > t[id].head, "iobj", "obj"))
}

func (t Tree) modifier(id int, clause, hasCase bool) string {
	switch {
	case t.IsNominal(t[id].head):
		return choose(clause, "acl", "nmod")
	case clause:
		return "advcl"
	case t[id].class == "ADV":
		return "advmod"
	case t[id].relation == "TMP" && !hasCase:
		return "obl:tmod"
	}
	return "obl"
}

func (t Tree) nounModifier(id int) string {
	switch n := t[id]; {
	case n.class != "VERB":
		return "nmod"
	case id < n.head:
		return "amod"
	case slices.ContainsFunc(t, func(c node) bool { return c.head == id && c.label == "SBJ" }):
		return "acl:relcl"
	}
	return "acl"
}

func choose(condition bool, yes, no string) string {
	if condition {
		return yes
	}
	return no
}

// classOf returns the universal part of speech for a Penn Treebank tag.
func classOf(tag string) string {
	if strings.HasPrefix(tag, "NNP") {
		return "PROPN"
	}
	return cmp.Or(classes[tag[:min(2, len(tag))]], "X")
}

var classes = map[string]string{
	"NN": "NOUN", "VB": "VERB", "JJ": "ADJ", "RB": "ADV", "WR": "ADV", "PR": "PRON", "WP": "PRON", "WD": "PRON", "EX": "PRON",
	"DT": "DET", "CD": "NUM", "MD": "AUX", "IN": "ADP", "RP": "ADP", "TO": "PART", "CC": "CCONJ", "UH": "INTJ",
}
