// Package wordpiece cuts text into BERT's tokens, as Hugging Face's tokenizers
// library does, and remembers which bytes each token came from.
package wordpiece

import (
	"errors"
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// A Tokenizer is a vocabulary and the rules for reading text with it.
type Tokenizer struct {
	Vocabulary map[string]int32
	// Literals, such as [SEP], are tokens wherever they stand. None is empty,
	// and longer ones come first.
	Literals []Literal
	// Prefix marks the pieces that continue a word.
	Prefix string
	// Unknown stands for a word that has no pieces, or over MaxWordRunes runes.
	Unknown      int32
	MaxWordRunes int

	Clean, Lowercase, StripAccents, SplitChinese bool
}

// UsualMaxWordRunes is BERT's own limit on a word's length.
const UsualMaxWordRunes = 100

// New returns a tokenizer for the text of a vocab.txt, which has a piece on each line.
func New(vocabulary string) (*Tokenizer, error) {
	t := &Tokenizer{Prefix: "##", MaxWordRunes: UsualMaxWordRunes, Clean: true}
	t.Vocabulary = make(map[string]int32, strings.Count(vocabulary, "\n")+1)
	var id int32
	for line := range strings.Lines(vocabulary) {
		t.Vocabulary[strings.TrimSuffix(line, "\n")] = id
		id++
	}
	var found bool
	if t.Unknown, found = t.Vocabulary["[UNK]"]; !found {
		return nil, errors.New("vocab.txt has no [UNK]")
	}
	return t, nil
}

// A Literal is a token that is matched before the text is normalized.
type Literal struct {
	Text string
	ID   int32
}

// A Token is an entry of the vocabulary, found at text[Start:End].
type Token struct {
	ID         int32
	Start, End int
}

// A letter is a normalized rune, and the bytes of the text that it came from.
type letter struct {
	r          rune
	start, end int
}

// Tokens returns the tokens of text, without [CLS] and [SEP] around them.
func (t *Tokenizer) Tokens(text string) iter.Seq[Token] {
	return func(yield func(Token) bool) {
		s := scanner{Tokenizer: t}
		for at := 0; at <= len(text); {
			at += s.scan(text[at:], at)
			for _, token := range s.tokens {
				if !yield(token) {
					return
				}
			}
			s.tokens = s.tokens[:0]
		}
	}
}

// A scanner gathers letters into a word, and turns each word into tokens.
type scanner struct {
	*Tokenizer
	word   []letter
	tokens []Token
	piece  []byte
}

// scan reads a literal, a rune or the text's end, and returns how far to go on.
func (s *scanner) scan(rest string, at int) int {
	if rest == "" {
		s.endWord()
		return 1
	}
	for _, literal := range s.Literals {
		if strings.HasPrefix(rest, literal.Text) {
			s.endWord()
			s.tokens = append(s.tokens, Token{literal.ID, at, at + len(literal.Text)})
			return len(literal.Text)
		}
	}
	r, size := utf8.DecodeRuneInString(rest)
	if s.Clean && isJunk(r) {
		return size
	}
	alone := s.SplitChinese && isChinese(r)
	if alone {
		s.endWord()
	}
	for _, r := range s.normalize(r) {
		s.add(letter{r, at, at + size})
	}
	if alone {
		s.endWord()
	}
	return size
}

func (t *Tokenizer) normalize(r rune) string {
	text := string(r)
	if t.StripAccents && r >= utf8.RuneSelf {
		text = strings.Map(func(r rune) rune {
			if isAccent(r) {
				return -1
			}
			return r
		}, norm.NFD.String(text))
	}
	if t.Lowercase {
		// İ is the one letter whose lower case is two runes.
		text = strings.ToLower(strings.Replace(text, "İ", "i\u0307", 1))
	}
	return text
}

func (s *scanner) add(l letter) {
	switch {
	case unicode.IsSpace(l.r):
		s.endWord()
	case isPunctuation(l.r):
		s.endWord()
		s.word = append(s.word, l)
		s.endWord()
	case len(s.word) > s.MaxWordRunes:
		s.word[len(s.word)-1].end = l.end // The word is unknown already.
	default:
		s.word = append(s.word, l)
	}
}

// endWord cuts the word into the longest pieces that the vocabulary has.
func (s *scanner) endWord() {
	word, before := s.word, len(s.tokens)
	s.word = s.word[:0]
	for from := 0; from < len(word); {
		id, n := s.longestPiece(word[from:], from > 0)
		if n == 0 || len(word) > s.MaxWordRunes {
			s.tokens = append(s.tokens[:before], Token{s.Unknown, word[0].start, word[len(word)-1].end})
			return
		}
		s.tokens = append(s.tokens, Token{id, word[from].start, word[from+n-1].end})
		from += n
	}
}

// longestPiece returns the longest piece that starts letters, and its length.
func (s *scanner) longestPiece(letters []letter, continues bool) (id int32, n int) {
	s.piece = s.piece[:0]
	if continues {
		s.piece = append(s.piece, s.Prefix...)
	}
	for i, l := range letters {
		s.piece = utf8.AppendRune(s.piece, l.r)
		if found, ok := s.Vocabulary[string(s.piece)]; ok {
			id, n = found, i+1
		}
	}
	return id, n
}
