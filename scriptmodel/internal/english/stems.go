package english

import (
	"slices"
	"strings"
	"unicode"
)

// stemLength is short enough to join a word's forms in most languages.
const stemLength = 5

// Stems returns the distinct words of a text in any language, each in lower case
// and cut to its first letters. A word with a digit is a code, and stays whole.
func Stems(text string) []string {
	var pieces, stems []string
	for word := range strings.FieldsFuncSeq(strings.ToLower(text), func(r rune) bool { return !unicode.In(r, unicode.L, unicode.M, unicode.N) }) {
		pieces = appendPieces(pieces, word)
	}
	for _, stem := range pieces {
		if letters := []rune(stem); len(letters) > stemLength && !strings.ContainsFunc(stem, unicode.IsDigit) {
			stem = stem[:len(string(letters[:stemLength]))]
		}
		if !slices.Contains(stems, stem) {
			stems = append(stems, stem)
		}
	}
	return slices.Clone(stems) // without spare room, as a large corpus keeps millions
}
