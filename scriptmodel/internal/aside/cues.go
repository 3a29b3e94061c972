package aside

import (
	"math"
	"slices"
	"strings"

	"github.com/scriptmodel/toolkit/internal/numeric"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/wordnet"
)

// A cue adds its weight times its value to the log odds of an aside.
type cue struct {
	name   string
	weight float64
	value  func(*subject) float64
}

// The weights are fitted to human labels of stories and recipes. TestWeights
// fits them again, prints them, and scores each task with the others' weights.
var cues = []cue{
	{"base", 2.74, func(*subject) float64 { return 1 }},

	{"state", 1.89, func(s *subject) float64 { return numeric.Indicator(s.Verb == "" || s.Verb == "be" || s.Verb == "have") }},
	{"light verb", 1.12, verbIn("go do use make keep start begin continue finish try help happen spend")},
	{"mental verb", 1.31, verbIn("know think want need decide like love hope feel see notice realize remember forget say " +
		"seem mean wish enjoy plan learn believe figure hear")},
	{"verb of handling", -0.63, verbOf(wordnet.Contact, wordnet.Change, wordnet.Creation)},
	{"verb of motion", -0.41, verbOf(wordnet.Motion)},

	{"intended", 0.44, helperIn("decide want need plan hope like love should try suppose")},
	{"under way", -0.62, helperIn("start begin let allow continue keep finish")},
	{"negated", 1.04, func(s *subject) float64 { return numeric.Indicator(s.Negated) }},
	{"reason or description", 0.54, openerIn("because since if unless although though which who that what")},
	{"time", -0.33, openerIn("while until till once after as")},
	{"imperative", -0.82, func(s *subject) float64 { return numeric.Indicator(s.Imperative) }},
	{"among imperatives", -4.40, func(s *subject) float64 { return s.imperatives }},
	{"a person acts", -0.49, func(s *subject) float64 { return numeric.Indicator(isPerson(s.Subject)) }},
	{"a thing acts", 0.23, func(s *subject) float64 { return numeric.Indicator(s.Subject != "" && !isPerson(s.Subject)) }},

	{"in the first third", 1.32, func(s *subject) float64 { return max(0, 1-3*s.place) }},
	{"in the last tenth", 0.61, func(s *subject) float64 { return max(0, 10*s.place-9) }},

	{"verb is common", -1.12, func(s *subject) float64 { return logShare(s.verb.share) }},
	{"verb is common here", 0.75, func(s *subject) float64 { return logShare(s.verb.near) }},
	{"verb keeps to here", -3.05, func(s *subject) float64 { return s.verb.focus }},
	{"verb opens stories", 2.14, func(s *subject) float64 { return s.verb.opening }},
	{"noun is common", -0.47, func(s *subject) float64 { return logShare(s.noun.share) }},
	{"noun is common here", 0.20, func(s *subject) float64 { return logShare(s.noun.near) }},
	{"noun opens stories", 1.47, func(s *subject) float64 { return s.noun.opening }},
	{"pair is common here", -0.38, func(s *subject) float64 { return logShare(s.pair.near) }},
	{"pair opens stories", 3.37, func(s *subject) float64 { return s.pair.opening }},
}

// logShare is 0 for no use, and grows with the log of a share above rare.
func logShare(share float64) float64 {
	const rare = 0.03
	return math.Log1p(share / rare)
}

func isPerson(subject string) bool {
	switch subject {
	case "i", "we", "you", "he", "she", "they":
		return true
	}
	return wordnet.CategoryOf(subject) == wordnet.Person
}

func verbIn(list string) func(*subject) float64 {
	verbs := strings.Fields(list)
	return func(s *subject) float64 { return numeric.Indicator(slices.Contains(verbs, s.Verb)) }
}

func verbOf(categories ...wordnet.Category) func(*subject) float64 {
	return func(s *subject) float64 {
		return numeric.Indicator(slices.Contains(categories, wordnet.VerbCategory(s.Verb)))
	}
}

func helperIn(list string) func(*subject) float64 {
	helpers := strings.Fields(list)
	return func(s *subject) float64 {
		return numeric.Indicator(slices.ContainsFunc(s.Helpers, func(helper string) bool { return slices.Contains(helpers, helper) }))
	}
}

func openerIn(list string) func(*subject) float64 {
	openers := strings.Fields(list)
	return func(s *subject) float64 { return numeric.Indicator(slices.Contains(openers, s.Opener)) }
}
