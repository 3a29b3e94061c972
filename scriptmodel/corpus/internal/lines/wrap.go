package lines

import (
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/scriptmodel/toolkit/scriptmodel/corpus/internal/grid"
)

// narrowest is the least width at which an editor wraps lines.
const narrowest = 32

// continuesItem reports whether a line is the rest of the item above, whose last line
// was above. The next line is below.
func continuesItem(item, above, l, below Line) bool {
	open := !EndsSentence(above.Text)
	long := above.indent+len(above.whole) >= narrowest
	switch {
	case l.marked || strings.HasSuffix(l.Text, ":"):
		return false
	case l.wrapped:
		return true
	case !item.marked:
		return open && long && l.indent > item.indent
	case l.indent > item.indent, item.count > 0 && below.count == item.count+1:
		return true
	case StartsLower(l.Text):
		return open && (long || !StartsLower(item.Text) || below.count != 1)
	}
	return open && long && !isName(l) && below.marked
}

// unwrap finds the lines that are the rest of a step, in text that an editor or a
// narrow column has wrapped. If nearly all lines are full, each block is a paragraph.
func unwrap(blocks [][]Line) {
	width := 0
	for _, block := range blocks {
		for _, l := range block {
			width = max(width, utf8.RuneCountInString(l.whole))
		}
	}
	// A line is full if the next word would not have fitted, give or take a page's narrow letters.
	isFull := func(above, l Line) bool {
		return !l.marked && 10*(utf8.RuneCountInString(above.whole)+1+utf8.RuneCountInString(firstWord(l.whole))) > 9*width
	}
	breaks, full, open, inPhrase := 0, 0, 0, 0
	for _, block := range blocks {
		for i, l := range block[1:] {
			if breaks++; !EndsSentence(block[i].Text) {
				open++
			}
			if isFull(block[i], l) {
				if full++; grid.Among(lastWord(block[i].Text), linking+" as and or") {
					inPhrase++
				}
			}
		}
	}
	paragraphs := width >= narrowest && 10*full >= 9*breaks && 2*open > breaks && grid.Most(blocks, endsInSentence)
	for i, block := range blocks {
		if paragraphs {
			blocks[i] = []Line{joined(block, " ")}
			continue
		}
		// Among steps that have capitals or full stops, a line in lower case stands out.
		capitals := startsUpper(block[0].Text) && grid.Count(block, func(l Line) bool { return startsUpper(l.Text) }) > 1
		stops := endsInSentence(block) && grid.Count(block, func(l Line) bool { return EndsSentence(l.Text) }) > 1
		for j, l := range block[1:] {
			if above := block[j]; !l.marked && StartsLower(l.Text) && !EndsSentence(above.Text) {
				first, endsMidPhrase := firstWord(l.Text), grid.Among(lastWord(above.Text), "the a an your my their of")
				block[j+1].wrapped = (capitals || stops) && (width >= narrowest && isFull(above, l) || endsMidPhrase || grid.Among(first, linking)) ||
					inPhrase > 1 && 4*inPhrase >= full && isFull(above, l) && (grid.Among(lastWord(above.Text), linking+" as and or") || !isVerb(first))
			}
		}
	}
}

// linking words tie an English phrase to the words on both sides of them.
const linking = "the a an your my their of to into onto from with for at by until"

func lastWord(text string) string { return text[strings.LastIndex(text, " ")+1:] }

// singleSpaced takes out the blank line that Word may put after every step. That
// shows where the steps have bullets, or wider gaps part the write-ups.
func singleSpaced(all []Line) []Line {
	const mostWords = 12
	isShort := func(l Line) bool { return strings.Count(l.Text, " ") < mostWords }
	for i := 1; i < len(all); i++ {
		if !all[i-1].blank() && !all[i].blank() {
			return all
		}
	}
	texts := slices.DeleteFunc(slices.Clone(all), Line.blank)
	narrow, wide := math.MaxInt, 0
	for i := 1; i < len(texts); i++ {
		gap := texts[i].Number - texts[i-1].Number
		narrow, wide = min(narrow, gap), max(wide, gap)
	}
	if !grid.Most(texts, isMarked) && (wide <= narrow || !grid.Most(texts, isShort)) {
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
