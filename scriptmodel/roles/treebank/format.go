package treebank

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
)

const (
	blank    = "_"
	noColumn = -1
)

// A format says which column, from 0, holds what.
type format struct {
	name                                        string
	columns                                     int // the fewest that a line may have
	id, form, lemma, class, tag, head, relation int
	spareTag                                    int // read where tag is blank
	// predicate has the rolesets. A role column for each predicate follows it,
	// unless heads lists a predicate's arguments on its own line: A0:2|A1:5.
	predicate, heads int
	// Universal PropBank's own files have sentences with stray role columns.
	allowsRagged bool
}

func conllU() *format {
	return &format{name: "CoNLL-U", columns: 10, form: 1, lemma: 2, class: 3, tag: 4, spareTag: noColumn,
		head: 6, relation: 7, predicate: 10, heads: noColumn, allowsRagged: true}
}

// The trees of CoNLL-2008 are over its split forms, which have no gold tag.
func conll2008() *format {
	return &format{name: "CoNLL-2008", columns: 10, form: 5, lemma: 6, class: noColumn, tag: 3, spareTag: 7,
		head: 8, relation: 9, predicate: 10, heads: noColumn}
}

// In CoNLL-2009 each predicted column follows its gold one.
func conll2009(predicted bool) *format {
	shift := 0
	if predicted {
		shift = 1
	}
	return &format{name: "CoNLL-2009", columns: 12, form: 1, lemma: 2 + shift, class: noColumn, tag: 4 + shift, spareTag: 5,
		head: 8 + shift, relation: 10 + shift, predicate: 13, heads: noColumn}
}

var errOneTree = errors.New("predicted syntax was asked for, but only CoNLL-2009 files have columns for it")

// declared returns the format that a "# global.columns" line of CoNLL-U Plus names.
func declared(names []string, predicted bool) (*format, error) {
	column := func(wanted ...string) int {
		return slices.IndexFunc(names, func(name string) bool {
			_, local, _ := strings.Cut(name, ":") // A project puts its own prefix before a name.
			return slices.Contains(wanted, strings.ToUpper(cmp.Or(local, name)))
		})
	}
	tree := func(name string, synonyms ...string) int {
		if predicted {
			return column("P" + name)
		}
		return column(append(synonyms, name)...)
	}
	f := &format{name: "a file with these global.columns", columns: len(names), id: column("ID"), form: column("FORM"),
		lemma: tree("LEMMA"), class: column("UPOS", "UPOSTAG", "CPOSTAG"), tag: tree("POS", "XPOS", "XPOSTAG", "POSTAG"), spareTag: column("PPOS"),
		head: tree("HEAD"), relation: tree("DEPREL"), predicate: column("PRED", "PREDS", "PREDICATE", "ROLESET"), heads: column("ARGHEADS"),
		allowsRagged: true}
	switch {
	case predicted && f.head == noColumn:
		return nil, errOneTree
	case f.heads != noColumn && f.head == noColumn:
		return nil, errors.New("global.columns names roles, but no words and trees: Universal PropBank 2.0 is published apart from them, " +
			"so first merge this file with its Universal Dependencies treebank, using that project's tools")
	case min(f.id, f.form, f.head, f.relation) == noColumn:
		return nil, errors.New("global.columns must name at least ID, FORM, HEAD and DEPREL: the sentences must be parsed")
	case f.predicate == noColumn: // Any columns beyond those named are PropBank's.
		f.predicate = len(names)
	case f.heads == noColumn && column("APRED", "APREDS", "ARG", "ARGS", "APRED1", "ARG1") == f.predicate+1:
		f.columns = f.predicate + 1
	case f.heads == noColumn && f.predicate+1 < len(names):
		return nil, fmt.Errorf("global.columns has %.40q after the predicates, where ARGHEADS or a role column for each predicate was expected", names[f.predicate+1])
	}
	return f, nil
}

// detect tells the formats apart by where the first token has its head. The
// text from that token on shows which kind of CoNLL-U it is.
func detect(cells []string, text string, predicted bool) (*format, error) {
	switch {
	case len(cells) < 10:
		return nil, fmt.Errorf("a CoNLL file has a token a line, in at least 10 columns with tabs between them, but this line has %d; plain text must be parsed first", len(cells))
	case !isID(cells[0]) && !isIDPair(cells[0], "."):
		return nil, fmt.Errorf("this looks like plain text or a header: a CoNLL line starts with a token's id, not %.40q; plain text must be parsed first", cells[0])
	case len(cells) >= 12 && cells[8] == blank && isID(cells[9]) && !isID(cells[6]) && !predicted:
		return nil, errors.New("this CoNLL-2009 file has no gold trees: ask for its predicted syntax")
	case len(cells) >= 12 && !isID(cells[6]) && isID(cells[9]), len(cells) >= 12 && isID(cells[8]) && cells[9] == blank && !isID(cells[6]):
		return conll2009(predicted), nil
	case predicted:
		return nil, errOneTree
	case isID(cells[8]) && (!isID(cells[6]) || cells[5] != blank): // the older CoNLL-X may have a second head here
		return conll2008(), nil
	}
	return propBankKind(text), nil
}

// propBankKind looks for the first predicate of a CoNLL-U file. Outside English,
// Universal PropBank 1.0 has a Y and the roleset in place of the last two
// columns. Version 2.0 lists the arguments after the roleset.
func propBankKind(text string) *format {
	const enough = 1 << 20 // bytes, which hold hundreds of sentences
	f := conllU()
	for line := range strings.Lines(text[:min(len(text), enough)]) {
		r := row{cells: split(line)}
		if !isID(r.cell(0)) {
			continue
		}
		if r.cell(8) == "Y" {
			f.predicate = 9
			break
		}
		if _, err := parseHeads(r.cell(11)); err == nil && r.cell(11) != "" {
			f.heads = 11
			break
		}
	}
	return f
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
	return isIDPair(r.id, ".") && !strings.HasSuffix(r.id, ".0")
}
