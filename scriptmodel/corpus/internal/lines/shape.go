package lines

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/scriptmodel/toolkit/scriptmodel/corpus/internal/grid"
)

// sentenceEnd matches the end of a sentence that is not a text's last.
var sentenceEnd = grid.Pattern(`\pL\pL[.!?]["')]?\s+\S|[。！？].`)

// IsProse reports whether text is too long to be meant as one step.
func IsProse(text string) bool {
	// A step of a list seldom has more words than this, or half as many in two sentences.
	const mostWords = 20
	// Chinese and Japanese have no spaces, so a sentence counts as a short step's words.
	const sentenceWords = 5
	words := max(strings.Count(text, " ")+1, strings.Count(text, "。")*sentenceWords)
	return words > mostWords || words >= mostWords/2 && sentenceEnd().MatchString(text)
}

func isProse(l Line) bool  { return !l.marked && IsProse(l.Text) }
func isMarked(l Line) bool { return l.marked }

// StartsLower reports whether text starts with a small letter.
func StartsLower(text string) bool {
	r, _ := utf8.DecodeRuneInString(text)
	return unicode.IsLower(r)
}

func startsUpper(text string) bool {
	r, _ := utf8.DecodeRuneInString(text)
	return unicode.IsUpper(r)
}

// EndsSentence reports whether text ends in a full stop or the like.
func EndsSentence(text string) bool { return strings.TrimRight(text, ".!?。") != text }

func endsInSentence(block []Line) bool { return EndsSentence(block[len(block)-1].Text) }

func firstWord(text string) string {
	word, _, _ := strings.Cut(text, " ")
	return strings.ToLower(word)
}
