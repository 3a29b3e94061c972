// Package treebank holds parsed sentences, the input of role induction, and
// reads them from CoNLL-U, CoNLL-U Plus, CoNLL-2008 and CoNLL-2009 files.
package treebank

import (
	"cmp"
	"errors"
	"fmt"
)

// maxTokens is the length of the longest sentence that a treebank may hold.
const maxTokens = 500

// A Source yields a treebank when asked. A notebook declares one at the top
// level, where it costs nothing until a cell fits it.
type Source interface {
	Load() (*Treebank, error)
}

// A Treebank holds sentences with their dependency trees.
type Treebank struct {
	// Origin says where the text and its labels come from.
	Origin    string
	Sentences []Sentence
	// Notes tell the user what the reader skipped or assumed.
	Notes []string
}

// A Sentence is a dependency tree. A token's id is its index plus one.
type Sentence struct {
	Tokens []Token
	// Marked says that Predicates is complete, even if it is empty. In a
	// sentence that is not marked, verbs and arguments are found by rule.
	Marked bool
	// Predicates are the verbs whose arguments are known.
	Predicates []Predicate
}

// A Token is a word and its place in the tree.
type Token struct {
	Form, Lemma string
	// Class is the universal part of speech, such as VERB, and Tag the Penn
	// Treebank tag, such as VBN. One of the two may be empty.
	Class, Tag string
	// Head is the id of the token's parent, or 0 for a root.
	Head int
	// Relation is a label of Universal Dependencies, of CoNLL-2008 and
	// CoNLL-2009, or of spaCy's English models.
	Relation string
}

// A Predicate is one use of a verb.
type Predicate struct {
	// Token is the verb's id.
	Token     int
	Arguments []Argument
}

// An Argument is a phrase that plays a role for a predicate.
type Argument struct {
	// Token is the id of the phrase's head.
	Token int
	// Gold is the true role, or empty. It is for scoring only.
	Gold string
}

// Load returns t itself, which makes a treebank a Source.
func (t *Treebank) Load() (*Treebank, error) { return t, nil }

// Validate reports the first sentence that is not a tree, or that marks a
// token which it does not have.
func (t *Treebank) Validate() error {
	if t == nil || len(t.Sentences) == 0 {
		return errors.New("the treebank has no sentences")
	}
	for i, s := range t.Sentences {
		_, err := s.checkTree()
		if len(s.Predicates) > 0 && !s.Marked {
			err = errors.New("it has Predicates, so Marked must be true")
		}
		for _, p := range s.Predicates {
			err = cmp.Or(err, p.check(len(s.Tokens)))
		}
		if err != nil {
			return fmt.Errorf("sentence %d: %w", i+1, err)
		}
	}
	return nil
}

// checkTree returns the index of a token at fault, and the fault.
func (s Sentence) checkTree() (int, error) {
	n := len(s.Tokens)
	if n > maxTokens {
		return maxTokens, errLongSentence
	}
	for i, token := range s.Tokens {
		if token.Head < 0 || token.Head > n {
			return i, fmt.Errorf("token %d has the head %d, but the sentence ends at token %d", i+1, token.Head, n)
		}
	}
	reachedFrom := make([]int, n+1)
	for start := 1; start <= n; start++ {
		id := start
		for id != 0 && reachedFrom[id] == 0 {
			reachedFrom[id] = start
			id = s.Tokens[id-1].Head
		}
		if reachedFrom[id] == start {
			return id - 1, fmt.Errorf("token %d is its own ancestor: the heads form a cycle", id)
		}
	}
	return 0, nil
}

var errLongSentence = fmt.Errorf("the sentence has more than %d tokens, which is the limit", maxTokens)

// check makes sure that the verb and its arguments are among so many tokens.
func (p Predicate) check(tokens int) error {
	if p.Token < 1 || p.Token > tokens {
		return fmt.Errorf("a predicate is token %d, but the sentence has %d tokens", p.Token, tokens)
	}
	for _, a := range p.Arguments {
		if a.Token < 1 || a.Token > tokens {
			return fmt.Errorf("an argument is token %d, but the sentence has %d tokens", a.Token, tokens)
		}
	}
	return nil
}
