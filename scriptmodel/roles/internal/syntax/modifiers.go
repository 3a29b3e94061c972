package syntax

import (
	"cmp"
	"slices"
	"strings"
)

// The deep keys of modifiers.
const (
	time      = "time"
	cause     = "cause"
	manner    = "manner"
	direction = "direction"
	discourse = "discourse"
	adverbial = "adverbial"
	place     = "place"
)

// StandsAlone reports whether a deep key is a role already: a kind of modifier
// that means the same with every verb. A place is not, since "go there" has
// the role of "go to town".
func StandsAlone(deepKey string) bool {
	return slices.Contains([]string{time, cause, manner, direction, discourse, adverbial, "neg", "aux"}, deepKey)
}

// English has few words of each of these kinds.
var (
	adverbs = kinds(map[string]string{
		time: `now then today tomorrow yesterday tonight always often sometimes usually ever again still already yet
			soon later early earlier late recently currently previously formerly finally eventually immediately first
			once twice ago before after afterwards since until when whenever while meanwhile forever anymore long
			daily rarely frequently initially originally shortly next last lately occasionally anytime`,
		place:     "here there where home abroad somewhere anywhere everywhere elsewhere nowhere outside inside nearby",
		direction: "back out in up down away off over around forward through along across on ahead",
		cause:     "because why",
		discourse: "however also too please though anyway therefore thus indeed",
	})
	conjunctions = kinds(map[string]string{
		time:       "when whenever while before after until till once upon",
		cause:      "because since",
		adverbial:  "if unless although though whereas",
		manner:     "by",
		"advcl_to": "so order",
	})
	prepositions = kinds(map[string]string{
		time:  "before after until till during since upon throughout",
		cause: "because due",
	})
	timeNouns = kinds(map[string]string{
		time: `time moment second minute hour day night week weekend month year decade century
			morning noon afternoon evening midnight today tomorrow yesterday tonight am pm a.m. p.m. o'clock
			monday tuesday wednesday thursday friday saturday sunday spring summer autumn winter season period date past future
			january february march april may june july august september october november december`,
	})
)

func kinds(lists map[string]string) map[string]string {
	kindOf := map[string]string{}
	for kind, list := range lists {
		for word := range strings.FieldsSeq(list) {
			kindOf[word] = kind
		}
	}
	return kindOf
}

// adverbKey takes an adverb that describes, after its verb, for one of manner.
func adverbKey(lemma string, afterVerb bool) string {
	describes := strings.HasSuffix(lemma, "ly") || slices.Contains([]string{"well", "better", "best", "hard", "fast", "together"}, lemma)
	return cmp.Or(adverbs[lemma], choose(lemma == "how" || afterVerb && describes, manner, adverbial))
}

// clauseKey returns the kind of an adverbial clause, or "" if it has none.
func clauseKey(marker string) string {
	return choose(marker == "", adverbial, conjunctions[marker])
}

func obliqueKey(preposition, noun string) string {
	if isTimeNoun(noun) {
		return time
	}
	return cmp.Or(prepositions[preposition], withMarker("obl", preposition))
}

// isTimeNoun also knows years, and times of day such as 9:30.
func isTimeNoun(lemma string) bool {
	marks := strings.Trim(lemma, "0123456789")
	year := marks == "" && len(lemma) == 4 && lemma >= "1500" && lemma < "2100"
	return year || marks == ":" && len(lemma) > 3 || timeNouns[lemma] != ""
}
