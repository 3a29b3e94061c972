package english

import (
	"strings"

	"github.com/scriptmodel/toolkit/scriptmodel/internal/wordnet"
)

// A spelling gives one form to what a corpus writes in several ways, as with
// "seat belt", "seat-belt" and "seatbelt".
type spelling struct {
	entry  func(word string) *entry
	closed map[string]int // uses of each word, by compoundKey
	spaced map[pair]int   // uses of two words side by side, the second by compoundKey
	slips  slips
}

type pair struct{ first, second string }

// compoundKey lets hyphenated and plural forms count for the plain one.
func compoundKey(word string) string {
	return strings.TrimSuffix(strings.ReplaceAll(word, "-", ""), "s")
}

func newSpelling(steps [][]string, entry func(string) *entry) *spelling {
	sp := &spelling{entry: entry, closed: map[string]int{}, spaced: map[pair]int{}}
	uses := map[string]int{}
	for _, words := range steps {
		for i, word := range words {
			uses[word]++
			sp.closed[compoundKey(word)]++
			if i > 0 {
				sp.spaced[pair{words[i-1], compoundKey(word)}]++
			}
		}
	}
	sp.slips = newSlips(uses, entry)
	return sp
}

// apply returns the words of a step in their unified forms, and from which of the words each begins.
func (sp *spelling) apply(words []string) (unified []string, sources []int) {
	single, from := make([]string, 0, len(words)), make([]int, 0, len(words))
	for i, word := range words {
		for single = sp.appendWord(single, word, wordAt(words, i+1)); len(from) < len(single); {
			from = append(from, i)
		}
	}
	unified, sources = single[:0], from[:0]
	for i := 0; i < len(single); i++ {
		word := single[i]
		sources = append(sources, from[i])
		if next := wordAt(single, i+1); sp.joins(wordAt(unified, len(unified)-1), word, next, wordAt(single, i+2)) {
			word = sp.closedForm(word, next)
			i++
		}
		unified = append(unified, word)
	}
	return unified, sources
}

func wordAt(words []string, i int) string {
	if i < 0 || i >= len(words) {
		return "."
	}
	return words[i]
}

// appendWord appends a word, in two or more parts if it is better so.
func (sp *spelling) appendWord(words []string, word, next string) []string {
	if kindOf(word) != content || len(word) > longestWord {
		return append(words, word)
	}
	closed := strings.ReplaceAll(word, "-", "")
	first, second, splits := sp.parts(closed)
	switch {
	case splits && sp.prefersParts(wordAt(words, len(words)-1), first, second, next):
		return append(words, first, second)
	case closed == word:
		return append(words, sp.slips.repair(word))
	case sp.entry(closed).known():
		return append(words, closed)
	case sp.entry(word).known():
		return append(words, word)
	case splits && particles.has(second) || prefixes.has(word[:strings.IndexByte(word, '-')]):
		return append(words, closed)
	}
	return append(words, strings.Split(word, "-")...)
}

// parts cuts a word where the corpus has a space, or into a phrasal verb.
func (sp *spelling) parts(word string) (first, second string, ok bool) {
	for i := 2; i <= len(word)-2; i++ {
		first, second = word[:i], word[i:]
		if sp.spaced[pair{first, compoundKey(second)}] > 0 || particles.has(second) && isCompound(first, second, wordnet.Verb) {
			return first, second, true
		}
	}
	return "", "", false
}

func (sp *spelling) prefersParts(before, first, second, after string) bool {
	whole := sp.entry(first + second)
	switch {
	case prefixes.has(first) || !sp.entry(first).known() || !sp.entry(second).known():
		return false
	case particles.has(second) && sp.entry(first).verb.exists(): // "checkout the book", but not "the checkout"
		return articles.has(after) || subjectPronouns.has(before) || before == "." || before == "and" || before == "then"
	case kindOf(first) != content || kindOf(second) != content:
		return !whole.known()
	}
	return sp.spaced[pair{first, compoundKey(second)}] > sp.closed[compoundKey(first+second)]
}

// joins reports whether two words are better written as one.
func (sp *spelling) joins(before, first, second, after string) bool {
	if kindOf(first) != content && !prefixes.has(first) || isMark(second) {
		return false
	}
	switch {
	case prefixes.has(first):
		return kindOf(second) == content
	case particles.has(second): // "the check out desk", but not "check out the book"
		attested := sp.closed[compoundKey(first+second)] > 0 || articles.has(before) && sp.entry(sp.closedForm(first, second)).known()
		return attested && sp.expectsNoun(before) && !articles.has(after) && sp.entry(first).verbShare() > half
	case kindOf(second) != content || before == "." && sp.entry(first).verbShare() > half:
		return false
	}
	closed := sp.closed[compoundKey(first+second)]
	return closed > 0 && closed >= sp.spaced[pair{first, compoundKey(second)}]
}

// expectsNoun reports a word that a verb seldom follows.
func (sp *spelling) expectsNoun(word string) bool {
	switch word {
	case "for", "at", "during", "after", "before":
		return true
	case "her", "go", "come", "do", "get":
		return false
	}
	return articles.has(word) || kindOf(word) == content && sp.entry(word).verbShare() > mostly && !takesBareVerb.has(word)
}

// closedForm writes two words as one, with a hyphen only if WordNet wants it.
func (sp *spelling) closedForm(first, second string) string {
	if hyphenated := first + "-" + second; !sp.entry(first+second).known() && sp.entry(hyphenated).known() {
		return hyphenated
	}
	return first + second
}
