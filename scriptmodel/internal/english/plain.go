package english

import (
	"strings"
	"unicode"
)

// The shares of known words below which text is taken for another language.
// Short words such as "in" and "die" belong to many languages, so a step of a
// foreign corpus has to be wholly English.
const (
	englishCorpus = 0.6
	englishStep   = 0.5
)

func (p *Parser) isEnglish(words []string) bool {
	if p.foreign {
		return p.knownShare(words) == 1
	}
	return p.knownShare(words) >= englishStep
}

// knownShare returns the share of words that are English, leaving marks and
// numbers aside. It is 0 if that leaves nothing.
func (p *Parser) knownShare(words []string) float64 {
	known, all := 0, 0
	for _, word := range words {
		if !isMark(word) && !isNumber(word) {
			all++
			if p.entry(word).known() {
				known++
			}
		}
	}
	return float64(known) / float64(max(all, 1))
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
