package english

import (
	"strings"
	"unicode"
)

// englishPercent of a corpus's words make it English. It is over half, since other
// languages share many short words with English.
const englishPercent = 60

// isForeign reports a corpus with too few English words.
func (p *Parser) isForeign(words []string) bool {
	known, unknown := p.countKnown(words)
	return 100*known < englishPercent*(known+unknown)
}

// isEnglish lets a step have one unknown word, or a third of them. Short words
// such as "in" and "die" belong to many languages, so a step of a foreign
// corpus may have none.
func (p *Parser) isEnglish(words []string) bool {
	known, unknown := p.countKnown(words)
	if p.foreign {
		return known > 1 && unknown == 0
	}
	return known > 0 && unknown <= max(1, known/2)
}

// countKnown leaves marks and numbers aside.
func (p *Parser) countKnown(words []string) (known, unknown int) {
	for _, word := range words {
		switch {
		case isMark(word) || isNumber(word):
		case p.entry(word).known():
			known++
		default:
			unknown++
		}
	}
	return known, unknown
}

// plainStep makes a step of bare words.
func plainStep(words []string) Step {
	var step Step
	for _, word := range words {
		if !isMark(word) {
			step.Predicate = appendPieces(step.Predicate, word)
		}
	}
	for _, piece := range step.Predicate {
		step.Words = append(step.Words, Word{Lemma: piece})
	}
	return step
}

// appendPieces appends a word, or, where its script has no spaces and it may
// be a whole sentence, each pair of neighbouring characters.
func appendPieces(pieces []string, word string) []string {
	for word != "" {
		end := len(word)
		unspaced := strings.IndexFunc(word, isUnspaced) == 0
		if i := strings.IndexFunc(word, func(r rune) bool { return isUnspaced(r) != unspaced }); i > 0 {
			end = i
		}
		if run := []rune(word[:end]); unspaced && len(run) > 2 {
			for i := range len(run) - 1 {
				pieces = append(pieces, string(run[i:i+2]))
			}
		} else {
			pieces = append(pieces, word[:end])
		}
		word = word[end:]
	}
	return pieces
}

func isUnspaced(r rune) bool {
	const longVowel = 'ー' // Unicode gives this Japanese sign no script
	return r == longVowel || unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana,
		unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar)
}
