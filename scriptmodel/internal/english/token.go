package english

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// A token is a word or a mark. Each stage of the parser fills in more of it.
type token struct {
	text  string // in lower case
	entry *entry
	tag   string // the tagger's Penn Treebank tag
	kind  kind
	lemma string
	class Class

	inPhrase    bool // part of a noun phrase
	subject     bool
	subordinate bool

	// In prose:
	field  int // which of the sentence's space-separated fields holds it
	helper int // 1 + the index of the light verb that leads to it, or 0
}

// A sentence holds the tokens of a step, which may be several sentences.
type sentence []token

// edge is the entry of the full stop that at supplies. It is never written to.
var edge = entry{kind: stop}

// at returns token i, or a full stop beyond either end.
func (s sentence) at(i int) token {
	if i < 0 || i >= len(s) {
		return token{kind: stop, entry: &edge}
	}
	return s[i]
}

func isWordRune(r rune) bool { return unicode.IsLetter(r) || unicode.IsNumber(r) || unicode.IsMark(r) }

// fold gives one spelling to the ways in which a word can be typed.
func fold(text string) string {
	return strings.ReplaceAll(strings.ToLower(norm.NFKC.String(text)), "’", "'")
}

// split cuts a text into lower-case words and marks. A word keeps its inner
// hyphens and apostrophes, and a number its inner separators.
func split(text string) []string {
	text = strings.ReplaceAll(fold(text), "(s)", "")
	var words []string
	for field := range strings.FieldsSeq(text) {
		if isAddress(field) {
			words = append(words, strings.TrimFunc(field, func(r rune) bool { return !isWordRune(r) }))
		} else {
			words = appendWords(words, field)
		}
	}
	return slices.DeleteFunc(words, func(word string) bool { return word == "" })
}

// isAddress reports a web or mail address, which the parser treats as it does
// a number.
func isAddress(word string) bool {
	return strings.Contains(word, "://") || strings.HasPrefix(word, "www.") ||
		strings.Contains(word, "@") && strings.Contains(word, ".")
}

func appendWords(words []string, text string) []string {
	for text != "" {
		r, size := utf8.DecodeRuneInString(text)
		if isWordRune(r) {
			size = wordLength(text)
			words = append(words, text[:size])
		} else if mark := markFor(r); mark != "" {
			words = append(words, mark)
		}
		text = text[size:]
	}
	return words
}

func wordLength(text string) int {
	var previous rune
	for i, r := range text {
		if !isWordRune(r) {
			next, _ := utf8.DecodeRuneInString(text[min(i+1, len(text)):])
			joinsWord := (r == '-' || r == '\'') && isWordRune(next)
			joinsNumber := strings.ContainsRune("./:,", r) && unicode.IsDigit(previous) && unicode.IsDigit(next)
			if !joinsWord && !joinsNumber {
				return i
			}
		}
		previous = r
	}
	return len(text)
}

// markFor reduces punctuation to the few marks that matter to the parser.
func markFor(r rune) string {
	switch r {
	case '.', '!', '?', ';':
		return "."
	case ',', ':', '-', '–', '—':
		return ","
	case '(', '[':
		return "("
	case ')', ']':
		return ")"
	case '/', '&', '+':
		return string(r)
	}
	return ""
}

func isMark(word string) bool {
	r, _ := utf8.DecodeRuneInString(word)
	return !isWordRune(r)
}

func isNumber(word string) bool {
	r, _ := utf8.DecodeRuneInString(word)
	return unicode.IsNumber(r)
}

// expand writes out contractions and signs, and drops a list's numbering.
func expand(words []string) []string {
	if len(words) > 2 && isNumber(words[0]) && isMark(words[1]) {
		words = words[2:]
	}
	expanded := make([]string, 0, len(words)+1)
	for _, word := range words {
		expanded = appendExpanded(expanded, word)
	}
	return expanded
}

func appendExpanded(words []string, word string) []string {
	switch word {
	case "/":
		return append(words, "or")
	case "&", "+":
		return append(words, "and")
	case "can't", "cant", "cannot":
		return append(words, "can", "not")
	case "won't":
		return append(words, "will", "not")
	case "pls", "plz":
		return append(words, "please")
	case "dont", "doesnt", "didnt", "isnt", "arent", "wasnt", "werent":
		return append(words, strings.TrimSuffix(word, "nt"), "not")
	case "let's", "lets":
		return append(words, "let", "us")
	}
	if stem, ok := strings.CutSuffix(word, "n't"); ok && stem != "" {
		return append(words, stem, "not")
	}
	stem, clitic, _ := strings.Cut(word, "'")
	switch clitic {
	case "s":
		if k := functionKind(stem); subjectPronouns.has(stem) || stem == "it" || k == relative || k == adverb {
			return append(words, stem, "is")
		}
		return append(words, stem, "'s")
	case "m", "re":
		return append(words, stem, "are")
	case "ve":
		return append(words, stem, "have")
	case "ll", "d":
		return append(words, stem, "will")
	}
	return append(words, word)
}
