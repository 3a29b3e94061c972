package treebank

import (
	"cmp"
	"slices"
	"strconv"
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
	var err error
	if s.Marked {
		s.Predicates, err = r.predicates(rows, words, s.Tokens)
	}
	r.into.Sentences = append(r.into.Sentences, s)
	return err
}

func (r *reader) token(word row, id int) (Token, error) {
	f := r.format
	switch {
	case !isID(word.id):
		return Token{}, r.errorf(word.line, "the id %.40q is not a whole number", word.id)
	case word.id != strconv.Itoa(id):
		return Token{}, r.errorf(word.line, "expected token %d, but found %s: ids count from 1, with a blank line between sentences", id, word.id)
	case !isID(word.cells[f.head]):
		return Token{}, r.errorf(word.line, "the head %.40q in column %d is not a token's id: the sentence must be parsed", word.cells[f.head], f.head+1)
	case word.cell(f.relation) == "":
		return Token{}, r.errorf(word.line, "column %d names no relation: the sentence must be parsed", f.relation+1)
	}
	head, _ := strconv.Atoi(word.cells[f.head])
	return Token{
		Form:     word.cells[f.form],
		Lemma:    cmp.Or(word.cell(f.lemma), word.cells[f.form]),
		Class:    firstTag(true, word.cell(f.class), word.cell(f.tag), word.cell(f.spareTag)),
		Tag:      firstTag(false, word.cell(f.tag), word.cell(f.spareTag), word.cell(f.class)),
		Head:     head,
		Relation: word.cells[f.relation],
	}, nil
}

// firstTag returns the first of the tags that is a universal one, or that is not.
// Converted files have either kind in either column.
func firstTag(universal bool, tags ...string) string {
	for _, tag := range tags {
		if tag != "" && isUniversal(tag) == universal {
			return tag
		}
	}
	return ""
}

func isUniversal(tag string) bool {
	switch tag {
	case "ADJ", "ADP", "ADV", "AUX", "CCONJ", "CONJ", "DET", "INTJ", "NOUN", "NUM", "PART", "PRON", "PROPN", "PUNCT", "SCONJ", "SYM", "VERB", "X":
		return true
	}
	return false
}
