package text

import (
	"regexp"
	"strings"
	"unicode"
)

// nonAnswer matches the letters of what people type to say that they have nothing to say.
var nonAnswer = regexp.MustCompile(`^(sorry)?(i|im|iam)?(really)?(` +
	`na|nil|null|none|nothing(else|more)?|notapplicable|no(comment|answer|response)s?|` +
	`(have)?no(idea|clue)|notsure|unsure|idk|dunno|(dont|donot|cant|cannot)(know|remember|recall|say)|prefernotto(say|answer)` +
	`)(sorry)?$`)

// IsNonAnswer reports whether a whole step says nothing, as "n/a" and "???" do.
func IsNonAnswer(step string) bool {
	const longest = 40
	if len(step) > longest {
		return false
	}
	letters := strings.Map(func(r rune) rune {
		if unicode.IsPunct(r) || unicode.IsSpace(r) {
			return -1
		}
		return unicode.ToLower(r)
	}, step)
	return letters == "" || nonAnswer.MatchString(letters)
}
