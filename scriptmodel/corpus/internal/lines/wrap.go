package lines

import (
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/scriptmodel/toolkit/scriptmodel/internal/wordnet"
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

// A lineBreak is between two lines of a block.
type lineBreak struct {
	below *Line
	// full is set if the next word would not have fitted, long if the line above
	// is as wide as an editor's, and open if no sentence ends here.
	full, long, open bool
	// Both are signs that a step goes on: lower case among steps that have capitals
	// or stops, and words with which no English step ends or starts.
	byCase, byWords bool
	// inPhrase is set where both are too plain to need a full line, and inItem in a list with markers.
	inPhrase, inItem bool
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
	byWords := width >= narrowestCell && mostly(hasWords, isFull, beyondChance)
	byCase := (width >= narrowest || byWords) && mostly(hasCase, isFull, 1)
	byHand := mostly(hasCase, func(b lineBreak) bool { return b.inPhrase || b.full && b.byWords }, 1)
	for _, b := range breaks {
		b.below.wrapped = byHand && b.inPhrase || b.full && (byCase && b.byCase && (b.long || b.byWords || byWords) || byWords && b.byWords)
		if b.below.wrapped && !b.byCase && !b.inItem {
			guessed = append(guessed, b.below.Number)
		}
	}
	return guessed
}

func isEnded(block []Line) bool { return endsSentence(block[len(block)-1].Text) }

// lineBreaks also returns the width of the longest line.
func lineBreaks(blocks [][]Line) (breaks []lineBreak, width int) {
	english := false
	for _, block := range blocks {
		for _, l := range block {
			width = max(width, utf8.RuneCountInString(l.whole))
			english = english || strings.Contains(l.Text+" ", " the ") || strings.HasPrefix(l.Text, "the ")
		}
	}
	for _, block := range blocks {
		capitals := count(block, func(l Line) bool { return StartsUpper(l.Text) })
		opener, _, _ := strings.Cut(block[0].Text, " ")
		gerunds := strings.HasSuffix(opener, "ing")
		stops := count(block, func(l Line) bool { return endsSentence(l.Text) })
		for i, l := range block[1:] {
			above := block[i]
			word, _, _ := strings.Cut(l.whole, " ")
			b := lineBreak{below: &block[i+1], open: !endsSentence(above.Text), long: len(above.whole) >= narrowest, inItem: block[0].marked}
			b.full = !l.marked && 100*utf8.RuneCountInString(above.whole+" "+word) > fullPercent*width
			if !l.marked && b.open && startsLower(l.Text) {
				last := above.Text[strings.LastIndex(above.Text, " ")+1:]
				b.byWords = english && (isOneOf(last, linking+" and or") || !startsStep(l.Text, gerunds))
				b.byCase = !startsLower(block[0].Text) && (capitals > 1 || b.byWords || !english) || stops > 1 && isEnded(block)
				b.inPhrase = b.byWords && b.byCase && capitals > 1 && (isOneOf(last, linking) || isOneOf(word, linking))
			}
			breaks = append(breaks, b)
		}
	}
	return breaks, width
}

// linking words tie an English phrase to the words on both sides of them.
const linking = "the a an your my their of to into onto from with for at by until"

// startsStep is true for English that starts with a verb, a subject or a word of time.
func startsStep(text string, gerunds bool) bool {
	word, rest, _ := strings.Cut(text, " ")
	word = strings.TrimRight(word, ",.")
	return isVerb(word) || rest != "" && (wordnet.Frequency(word, wordnet.Verb) > 0 || gerunds && strings.HasSuffix(word, "ing") || strings.HasSuffix(word, "ly") ||
		isOneOf(word, "i you we he she they first then next now after afterwards before when while once if also"))
}

func isOneOf(word, words string) bool { return strings.Contains(" "+words+" ", " "+word+" ") }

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
