// Package english splits a step of a write-up into its predicate and the head
// nouns of its participants: "put the pasta into boiling water" has the
// predicate put, into and the participants pasta, water.
//
// Steps are terse, and a tagger trained on prose misreads many of them. So its
// tags are one of three kinds of evidence, beside WordNet's frequencies and
// the way that the rest of the corpus uses each word. A step goes through:
//
//	token.go     cut the text into words
//	spelling.go  unify "pre-heat" and "preheat", and repair slips
//	evidence.go  count how the corpus uses each word
//	tagging*.go  give each word a part of speech
//	phrase.go    find noun phrases, particles and prepositions
//	clause.go    find subordinate clauses, light verbs and the main verb
//	step.go      gather the result
//
// Prose takes the same first stages, a sentence at a time:
//
//	sentences.go  cut a paragraph into sentences
//	narrative.go  tag a whole sentence, and find its chains of verbs
//	cut.go        cut it before each action
//	prose.go      gather each piece's result
//	objects.go    supply the objects that are shared, or are pronouns
//
// Text that is not English is only cut into words; see plain.go.
package english
