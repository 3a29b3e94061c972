package treebank

import (
	"errors"
	"fmt"
	"strings"
)

const (
	blank    = "_"
	noColumn = -1
)

// A format says which column, from 0, holds what. The role columns follow
// that of the predicate.
type format struct {
	name                                    string
	columns                                 int // the fewest that a line may have
	form, lemma, class, tag, head, relation int
	spareTag                                int // read where tag is blank
	predicate                               int
	// Universal PropBank's own files have sentences with stray role columns.
	allowsRagged bool
}

func conllU() *format {
	return &format{name: "CoNLL-U", columns: 10, form: 1, lemma: 2, class: 3, tag: 4, spareTag: noColumn,
		head: 6, relation: 7, predicate: 10, allowsRagged: true}
}

// The trees of CoNLL-2008 are over its split forms, which have no gold tag.
func conll2008() *format {
	return &format{name: "CoNLL-2008", columns: 10, form: 5, lemma: 6, class: noColumn, tag: 3, spareTag: 7,
		head: 8, relation: 9, predicate: 10}
}

// In CoNLL-2009 each predicted column follows its gold one.
func conll2009(predicted bool) *format {
	shift := 0
	if predicted {
		shift = 1
	}
	return &format{name: "CoNLL-2009", columns: 12, form: 1, lemma: 2 + shift, class: noColumn, tag: 4 + shift, spareTag: 5,
		head: 8 + shift, relation: 10 + shift, predicate: 13}
}

// detect tells the formats apart by where the first token has its head.
func detect(cells []string, predicted bool) (*format, error) {
	switch {
	case len(cells) < 10:
		return nil, fmt.Errorf("a CoNLL file has a token a line, in at least 10 columns with tabs between them, but this line has %d; plain text must be parsed first", len(cells))
	case !isID(cells[0]) && !isIDPair(cells[0], "-") && !isIDPair(cells[0], "."):
		return nil, fmt.Errorf("this looks like plain text or a header: a CoNLL line starts with a token's id, not %.40q; plain text must be parsed first", cells[0])
	case len(cells) >= 12 && cells[8] == blank && isID(cells[9]) && !isID(cells[6]) && !predicted:
		return nil, errors.New("this CoNLL-2009 file has no gold trees: ask for its predicted syntax")
	case len(cells) >= 12 && !isID(cells[6]) && isID(cells[9]), len(cells) >= 12 && isID(cells[8]) && cells[9] == blank && !isID(cells[6]):
		return conll2009(predicted), nil
	case predicted:
		return nil, errors.New("predicted syntax was asked for, but only CoNLL-2009 files have columns for it")
	case isID(cells[8]) && (!isID(cells[6]) || cells[5] != blank): // the older CoNLL-X may have a second head here
		return conll2008(), nil
	}
	return conllU(), nil
}

func isID(text string) bool {
	return text != "" && len(text) < 10 && strings.Trim(text, "0123456789") == ""
}

// isIDPair reports whether text is two ids with sep between them.
func isIDPair(text, sep string) bool {
	a, b, ok := strings.Cut(text, sep)
	return ok && isID(a) && isID(b)
}

// cell returns a column's text, or "" if it is blank or absent.
func (r row) cell(column int) string {
	if column == noColumn || column >= len(r.cells) || r.cells[column] == blank {
		return ""
	}
	return r.cells[column]
}

// isEmptyNode reports whether the row stands for an elided word. Such a row is
// outside the tree, but owns a role column if it is a predicate.
func (r row) isEmptyNode() bool {
	return isIDPair(r.cells[0], ".") && !strings.HasSuffix(r.cells[0], ".0")
}
