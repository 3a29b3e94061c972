package treebank

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// checkRoleColumns looks for a row without one role column for each predicate.
// Spare columns that are blank do no harm.
func (r *reader) checkRoleColumns(rows []row) error {
	width := r.format.predicate + 1
	for _, row := range rows {
		if row.cell(r.format.predicate) != "" {
			width++
		}
	}
	for _, row := range rows {
		spare := row.cells[min(width, len(row.cells)):]
		short := len(row.cells) < width && width > r.format.predicate+1 && !row.isEmptyNode()
		if !short && !slices.ContainsFunc(spare, func(cell string) bool { return cell != blank }) {
			continue
		}
		if !r.format.allowsRagged {
			return r.errorf(row.line, "the line has %d columns, but one for each of the sentence's predicates makes %d", len(row.cells), width)
		}
		r.ragged = append(r.ragged, row.line)
		break
	}
	return nil
}

// predicates reads the arguments of verbs, and passes over other predicates.
func (r *reader) predicates(rows, words []row, tokens []Token) (predicates []Predicate, err error) {
	column, id := r.format.predicate, 0
	for _, row := range rows {
		if !row.isEmptyNode() {
			id++
		}
		if row.cell(r.format.predicate) == "" {
			continue
		}
		column++
		if row.isEmptyNode() || !tokens[id-1].isVerb() {
			continue
		}
		p := Predicate{Token: id}
		p.Arguments, err = parseHeads(row.cell(r.format.heads))
		if err = cmp.Or(err, p.check(len(words))); err != nil {
			return nil, r.errorf(row.line, "%w", err)
		}
		for i, word := range words {
			if label := word.cell(column); isRole(label) && r.format.heads == noColumn {
				p.Arguments = append(p.Arguments, Argument{Token: i + 1, Gold: label})
			}
		}
		predicates = append(predicates, p)
	}
	if r.format.heads == noColumn {
		err = r.checkRoleColumns(rows)
	}
	return predicates, err
}

// parseHeads reads A0:2|A1:5, and returns the arguments in the order of the text.
func parseHeads(cell string) ([]Argument, error) {
	var arguments []Argument
	for item := range strings.FieldsFuncSeq(cell, func(r rune) bool { return r == '|' }) {
		label, head, _ := strings.Cut(item, ":")
		if label == "" || !isID(head) {
			return nil, fmt.Errorf("the argument %.40q is not a role and its head's id, such as A0:2", item)
		}
		if id, _ := strconv.Atoi(head); isRole(label) {
			arguments = append(arguments, Argument{Token: id, Gold: label})
		}
	}
	slices.SortStableFunc(arguments, func(a, b Argument) int { return cmp.Compare(a.Token, b.Token) })
	return arguments, nil
}

// isVerb goes by the V with which verbs' tags start in most languages' tag sets.
func (t Token) isVerb() bool {
	return t.Class == "VERB" || t.Class == "" && strings.HasPrefix(strings.ToUpper(t.Tag), "V")
}

// isRole is false for the verb itself, and for phrases that only continue an
// argument or refer to one.
func isRole(label string) bool {
	return label != "" && label != "V" && !strings.HasPrefix(label, "C-") && !strings.HasPrefix(label, "R-")
}
