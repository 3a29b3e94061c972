package english

import (
	"slices"
	"sync"

	"github.com/jdkato/prose/v3/tag"
)

// A Parser parses steps in the light of one corpus. It is safe for concurrent
// use, and does not depend on the order of the corpus's texts.
type Parser struct {
	tagger   *tag.Tagger
	foreign  bool // most of the corpus is not English
	spelling *spelling
	entries  map[string]*entry      // of the corpus's words
	steps    map[string]func() Step // of the corpus's texts, each parsed on first use

	// narrated has the tokens of each sentence of prose, which Cut and ParseProse share. It is no
	// sync.Map, whose generic code every notebook cell that holds a fit would compile anew.
	narrated map[string]sentence
	mu       sync.Mutex
}

// NewParser learns from the texts of a corpus's steps how it spells its words,
// and which it uses as verbs or as nouns.
func NewParser(texts []string) *Parser {
	tagger, err := tag.New()
	if err != nil {
		panic(err) // the model is compiled in, so no input can cause this
	}
	p := &Parser{tagger: tagger, entries: map[string]*entry{}, steps: map[string]func() Step{}, narrated: map[string]sentence{}}
	// A repeated text counts once, so copying a corpus changes no parse.
	var distinct [][]string
	for _, text := range texts {
		if p.steps[text] == nil {
			p.steps[text] = sync.OnceValue(func() Step { return p.parse(text) })
			distinct = append(distinct, expand(split(text)))
			p.remember(distinct[len(distinct)-1])
		}
	}
	p.foreign = p.isForeign(slices.Concat(distinct...))
	p.spelling = newSpelling(distinct, p.entry)
	for i, words := range distinct {
		distinct[i], _ = p.spelling.apply(words)
		p.remember(distinct[i])
	}
	// Spelling reads the counts, so counting waits until it is done.
	for _, words := range distinct {
		p.sentence(words).countUses()
	}
	return p
}

// Parse analyses a step, which need not be one of the corpus. Equal texts may
// share the result's slices, so a caller must not change them.
func (p *Parser) Parse(text string) Step {
	if step := p.steps[text]; step != nil {
		return step()
	}
	return p.parse(text)
}

func (p *Parser) parse(text string) Step {
	written := split(text)
	words := expand(written)
	if !p.foreign {
		words, _ = p.spelling.apply(words)
	}
	if !p.isEnglish(words) {
		return plainStep(written)
	}
	s := p.sentence(words)
	s.consult(p.tagger)
	s.assignKinds(false)
	s.markPhrases()
	s.markClauses()
	return s.step()
}

func (p *Parser) remember(words []string) {
	for _, word := range words {
		p.entries[word] = p.entry(word)
	}
}

func (p *Parser) entry(word string) *entry {
	if e := p.entries[word]; e != nil {
		return e
	}
	return newEntry(word)
}

func (p *Parser) sentence(words []string) sentence {
	s := make(sentence, len(words))
	for i, word := range words {
		e := p.entry(word)
		s[i] = token{text: word, lemma: word, entry: e, kind: e.kind}
	}
	return s
}
