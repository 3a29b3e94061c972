package english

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

func isArticle(word string) bool {
	switch word {
	case "a", "an", "the", "my", "your", "his", "her", "its", "our", "their", "ur":
		return true
	}
	return false
}

func isSubjectPronoun(word string) bool {
	switch word {
	case "i", "you", "u", "he", "she", "we", "they":
		return true
	}
	return false
}

func isParticle(word string) bool {
	switch word {
	case "in", "on", "over", "around", "through", "along", "about", "by", "inside", "outside":
		return true
	}
	return isDirection(word)
}

// isDirection reports the particles that seldom govern a noun phrase.
func isDirection(word string) bool {
	switch word {
	case "up", "down", "out", "off", "away", "back", "aside", "apart", "together":
		return true
	}
	return false
}

// takesClause reports the verbs that say little when another verb follows, as
// in "begin to pour" and "keep stirring".
func takesClause(lemma string) bool {
	switch lemma {
	case "begin", "start", "continue", "keep", "try", "need", "want", "have", "proceed", "remember", "forget", "like", "wish":
		return true
	}
	return false
}

// takesAdjective reports the verbs that an adjective completes, as in "get ready".
func takesAdjective(lemma string) bool {
	switch lemma {
	case "be", "get", "become", "stay", "remain", "feel", "look", "seem", "keep", "turn", "make", "go", "stand", "sit", "serve":
		return true
	}
	return false
}

// takesBareVerb reports the verbs whose object is the subject of a further
// verb, as in "let it cool".
func takesBareVerb(lemma string) bool {
	return lemma == "let" || lemma == "help" || lemma == "watch" || lemma == "have"
}

// takesTwoObjects reports the verbs of "hand the clerk money".
func takesTwoObjects(lemma string) bool {
	switch lemma {
	case "give", "hand", "show", "tell", "pay", "ask", "offer", "send", "bring", "pass", "read", "serve":
		return true
	}
	return false
}

// isMovement reports the verbs after which "in" or "on" names a place, though
// WordNet also lists them together, as it does "walk in" and "sit in".
func isMovement(lemma string) bool {
	switch lemma {
	case "go", "walk", "step", "sit", "stand", "ride", "fly", "drive", "run", "climb", "lie", "stay", "wait":
		return true
	}
	return false
}

// prefersParticle reports the verbs of "turn on" and "get in", whose sense the
// particle changes whatever follows.
func prefersParticle(lemma string) bool {
	return lemma == "get" || lemma == "turn" || lemma == "switch"
}

// takesInfinitive reports the verbs whose object is often followed by "to" and
// a verb, as in "wait for the rain to stop".
func takesInfinitive(lemma string) bool {
	switch lemma {
	case "wait", "allow", "ask", "want", "use", "tell", "need":
		return true
	}
	return false
}
