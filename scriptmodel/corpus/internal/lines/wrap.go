package lines

import (
	"math"
	"slices"
	"strings"
)

const (
	// narrowest is the least width at which an editor wraps lines, and narrowestCell
	// that of a column or a table's cell, where it takes the words to show it.
	narrowest, narrowestCell = 32, 20
	// fullPercent of the width fills a line, since a page's letters differ in width.
	fullPercent = 90
	// So many of all breaks, or of those that seem inside a step, must end a full line.
	// The rest allows for a few that were typed by hand.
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
	case l.wrapped:
		return true
	case !item.marked:
		return open && long && l.indent > item.indent
	case l.indent > item.indent, item.count > 0 && below.count == item.count+1:
		return true
	case startsLower(l.Text):
		return open && (long || !startsLower(item.Text) || below.count != 1)
	}
	return open && long && !isName(l) && below.marked
}

// unwrap finds the lines that are the rest of a step. If nearly all lines are full,
// each block is a paragraph. Otherwise a sign counts at the end of a full line, if
// signs of its kind mostly stand there. It returns the lines that only words speak for.
func unwrap(blocks [][]Line) (guessed []int) {
	breaks, width := lineBreaks(blocks)
	isFull := func(b lineBreak) bool { return b.full }
	if width >= narrowest && Most(blocks, isEnded) && Most(breaks, func(b lineBreak) bool { return b.open }) &&
		100*count(breaks, isFull) >= paragraphPercent*len(breaks) {
		for i, block := range blocks {
			blocks[i] = []Line{joined(block, " ")}
		}
		return nil
	}
	mostly := func(sign, place func(lineBreak) bool, least int) bool {
		n := count(breaks, func(b lineBreak) bool { return sign(b) && place(b) })
		return n >= least && 100*n >= runOnPercent*count(breaks, sign)
	}
	const beyondChance = 3
	hasCase, hasWords := func(b lineBreak) bool { return b.byCase }, func(b lineBreak) bool { return b.byWords }
	wordsTell := width >= narrowestCell && mostly(hasWords, isFull, beyondChance)
	caseTells := (width >= narrowest || wordsTell) && mostly(hasCase, isFull, 1)
	brokenByHand := mostly(hasCase, func(b lineBreak) bool { return b.inPhrase || b.full && b.byWords }, 1)
	for _, b := range breaks {
		switch {
		case brokenByHand && b.inPhrase, caseTells && b.full && b.byCase && (b.long || b.byWords || wordsTell):
			b.below.wrapped = true
		case wordsTell && b.full && b.byWords:
			if b.below.wrapped = true; !b.inItem {
				guessed = append(guessed, b.below.Number)
			}
		}
	}
	return guessed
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
