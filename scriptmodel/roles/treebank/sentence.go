package treebank

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
)

// endSentence turns the rows gathered so far into a sentence.
func (r *reader) endSentence() error {
	rows, unmarked := r.rows, r.unmarked
	r.rows, r.unmarked = r.rows[:0], false
	words := slices.DeleteFunc(slices.Clone(rows), row.isEmptyNode)
	if len(words) == 0 {
		return nil
	}
	s := Sentence{Tokens: make([]Token, len(words))}
	for i, word := range words {
		var err error
		if s.Tokens[i], err = r.token(word, i+1); err != nil {
			return err
		}
		s.Marked = s.Marked || !unmarked && len(word.cells) > r.format.predicate
	}
	if i, err := s.checkTree(); err != nil {
		return r.errorf(words[i].line, "%w", err)
	}
	if s.Marked {
		if err := r.checkRoleColumns(rows); err != nil {
			return err
		}
		s.Predicates = r.predicates(rows, words, s.Tokens)
	}
	r.into.Sentences = append(r.into.Sentences, s)
	return nil
}

func (r *reader) token(word row, id int) (Token, error) {
	f := r.format
	switch {
	case !isID(word.cells[0]):
		return Token{}, r.errorf(word.line, "the id %.40q is not a whole number", word.cells[0])
	case word.cells[0] != strconv.Itoa(id):
		return Token{}, r.errorf(word.line, "expected token %d, but found %s: ids count from 1, with a blank line between sentences", id, word.cells[0])
	case !isID(word.cells[f.head]):
		return Token{}, r.errorf(word.line, "the head %.40q in column %d is not a token's id: the sentence must be parsed", word.cells[f.head], f.head+1)
	case word.cell(f.relation) == "":
		return Token{}, r.errorf(word.line, "column %d names no relation: the sentence must be parsed", f.relation+1)
	}
	head, _ := strconv.Atoi(word.cells[f.head])
	return Token{
		Form:     word.cells[f.form],
		Lemma:    cmp.Or(word.cell(f.lemma), word.cells[f.form]),
		Class:    word.cell(f.class),
		Tag:      cmp.Or(word.cell(f.tag), word.cell(f.spareTag)),
		Head:     head,
		Relation: word.cells[f.relation],
	}, nil
}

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

// predicates reads the role columns of verbs, and passes over the others.
func (r *reader) predicates(rows, words []row, tokens []Token) []Predicate {
	var predicates []Predicate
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
		for i, word := range words {
			if label := word.cell(column); isRole(label) {
				p.Arguments = append(p.Arguments, Argument{Token: i + 1, Gold: label})
			}
		}
		predicates = append(predicates, p)
	}
	return predicates
}

func (t Token) isVerb() bool {
	return t.Class == "VERB" || t.Class == "" && strings.HasPrefix(t.Tag, "VB")
}

// isRole is false for the verb itself, and for phrases that only continue an
// argument or refer to one.
func isRole(label string) bool {
	return label != "" && label != "V" && !strings.HasPrefix(label, "C-") && !strings.HasPrefix(label, "R-")
}
