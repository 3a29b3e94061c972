package syntax

import (
	"cmp"
	"slices"
	"strings"
)

// DeepKeys returns, for each of the verb's arguments, the function that it
// would have in a plain active clause. The passive is undone, an argument
// outside the clause takes the function of the gap that it fills, and
// modifiers are sorted into kinds by their function words.
func (t Tree) DeepKeys(verb int, args []int) []string {
	c := clause{Tree: t, verb: verb, passive: t.isPassive(verb), args: args, keys: make([]string, len(args))}
	var outside []int
	for i, arg := range args {
		if c.speaksForItself(arg) {
			c.keys[i] = c.function(arg, arg)
		} else {
			outside = append(outside, i)
		}
	}
	// A shared subject has the first claim on the subject's gap.
	slices.SortStableFunc(outside, func(i, j int) int { return cmp.Compare(c.claim(args[i]), c.claim(args[j])) })
	for _, i := range outside {
		c.keys[i] = c.gap(args[i])
	}
	if c.passive {
		// "She was given a book": the book is the object already.
		c.rename("nsubj", choose(c.has("obj"), "iobj", "obj"))
		c.rename("agent", "nsubj")
	}
	if c.has("ccomp") { // "tell him that ..."
		c.rename("obj", "iobj")
		c.rename("ccomp", "obj")
	}
	if c.has("obj") { // "ask him to go" is not like "want to go"
		c.rename("xcomp", "xcomp+obj")
	}
	return c.keys
}

// A clause is a verb's arguments, with the keys that they have so far.
type clause struct {
	Tree
	verb    int
	passive bool
	args    []int
	keys    []string
}

func (c clause) has(key string) bool { return slices.Contains(c.keys, key) }

func (c clause) rename(from, to string) {
	for i, key := range c.keys {
		if key == from {
			c.keys[i] = to
		}
	}
}

// speaksForItself reports whether arg's own relation tells its function.
func (c clause) speaksForItself(arg int) bool {
	return c.Tree[arg].head == c.verb || c.isNegation(arg) || c.is(arg, "aux") ||
		arg != c.Tree[c.verb].head && c.is(arg, "advmod", "mark", "case", "cc", "discourse", "vocative", "advcl")
}

func (c clause) claim(arg int) int {
	switch {
	case arg == c.Tree[c.verb].head:
		return 3
	case c.is(arg, "nsubj"):
		return 0
	case arg < c.verb:
		return 1
	}
	return 2
}

// function returns the key of the phrase at id, which word fills.
func (c clause) function(id, word int) string {
	marker := c.marker(id)
	switch {
	case c.isNegation(id):
		return "neg"
	case c.is(id, "aux"):
		return "aux"
	case c.is(id, "nsubj", "csubj", "expl"):
		return "nsubj"
	case c.is(id, "obj", "iobj", "ccomp", "xcomp"):
		relation, _, _ := strings.Cut(c.Tree[id].relation, ":")
		return relation
	case c.is(id, "discourse", "vocative", "cc"):
		return discourse
	case c.is(id, "obl:tmod"), c.Tree[id].label == "TMP":
		return time
	case c.is(id, "advmod", "mark", "case", "compound:prt"):
		return adverbKey(c.Tree[id].lemma, id > c.verb)
	case c.is(id, "advcl"):
		return cmp.Or(clauseKey(marker), withMarker("advcl", marker))
	case !c.is(id, "obl", "nmod"):
		return withMarker(c.Tree[id].relation, marker)
	case marker == "by" && c.passive && !isTimeNoun(c.Tree[word].lemma):
		return "agent"
	}
	return obliqueKey(marker, c.Tree[word].lemma)
}

// gap returns the key of an argument that stands outside the clause.
func (c clause) gap(arg int) string {
	parent := c.Tree[c.verb].head
	if arg == parent {
		if key := c.headGap(arg); key != "" {
			return key
		}
	}
	hasSubject := c.has("nsubj") || c.subject(c.verb) != 0
	shared := c.is(c.verb, "conj") && c.Tree[arg].head == parent
	switch {
	case arg != parent && c.is(arg, "obl") && (shared || hasSubject):
		return c.function(arg, arg)
	case !hasSubject && arg < c.verb && (!shared || !c.is(arg, "obj")):
		return "nsubj"
	}
	return c.objectGap(arg)
}

// headGap returns the key of the word that the clause modifies, if the kind of
// clause settles it; else "".
func (c clause) headGap(head int) string {
	pronoun := c.lastChild(c.verb, func(id int) bool {
		return c.isWh(id) && c.is(id, "nsubj", "obj", "iobj", "obl", "advmod", "mark") && !slices.Contains(c.args, id)
	})
	switch {
	case c.is(c.verb, "acl:relcl") && pronoun != 0:
		return c.function(pronoun, head)
	case c.is(c.verb, "amod"):
		return "nsubj"
	case c.is(c.verb, "parataxis"): // "It works, she said"
		return "ccomp"
	case c.is(c.verb, "acl") && c.marker(c.verb) == "to" && !c.passive && !c.has("obj") && !c.has("ccomp") && !c.has("xcomp"):
		return c.objectGap(head) // "a book to read"
	}
	return ""
}

func (c clause) objectGap(arg int) string {
	stranded := c.lastChild(c.verb, func(id int) bool {
		return c.Tree[id].class == "ADP" && c.is(id, "obl", "case") && !slices.Contains(c.args, id)
	})
	switch {
	case stranded != 0:
		return obliqueKey(c.Tree[stranded].lemma, c.Tree[arg].lemma)
	case !c.has("obj") && !c.passive && !c.has("ccomp"):
		return "obj"
	}
	return obliqueKey("", c.Tree[arg].lemma)
}
