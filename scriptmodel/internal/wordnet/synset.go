package wordnet

import (
	"math"
	"slices"
	"strconv"
)

// Columns of the synset table, after its key.
const (
	categoryColumn = iota
	countColumn
	hypernymColumn
	instanceColumn
)

// Two keys of the synset table hold the total count of all nouns and all verbs.
var totalKeys = [...]string{Noun: "_noun", Verb: "_verb"}

func synsetRow(synset int32) string {
	return find(synsetTable, strconv.FormatInt(int64(synset), 36))
}

// Hypernyms returns the synsets of which a synset is directly a kind or an
// instance.
func Hypernyms(synset int32) []int32 {
	return numbers(column(synsetRow(synset), hypernymColumn))
}

// A Category is a broad class of senses: the number of a lexicographer file,
// as lexnames(5WN) lists them.
type Category int

// The categories that have a name here.
const (
	Unknown Category = 0
	Person  Category = 18

	// Of verbs:
	Change   Category = 30
	Contact  Category = 35
	Creation Category = 36
	Motion   Category = 38
)

func category(synset int32) Category {
	return Category(number(column(synsetRow(synset), categoryColumn)))
}

func isCommon(synset int32) bool { return column(synsetRow(synset), instanceColumn) == "" }

// CategoryOf returns the category of a noun's commonest sense, or Unknown if
// WordNet lacks the noun. A proper name counts only if there is no other sense:
// a burger is food, though WordNet lists a judge of that name first.
func CategoryOf(noun string) Category { return mainCategory(Synsets(noun, Noun)) }

// VerbCategory is CategoryOf for a verb.
func VerbCategory(verb string) Category { return mainCategory(Synsets(verb, Verb)) }

func mainCategory(senses []int32) Category {
	if len(senses) == 0 {
		return Unknown
	}
	return category(senses[max(0, slices.IndexFunc(senses, isCommon))])
}

// IsCommonNoun reports whether a noun has a sense that is no proper name.
func IsCommonNoun(noun string) bool { return slices.ContainsFunc(Synsets(noun, Noun), isCommon) }

// CanBeThing reports whether any sense of a noun is an artifact, a food or a substance.
func CanBeThing(noun string) bool {
	const artifact, food, substance = 6, 13, 27
	return slices.ContainsFunc(Synsets(noun, Noun), func(synset int32) bool {
		return slices.Contains([]Category{artifact, food, substance}, category(synset))
	})
}

// ancestors returns a synset and everything above it.
func ancestors(synset int32) []int32 {
	found := []int32{synset}
	for i := 0; i < len(found); i++ {
		for _, above := range Hypernyms(found[i]) {
			if !slices.Contains(found, above) {
				found = append(found, above)
			}
		}
	}
	return found
}

// information is -log of the probability that a word of the part of speech
// falls under the synset.
func information(synset int32, pos POS) float64 {
	total := number(column(find(synsetTable, totalKeys[pos]), countColumn))
	return math.Log(float64(total) / float64(number(column(synsetRow(synset), countColumn))))
}
