package lines

import (
	"math"
	"slices"
	"strings"
	"unicode/utf8"
)

const (
	// narrowest is the least width at which an editor wraps lines.
	narrowest = 32
	// fullPercent of the width fills a line, since a page's letters differ in width.
	fullPercent = 90
	// So many of all breaks, or of those above lower case, must end a full line. The
	// rest allows for a few that were typed by hand.
	paragraphPercent, runOnPercent = 90, 75
)

// goesOn reports whether a line is the rest of the item above, whose last line
// was above. The next line is below.
func goesOn(item, above, l, below Line) bool {
	open := !endsSentence(above.Text)
	long := above.indent+len(above.whole) >= narrowest
	switch {
	case l.marked || strings.HasSuffix(l.Text, ":"):
		return false
	case !item.marked:
		return open && long && l.indent > item.indent
	case l.indent > item.indent, item.count > 0 && below.count == item.count+1:
		return true
	case startsLower(l.Text):
		return open && (long || !startsLower(item.Text))
	}
	return open && long && !isName(l) && below.marked
}

// unwrap undoes an editor's wrapping, which shows in lines that end because the
// next word would not fit. If nearly all do, each block is a paragraph. If those
// above lower case do, steps start with a capital, and the rest of each is indented.
func unwrap(blocks [][]Line) {
	width, breaks, full, open := 0, 0, 0, 0
	for _, block := range blocks {
		for _, l := range block {
			width = max(width, utf8.RuneCountInString(l.whole))
		}
	}
	var lower, lowerAfterFull []*Line
	for _, block := range blocks {
		for i, l := range block[1:] {
			word, _, _ := strings.Cut(l.whole, " ")
			isFull := !l.marked && 100*utf8.RuneCountInString(block[i].whole+" "+word) > fullPercent*width
			if breaks++; isFull {
				full++
			}
			if !endsSentence(block[i].Text) {
				open++
			}
			if !l.marked && startsLower(l.Text) {
				if lower = append(lower, &block[i+1]); isFull {
					lowerAfterFull = append(lowerAfterFull, &block[i+1])
				}
			}
		}
	}
	ended := Most(blocks, func(block []Line) bool { return endsSentence(block[len(block)-1].Text) })
	switch {
	case width < narrowest:
	case ended && 100*full >= paragraphPercent*breaks && 2*open > breaks:
		for i, block := range blocks {
			blocks[i] = []Line{joined(block, " ")}
		}
	case 100*len(lowerAfterFull) >= runOnPercent*len(lower) && !Most(blocks, func(block []Line) bool { return startsLower(block[0].Text) }):
		for _, l := range lowerAfterFull {
			l.indent = math.MaxInt32
		}
	}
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
