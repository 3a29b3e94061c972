package roles

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/scriptmodel/toolkit/scriptmodel/roles/internal/syntax"
	"github.com/scriptmodel/toolkit/scriptmodel/roles/treebank"
)

// A sample is what a fit keeps of a treebank. It is part of the stored format.
type sample struct {
	Origin    string   `json:"origin"`
	Notes     []string `json:"notes"`
	Sentences []string `json:"sentences"`
	Uses      []use    `json:"uses"`
	// Finding compares the arguments found by rule with the marked ones.
	Finding finding `json:"finding"`
}

// A use is one occurrence of a verb. Sentences and tokens count from 1.
type use struct {
	Sentence  int        `json:"sentence"`
	Token     int        `json:"token"`
	Verb      string     `json:"verb"`
	Arguments []argument `json:"arguments"`
}

type argument struct {
	Token int    `json:"token"`
	Lemma string `json:"lemma"`
	Key   string `json:"key"`
	// Filler is what the models see of the word, or empty for nothing.
	Filler string `json:"filler,omitempty"`
	// Relation and Rule are what the baselines go by.
	Relation string `json:"relation"`
	Rule     string `json:"rule"`
	// Gold is for scoring only.
	Gold string `json:"gold,omitempty"`
}

type finding struct {
	Found  int `json:"found"`
	Marked int `json:"marked"`
	Both   int `json:"both"`
}

func newSample(src treebank.Source, cfg Config) (*sample, error) {
	if src == nil {
		return nil, errors.New("the source of sentences is nil")
	}
	bank, err := src.Load()
	if err != nil {
		return nil, err
	}
	if err := bank.Validate(); err != nil {
		return nil, err
	}
	s := &sample{Origin: bank.Origin, Notes: slices.Clone(bank.Notes)}
	unmarked := 0
	for _, sentence := range bank.Sentences {
		s.addSentence(sentence, cfg)
		if !sentence.Marked {
			unmarked++
		}
	}
	if s.numArguments() == 0 {
		return nil, errors.New("no verb with an argument was found: verbs need the class VERB or a tag such as VBD, and relations must be those of Universal Dependencies, CoNLL-2008 or spaCy")
	}
	if unmarked > 0 && unmarked < len(bank.Sentences) {
		s.Notes = append(s.Notes, fmt.Sprintf("%d of %d sentences have no role columns, so their arguments were found by rule and are not scored", unmarked, len(bank.Sentences)))
	}
	return s, nil
}

func (s *sample) addSentence(sentence treebank.Sentence, cfg Config) {
	forms := make([]string, len(sentence.Tokens))
	for i, token := range sentence.Tokens {
		forms[i] = strings.ReplaceAll(token.Form, " ", "\u00a0") // so that a space ends each token
	}
	s.Sentences = append(s.Sentences, strings.Join(forms, " "))
	tree := syntax.NewTree(sentence.Tokens)
	if !sentence.Marked {
		for _, verb := range tree.Verbs() {
			s.addUse(tree, findArguments(tree, verb), cfg)
		}
	}
	for _, p := range sentence.Predicates {
		if cfg.FindArguments {
			p = s.Finding.compare(tree, findArguments(tree, p.Token), p)
		}
		s.addUse(tree, p, cfg)
	}
}

func findArguments(tree syntax.Tree, verb int) treebank.Predicate {
	p := treebank.Predicate{Token: verb}
	for _, word := range tree.Arguments(verb) {
		p.Arguments = append(p.Arguments, treebank.Argument{Token: tree.Top(verb, word)})
	}
	return p
}

// compare counts the agreement, and returns found with the gold roles of the
// arguments that are right.
func (f *finding) compare(tree syntax.Tree, found, marked treebank.Predicate) treebank.Predicate {
	gold := make(map[int]string, len(marked.Arguments))
	for _, a := range marked.Arguments {
		gold[tree.Content(marked.Token, a.Token)] = a.Gold
	}
	f.Found += len(found.Arguments)
	f.Marked += len(marked.Arguments)
	for i, a := range found.Arguments {
		if label, ok := gold[tree.Content(found.Token, a.Token)]; ok {
			found.Arguments[i].Gold = label
			f.Both++
		}
	}
	return found
}

func (s *sample) addUse(tree syntax.Tree, p treebank.Predicate, cfg Config) {
	words := make([]int, len(p.Arguments))
	for i, a := range p.Arguments {
		words[i] = tree.Content(p.Token, a.Token)
	}
	keys := cfg.Keys.of(tree, p.Token, words)
	u := use{Sentence: len(s.Sentences), Token: p.Token, Verb: tree.Lemma(p.Token), Arguments: make([]argument, len(words))}
	for i, word := range words {
		u.Arguments[i] = argument{
			Token: p.Arguments[i].Token, Lemma: tree.Lemma(word), Key: keys[i], Filler: cfg.Fillers.of(tree, word),
			Relation: tree.Relation(word), Rule: tree.RuleKey(p.Token, word), Gold: p.Arguments[i].Gold,
		}
	}
	s.Uses = append(s.Uses, u)
}

func (k Keys) of(tree syntax.Tree, verb int, words []int) []string {
	if k == DeepKeys {
		return tree.DeepKeys(verb, words)
	}
	key := tree.RefinedKey
	if k == PlainKeys {
		key = tree.PlainKey
	}
	keys := make([]string, len(words))
	for i, word := range words {
		keys[i] = key(verb, word)
	}
	return keys
}

func (f Fillers) of(tree syntax.Tree, word int) string {
	switch {
	case f == ClassFillers:
		return tree.Class(word)
	case f == NounFillers && !tree.IsNominal(word):
		return ""
	}
	return tree.Lemma(word)
}

// all yields every argument with its use, in the order of the text.
func (s *sample) all(yield func(use, argument) bool) {
	for _, u := range s.Uses {
		for _, a := range u.Arguments {
			if !yield(u, a) {
				return
			}
		}
	}
}

func (s *sample) numArguments() int {
	n := 0
	for _, u := range s.Uses {
		n += len(u.Arguments)
	}
	return n
}
