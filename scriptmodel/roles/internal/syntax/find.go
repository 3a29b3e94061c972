package syntax

import "slices"

// Arguments finds the content words of the verb's arguments by rule, and
// returns them in order.
func (t Tree) Arguments(verb int) []int {
	relative := t.is(verb, "acl:relcl", "amod")
	var found []int
	for _, c := range t[verb].children {
		if t.isArgument(c) && (!relative || !t.isWh(c)) {
			found = append(found, c)
		}
	}
	if relative {
		found = append(found, t[verb].head)
	} else if t.child(verb, "nsubj", "csubj") == 0 {
		found = append(found, t.inheritedSubject(verb))
	}
	slices.Sort(found)
	return slices.DeleteFunc(slices.Compact(found), func(id int) bool { return id == 0 })
}

func (t Tree) isArgument(id int) bool {
	return t.is(id, "nsubj", "csubj", "obj", "iobj", "obl", "ccomp", "xcomp", "advcl", "advmod", "discourse", "vocative") ||
		t.is(id, "aux") && t.isModal(id)
}

// inheritedSubject returns the subject that a verb without one shares with
// the clause above it, or 0.
func (t Tree) inheritedSubject(verb int) int {
	for {
		head := t[verb].head
		switch {
		case t.is(verb, "acl"):
			return head
		case !t.is(verb, "xcomp", "conj", "advcl"):
			return 0
		case t.is(verb, "xcomp") && t.child(head, "obj") != 0:
			return t.child(head, "obj")
		case t.subject(head) != 0:
			return t.subject(head)
		}
		verb = head
	}
}
