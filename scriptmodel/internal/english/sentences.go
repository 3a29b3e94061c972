package english

import (
	"strings"
	"unicode"

	"github.com/rivo/uniseg"
)

// Sentences cuts a paragraph of any language at Unicode's sentence boundaries
// (UAX #29). They are verbatim pieces of it, without the spaces between them.
// A piece with no letter, such as "2.", stays with its neighbour.
func Sentences(paragraph string) []string {
	var sentences []string
	start, end, state := 0, 0, -1
	lastLetter := strings.LastIndexFunc(paragraph, unicode.IsLetter)
	// Unicode ends a sentence at a line's end, but paragraphs are often wrapped.
	rest, lettered := strings.NewReplacer("\n", " ", "\r", " ").Replace(paragraph), false
	for rest != "" {
		var piece string
		piece, rest, state = uniseg.FirstSentenceInString(rest, state)
		end += len(piece)
		lettered = lettered || strings.ContainsFunc(piece, unicode.IsLetter)
		if rest != "" && (!lettered || end > lastLetter || endsInTitle(piece)) {
			continue
		}
		if sentence := strings.TrimSpace(paragraph[start:end]); sentence != "" {
			sentences = append(sentences, sentence)
		}
		start, lettered = end, false
	}
	return sentences
}

// endsInTitle reports the abbreviations that a capital follows in mid-sentence.
func endsInTitle(text string) bool {
	text = strings.TrimSpace(text)
	return wordList("Mr. Mrs. Ms. Dr. Prof. St. Mt. e.g. i.e. vs.").has(text[strings.LastIndexAny(text, " (")+1:])
}

// isAbbreviation reports a word whose full stop need not end a clause.
func isAbbreviation(word string) bool {
	return len(word) == 1 || wordList("mr mrs ms dr prof st mt vs etc approx min mins hr hrs sec tsp tbsp tbs oz lb lbs qt pkg ft").has(word)
}
