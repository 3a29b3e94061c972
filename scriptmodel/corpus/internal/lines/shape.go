package lines

import (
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

// isName is true for "Ann", "Ann Lee (34)" and "P7": a few words, none in lower case.
func isName(l Line) bool {
	words := strings.Fields(l.Text)
	first, _ := utf8.DecodeRuneInString(strings.TrimLeft(l.Text, "*_[("))
	return !l.marked && len(words) <= 4 && unicode.IsUpper(first) && !slices.ContainsFunc(words, startsLower)
}

// counted matches "Participant 12", "respondent #3:" and "Person 2 (Ann)".
var counted = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^\W*(\pL[\pL.-]*(?: \pL+\.?)?)[ _#-]*\d+(?:\W*|\s*[(:,–-].*)$`)
})

// countedStem returns the words before the number of such a line, or "".
func countedStem(l Line) string {
	const longest = 80
	if len(l.Text) <= longest && strings.ContainsAny(l.Text, "0123456789") {
		if groups := counted().FindStringSubmatch(l.Text); groups != nil {
			return strings.ToLower(groups[1])
		}
	}
	return ""
}

// markNames marks the lines that name write-ups. One line cannot show that it
// is a name, but a file can: every block starts with a line of a kind that few
// other lines have, and no two are alike.
func markNames(blocks [][]Line) {
	var firsts, others []Line
	for i, block := range blocks {
		// A name may stand on its own above its list, and so may the file's title.
		if len(block) == 1 && i == 0 && len(blocks) > 2 && countedStem(block[0]) == "" && !isName(block[0]) {
			continue
		}
		if i > 0 && len(blocks[i-1]) == 1 && len(firsts) > 0 && firsts[len(firsts)-1].Number == blocks[i-1][0].Number && countedStem(block[0]) == "" {
			others = append(others, block...)
		} else {
			firsts, others = append(firsts, block[0]), append(others, block[1:]...)
		}
	}
	if len(firsts) == 0 || len(others) < len(firsts) {
		return
	}
	stem := countedStem(firsts[len(firsts)-1])
	sameStem := func(l Line) bool { return stem != "" && countedStem(l) == stem }
	switch {
	case Most(firsts, sameStem) && markHeadings(blocks, firsts, others, sameStem, true):
	case !slices.ContainsFunc(firsts, func(l Line) bool { return !isName(l) }):
		markHeadings(blocks, firsts, others, isName, false)
	}
}

// markHeadings marks the lines of a kind, if they can be names. Those among the
// others count only if anywhere is set.
func markHeadings(blocks [][]Line, firsts, others []Line, kind func(Line) bool, anywhere bool) bool {
	// Names are rarer than this among the other lines: a write-up has steps.
	const stepsPerName = 3
	names, texts, among := map[int]bool{}, map[string]bool{}, 0
	for i, l := range slices.Concat(firsts, others) {
		if !kind(l) {
			continue
		}
		if i >= len(firsts) {
			among++
		}
		if i < len(firsts) || anywhere {
			names[l.Number], texts[l.Text] = true, true
		}
	}
	if len(names) < 2 || len(texts) < len(names) || stepsPerName*among > len(others) {
		return false
	}
	for _, block := range blocks {
		for i := range block {
			block[i].heading = block[i].heading || names[block[i].Number]
		}
	}
	return true
}

// narrowest is the least width at which an editor wraps lines.
const narrowest = 40

// goesOn reports whether a line is the rest of the item above, whose last line
// was above. The next line is below.
func goesOn(item, above, l, below Line) bool {
	broken := above.indent+len(above.whole) >= narrowest && !endsSentence(above.Text)
	switch {
	case l.marked || strings.HasSuffix(l.Text, ":"):
		return false
	case item.marked:
		return l.indent > item.indent || item.count > 0 && below.count == item.count+1 || broken && (startsLower(l.Text) || !isName(l) && below.marked)
	}
	return broken && (l.indent > item.indent || startsLower(l.Text) && !startsLower(item.Text))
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
