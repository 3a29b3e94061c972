package lines

import (
	"strings"
	"unicode/utf8"

	"github.com/scriptmodel/toolkit/scriptmodel/internal/wordnet"
)

// A lineBreak is between two lines of a block, with the signs that a step goes on over it.
type lineBreak struct {
	below *Line
	// full is set if the next word would not have fitted, long if the line above
	// is as wide as an editor's, and open if no sentence ends here.
	full, long, open bool
	// byCase is for lower case among steps that have capitals or stops, and byWords
	// for words with which no English step ends or starts.
	byCase, byWords bool
	// inPhrase is set where both are too plain to need a full line.
	inPhrase bool
	// inItem is set in a list with bullets or numbers.
	inItem bool
}

// lineBreaks also returns the width of the longest line.
func lineBreaks(blocks [][]Line) (breaks []lineBreak, width int) {
	english := false
	for _, block := range blocks {
		for _, l := range block {
			width, english = max(width, utf8.RuneCountInString(l.whole)), english || isOneOf("the", l.Text)
		}
	}
	for _, block := range blocks {
		capitals := count(block, func(l Line) bool { return StartsUpper(l.Text) }) > 1
		stops := count(block, func(l Line) bool { return endsSentence(l.Text) }) > 1 && isEnded(block)
		for i, l := range block[1:] {
			above := block[i]
			last, next := above.Text[strings.LastIndex(above.Text, " ")+1:], firstWord(l.whole)
			b := lineBreak{below: &block[i+1], open: !endsSentence(above.Text), long: len(above.whole) >= narrowest, inItem: block[0].marked}
			b.full = !l.marked && 100*utf8.RuneCountInString(above.whole+" "+next) > fullPercent*width
			if !l.marked && b.open && startsLower(l.Text) {
				b.byWords = english && (isOneOf(last, linking+" and or") || !startsStep(l.Text, block[0].Text))
				b.byCase = stops || !startsLower(block[0].Text) && (capitals || b.byWords || !english)
				b.inPhrase = b.byWords && b.byCase && capitals && (isOneOf(last, linking) || isOneOf(next, linking))
			}
			breaks = append(breaks, b)
		}
	}
	return breaks, width
}

const (
	// linking words tie an English phrase to the words on both sides of them.
	linking = "the a an your my their of to into onto from with for at by until"
	// opening words start a step, though they are no verbs.
	opening = "i you we he she they first then next now after afterwards before when while once if also"
)

// startsStep is true for English that starts as a step does, or in -ing as the first step did.
func startsStep(text, firstStep string) bool {
	word := strings.TrimRight(firstWord(text), ",.")
	if !strings.Contains(text, " ") {
		return isVerb(word)
	}
	return wordnet.Frequency(word, wordnet.Verb) > 0 || isOneOf(word, opening) || strings.HasSuffix(word, "ly") ||
		strings.HasSuffix(word, "ing") && strings.HasSuffix(firstWord(firstStep), "ing")
}

func isEnded(block []Line) bool { return endsSentence(block[len(block)-1].Text) }

func isOneOf(word, words string) bool { return strings.Contains(" "+words+" ", " "+word+" ") }

func firstWord(text string) string {
	word, _, _ := strings.Cut(text, " ")
	return strings.ToLower(word)
}
