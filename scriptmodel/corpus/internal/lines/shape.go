package lines

import (
	"math"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"
)

// sentenceEnd matches the end of a sentence that is not a text's last.
var sentenceEnd = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\pL\pL[.!?]["')]?\s+\S|[。！？].`) })

// IsProse reports whether text is too long to be meant as one step.
func IsProse(text string) bool {
	// A step of a list seldom has more words than this, or half as many in two sentences.
	const mostWords = 20
	words := max(strings.Count(text, " ")+1, strings.Count(text, "。")*mostWords/4)
	return words > mostWords || words >= mostWords/2 && sentenceEnd().MatchString(text)
}

// Most reports whether more than half of the items pass a test.
func Most[T any](items []T, test func(T) bool) bool {
	n := 0
	for _, item := range items {
		if test(item) {
			n++
		}
	}
	return 2*n > len(items)
}

func isProse(l Line) bool  { return !l.marked && IsProse(l.Text) }
func isMarked(l Line) bool { return l.marked }

func startsLower(text string) bool {
	r, _ := utf8.DecodeRuneInString(text)
	return unicode.IsLower(r)
}

func endsSentence(text string) bool { return strings.TrimRight(text, ".!?。") != text }

// narrowest is the least width at which an editor wraps lines.
const narrowest = 32

// goesOn reports whether a line is the rest of the item above, whose last line
// was above. The next line is below.
func goesOn(item, above, l, below Line) bool {
	broken := above.indent+len(above.whole) >= narrowest && !endsSentence(above.Text)
	inMidSentence := startsLower(l.Text) && !startsLower(item.Text) && !endsSentence(above.Text)
	switch {
	case l.marked || strings.HasSuffix(l.Text, ":"):
		return false
	case item.marked:
		return l.indent > item.indent || item.count > 0 && below.count == item.count+1 || inMidSentence ||
			broken && (startsLower(l.Text) || !isName(l) && below.marked)
	}
	return broken && (l.indent > item.indent || inMidSentence)
}

// isWrapped reports whether the blocks are paragraphs that an editor has wrapped.
// In such a file, nearly every line ends because the next word would not fit.
func isWrapped(blocks [][]Line) bool {
	width, breaks, full, open := 0, 0, 0, 0
	for _, block := range blocks {
		for _, l := range block {
			width = max(width, utf8.RuneCountInString(l.whole))
		}
	}
	for _, block := range blocks {
		for i, l := range block[1:] {
			word, _, _ := strings.Cut(l.whole, " ")
			// Some room is allowed for, since a page's letters differ in width.
			if breaks++; !l.marked && 10*utf8.RuneCountInString(block[i].whole+" "+word) > 9*width {
				full++
			}
			if !endsSentence(block[i].Text) {
				open++
			}
		}
	}
	ended := Most(blocks, func(block []Line) bool { return endsSentence(block[len(block)-1].Text) })
	return width >= narrowest && ended && 10*full >= 9*breaks && 2*open > breaks
}

// singleSpaced takes out the blank line that Word may put after every step. That
// shows where the steps have bullets, or wider gaps part the write-ups.
func singleSpaced(all []Line) []Line {
	const mostWords = 12
	isShort := func(l Line) bool { return strings.Count(l.Text, " ") < mostWords }
	texts := slices.DeleteFunc(slices.Clone(all), Line.blank)
	narrow, wide := math.MaxInt, 0
	for i := 1; i < len(texts); i++ {
		gap := texts[i].Number - texts[i-1].Number
		narrow, wide = min(narrow, gap), max(wide, gap)
	}
	if narrow == 1 || !Most(texts, isMarked) && (wide <= narrow || !Most(texts, isShort)) {
		return all
	}
	all = all[:0]
	for i, l := range texts {
		if i > 0 && l.Number-texts[i-1].Number > narrow {
			all = append(all, Line{})
		}
		all = append(all, l)
	}
	return all
}
