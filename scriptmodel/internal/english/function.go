package english

import "strings"

// A kind is a part of speech.
type kind uint8

const (
	content kind = iota // a noun, verb, adjective or adverb, not yet told apart
	noun
	verb
	adjective
	adverb
	numeral
	determiner
	pronoun
	possessive // the 's of "driver's"
	preposition
	infinitive // "to", until it proves to be a preposition
	conjunction
	subordinator
	relative
	auxiliary
	modal
	punctuation
	stop // the edge of a sentence
)

// functionKind returns the usual kind of a function word, and content for any
// other word.
func functionKind(word string) kind {
	switch word {
	case "a", "an", "the", "my", "your", "his", "her", "its", "our", "their", "ur", "this", "these", "those",
		"some", "any", "each", "every", "all", "both", "another", "no", "either", "neither", "such",
		"many", "much", "few", "several", "whichever", "whose":
		return determiner
	case "i", "you", "u", "he", "she", "it", "we", "they", "me", "him", "us", "them", "mine", "yours", "hers", "ours", "theirs",
		"myself", "yourself", "himself", "herself", "itself", "ourselves", "yourselves", "themselves", "oneself", "self",
		"something", "anything", "everything", "nothing", "someone", "anyone", "everyone", "somebody", "anybody",
		"everybody", "nobody", "none", "ones":
		return pronoun
	case "about", "above", "across", "against", "along", "alongside", "among", "amongst", "around", "at", "atop", "behind", "below",
		"beneath", "beside", "besides", "between", "beyond", "by", "despite", "down", "during", "except", "for", "from", "in",
		"inside", "into", "near", "of", "off", "on", "onto", "out", "outside", "over", "per", "than", "through", "thru",
		"throughout", "toward", "towards", "under", "underneath", "unto", "up", "upon", "via", "with", "within", "without",
		"aboard", "onboard", "according", "depending", "including", "regarding", "away", "aside", "apart", "together":
		return preposition
	case "to":
		return infinitive
	case "and", "or", "but", "nor", "plus":
		return conjunction
	case "when", "whenever", "if", "unless", "after", "before", "until", "till", "til", "untill", "while", "whilst", "once", "as",
		"because", "since", "although", "though", "whether", "so":
		return subordinator
	case "that", "which", "who", "whom", "what", "whatever", "where", "wherever", "how", "why", "whoever":
		return relative
	case "be", "am", "is", "are", "was", "were", "been", "being":
		return auxiliary
	case "can", "could", "may", "might", "must", "shall", "should", "will", "would", "ought":
		return modal
	case "not", "never", "then", "now", "please", "also", "just", "again", "there", "here", "very", "too", "always", "etc",
		"already", "else", "maybe", "perhaps", "soon", "ahead", "almost", "even", "only", "still", "often", "later",
		"afterward", "afterwards", "meanwhile", "otherwise", "instead", "yet", "ever", "somewhere", "anywhere", "twice",
		"online", "least", "enough", "hey", "oh", "yes":
		return adverb
	case "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve", "fifteen",
		"twenty", "thirty", "forty", "fifty", "sixty", "hundred", "thousand":
		return numeral
	}
	return content
}

// A wordList has a space between each two words.
type wordList string

func (l wordList) has(word string) bool {
	for each := range strings.SplitSeq(string(l), " ") {
		if each == word {
			return true
		}
	}
	return false
}

const (
	articles        wordList = "a an the my your his her its our their ur"
	subjectPronouns wordList = "i you u he she we they"
	negations       wordList = "not never no without"
	prefixes        wordList = "pre re un non"
	// directions are the particles that seldom govern a noun phrase.
	directions wordList = "up down out off away back aside apart together"
	particles           = directions + " in on over around through along about by inside outside"
)

// Verbs, by what follows them.
const (
	// These say little when another verb follows, as in "begin to pour" and "keep stirring".
	takesClause wordList = "begin start continue keep try need want have proceed remember forget like wish"
	// In prose, so do those of "decide to go" and of "finish eating".
	leadsToInfinitive          = takesClause + " decide go get come plan choose opt manage use suppose love hope prefer help seem be attempt"
	takesGerund       wordList = "begin start continue keep try finish stop go like love enjoy"

	takesAdjective  wordList = "be get become stay remain feel look seem keep turn make go stand sit serve" // "get ready"
	takesBareVerb   wordList = "let help watch have"                                                        // "let it cool"
	takesInfinitive wordList = "wait allow ask want use tell need"                                          // "wait for the rain to stop"
	takesTwoObjects wordList = "give hand show tell pay ask offer send bring pass read serve"               // "hand the clerk money"

	// After these, "in" or "on" names a place, though WordNet also lists "walk in" and "sit in".
	movements wordList = "go walk step sit stand ride fly drive run climb lie stay wait"
	// A particle changes the sense of these whatever follows, as in "turn on" and "get in".
	prefersParticle wordList = "get turn switch"
)
