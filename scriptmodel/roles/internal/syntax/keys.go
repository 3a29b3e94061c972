package syntax

import (
	"slices"
	"strings"
)

// Relation returns the label that the input gives the argument.
func (t Tree) Relation(arg int) string {
	return choose(t[arg].label == "obl:agent", "obl", t[arg].label)
}

// Class returns the argument's universal part of speech.
func (t Tree) Class(arg int) string { return t[arg].class }

// IsNominal reports whether the token is a noun or can stand for one.
func (t Tree) IsNominal(id int) bool {
	return slices.Contains([]string{"NOUN", "PROPN", "PRON", "NUM", "DET"}, t[id].class)
}

// PlainKey joins the verb's voice, the argument's side of it, its relation and
// its marker, as Lang and Lapata (2011) do: PASS:R:obl_by.
func (t Tree) PlainKey(verb, arg int) string {
	return t.position(verb, arg) + withMarker(t.Relation(arg), t.marker(arg))
}

// RefinedKey is PlainKey with one key for negation, one for auxiliaries, and
// keys of their own for arguments that are not the verb's children.
func (t Tree) RefinedKey(verb, arg int) string {
	function := t.refined(verb, arg)
	if function == "neg" || function == "aux" {
		return function
	}
	return t.position(verb, arg) + function
}

// RuleKey is the role that the rules baseline gives: the refined key without
// voice and side, and with the passive undone.
func (t Tree) RuleKey(verb, arg int) string {
	switch function := t.refined(verb, arg); {
	case function == "nsubj:pass", function == "^head", strings.HasPrefix(function, "ccomp"):
		return "obj"
	case function == "nsubj" && t.isPassive(verb): // CoNLL has one label for both subjects
		return "obj"
	case function == "obl_by" && t.isPassive(verb):
		return "nsubj"
	default:
		return function
	}
}

func (t Tree) refined(verb, arg int) string {
	relation := t[arg].relation
	switch {
	case t.isNegation(arg):
		return "neg"
	case t.is(arg, "aux"):
		return "aux"
	case t[arg].head == verb, t.is(arg, "advmod", "mark", "case", "cc", "punct"):
		return withMarker(relation, t.marker(arg))
	case arg < verb && t.IsNominal(arg) && t.subject(verb) == 0:
		return choose(t.isPassive(verb), "nsubj:pass", "nsubj")
	case t[verb].head == arg:
		return "^head"
	}
	return withMarker("^"+relation, t.marker(arg))
}

func (t Tree) position(verb, arg int) string {
	return choose(t.isPassive(verb), "PASS:", "ACT:") + choose(arg < verb, "L:", "R:")
}

func withMarker(relation, marker string) string {
	if marker == "" {
		return relation
	}
	return relation + "_" + marker
}
