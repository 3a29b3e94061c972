package english

import (
	"strings"

	"github.com/scriptmodel/toolkit/scriptmodel/internal/wordnet"
)

// IsFunctionWord reports whether a word in lower case is grammar, as "the" and "could" are.
func IsFunctionWord(word string) bool {
	return functionKind(word) != content && !IsNumeral(word) || wordList("have has had do does did yeah yep nope").has(word)
}

// IsStopWord reports whether a word in lower case says nothing of a text's subject:
// a function word, a courtesy, or a verb that suits any subject.
func IsStopWord(word string) bool {
	const others wordList = "hello hi bye goodbye thank thanks sorry okay ok yeah sure right well um uh" +
		" do does did don have has had get got go going went want wanted need needed like know let help ll re ve s t d m"
	return functionKind(word) != content || others.has(word)
}

// IsNumeral reports whether a word in lower case is a number.
func IsNumeral(word string) bool { return functionKind(word) == numeral || word == "zero" }

// IsCommonWord reports whether a word in lower case is in the dictionary as more than a proper name.
func IsCommonWord(word string) bool {
	for _, base := range []string{strings.TrimSuffix(word, "ness"), strings.TrimPrefix(word, "re"), strings.TrimPrefix(word, "un"), strings.TrimPrefix(word, "pre")} {
		if base != word && len(base) > 3 && IsCommonWord(base) {
			return true
		}
	}
	for _, pos := range []wordnet.POS{wordnet.Verb, wordnet.Adjective, wordnet.Adverb} {
		if wordnet.Frequency(wordnet.Lemma(word, pos), pos) > 0 {
			return true
		}
	}
	return functionKind(word) != content || wordnet.IsCommonNoun(wordnet.Lemma(word, wordnet.Noun))
}

// IsFiller reports whether a word in lower case only fills a pause or opens a turn.
func IsFiller(word string) bool {
	return wordList("uh um er mm hmm ah oh ok okay alright well so and sure oops wow").has(word)
}

// IsNegation reports whether a word in lower case denies what follows it.
func IsNegation(word string) bool {
	return negations.has(word) || word == "cannot" || word == "unable" || strings.HasSuffix(fold(word), "n't")
}

// IsDayOrMonth reports whether a word in lower case names one, in full or by its first letters.
func IsDayOrMonth(word string) bool {
	const names = " monday tuesday wednesday thursday friday saturday sunday january february march april may june july august september october november december"
	return len(word) >= 3 && strings.Contains(names, " "+word)
}
