package text

import (
	"regexp"
	"strings"
	"unicode"

	"github.com/scriptmodel/toolkit/scriptmodel/corpus"
)

// nonAnswer matches the letters of what people type to say that they have nothing to say.
var nonAnswer = regexp.MustCompile(`^(sorry)?(i|im|iam)?(really)?(` +
	`na|nil|null|none|nothing(else|more)?|notapplicable|no(comment|answer|response)s?|` +
	`(have)?no(idea|clue)|notsure|unsure|idk|dunno|(dont|donot|cant|cannot)(know|remember|recall|say)|prefernotto(say|answer)` +
	`)(sorry)?$`)

// IsNonAnswer is [IsNonAnswer] for a step of t. An example, a turn of a conversation
// and what is known to be an activity always say something.
func (t *Text) IsNonAnswer(step *corpus.Step) bool {
	known := step.Seed != "" || step.Activity || t.Roles || t.Corpus.Steps == corpus.StepsActivities
	return !known && IsNonAnswer(step.Text)
}

// IsNonAnswer reports whether a whole step says nothing, as "n/a" and "???" do.
func IsNonAnswer(step string) bool {
	const longest = 40
	if len(step) > longest || step == "/" { // that is the first page of a website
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
