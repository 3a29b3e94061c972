package encoder

import (
	"slices"
	"sort"

	"golang.org/x/text/cases"
	"golang.org/x/text/language"

	"github.com/scriptmodel/toolkit/scriptmodel/internal/bert/wordpiece"
)

// frameTokens counts the [CLS] and [SEP] around every text.
const frameTokens = 2

// A textReader turns text into what the model reads.
type textReader struct {
	tokenizer        *wordpiece.Tokenizer
	opening, closing int32
	// room is how many tokens fit between those two.
	room int
	// These are applied before the tokenizer's own rules.
	prompt    string
	lowercase bool
}

func (r *textReader) prepare(text string) string {
	text = r.prompt + text
	if r.lowercase {
		return cases.Lower(language.Und).String(text)
	}
	return text
}

// allTokens returns the tokens of text, however many.
func (r *textReader) allTokens(text string) []wordpiece.Token {
	return slices.Collect(r.tokenizer.Tokens(r.prepare(text)))
}

// frame returns the model's input for as many tokens as fit.
func (r *textReader) frame(tokens []wordpiece.Token) []int32 {
	ids := []int32{r.opening}
	for _, token := range tokens[:min(len(tokens), r.room)] {
		ids = append(ids, token.ID)
	}
	return append(ids, r.closing)
}

// locate chooses a window of a text's tokens that holds the span, and returns
// its first token, and the span's rows in the framed window. A span that
// touches no token takes every row.
func (r *textReader) locate(s span, tokens []wordpiece.Token) (window, from, to int) {
	start, end := len(r.prepare(s.Text[:s.Start])), len(r.prepare(s.Text[:s.End]))
	from = sort.Search(len(tokens), func(i int) bool { return tokens[i].End > start })
	to = sort.Search(len(tokens), func(i int) bool { return tokens[i].Start >= end })
	// Windows overlap by half, so that spans share them and have context on both sides.
	stride := max(1, r.room/2)
	window = max(0, (from+to-stride)/2) / stride * stride
	window = min(max(window, to-r.room), from, max(0, len(tokens)-r.room))
	if from >= to || start == end {
		return window, 0, min(len(tokens), r.room) + frameTokens
	}
	return window, 1 + from - window, 1 + min(to-window, r.room)
}
