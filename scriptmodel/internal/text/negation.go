package text

import (
	"strings"
	"unicode"
)

// isNegative reports whether an English text denies something or tells of a failure.
func isNegative(typed string) bool {
	for word := range strings.FieldsFuncSeq(strings.ToLower(typed), func(r rune) bool { return !unicode.IsLetter(r) && r != '\'' && r != '’' }) {
		switch word {
		case "no", "nope", "not", "never", "cannot", "cant", "dont", "doesnt", "didnt", "isnt", "wasnt", "wont", "couldnt",
			"unable", "unavailable", "unsuccessful", "unfortunately", "invalid", "incorrect", "fail", "fails", "failed", "failure",
			"refused", "refuses", "rejected", "rejects", "declined", "declines", "denied", "denies":
			return true
		}
		if strings.HasSuffix(word, "n't") || strings.HasSuffix(word, "n’t") {
			return true
		}
	}
	return false
}
