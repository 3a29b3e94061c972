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
			"unable", "unavailable", "unsuccessful", "unfortunately", "invalid", "incorrect", "wrong", "error",
			"fail", "fails", "failed", "failure",
			"refuse", "refused", "refuses", "reject", "rejected", "rejects", "decline", "declined", "declines", "deny", "denied", "denies":
			return true
		}
		if strings.HasSuffix(word, "n't") || strings.HasSuffix(word, "n’t") {
			return true
		}
	}
	return false
}
