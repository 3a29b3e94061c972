package aside

import (
	"math"
	"slices"
	"strings"

	"github.com/scriptmodel/toolkit/internal/numeric"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/weights"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/wordnet"
)

// features describe a clause to the regression that tells asides from events.
var features = []weights.Feature[subject]{
	{Name: "intercept", Value: func(*subject) float64 { return 1 }},

	{Name: "state", Value: func(s *subject) float64 { return numeric.Indicator(s.Verb == "" || s.Verb == "be" || s.Verb == "have") }},
	{Name: "light verb", Value: verbIn("go do use make keep start begin continue finish try help happen spend")},
	{Name: "mental verb", Value: verbIn("know think want need decide like love hope feel see notice realize remember forget say " +
		"seem mean wish enjoy plan learn believe figure hear")},
	{Name: "verb of handling", Value: verbOf(wordnet.Contact, wordnet.Change, wordnet.Creation)},
	{Name: "verb of motion", Value: verbOf(wordnet.Motion)},

	{Name: "intended", Value: helperIn("decide want need plan hope like love should try suppose")},
	{Name: "under way", Value: helperIn("start begin let allow continue keep finish")},
	{Name: "negated", Value: func(s *subject) float64 { return numeric.Indicator(s.Negated) }},
	{Name: "reason or description", Value: openerIn("because since if unless although though which who that what")},
	{Name: "time", Value: openerIn("while until till once after as")},
	{Name: "imperative", Value: func(s *subject) float64 { return numeric.Indicator(s.Imperative) }},
	{Name: "among imperatives", Value: func(s *subject) float64 { return s.imperatives }},
	{Name: "a person acts", Value: func(s *subject) float64 { return numeric.Indicator(isPerson(s.Subject)) }},
	{Name: "a thing acts", Value: func(s *subject) float64 { return numeric.Indicator(s.Subject != "" && !isPerson(s.Subject)) }},

	{Name: "in the first third", Value: func(s *subject) float64 { return max(0, 1-3*s.place) }},
	{Name: "in the last tenth", Value: func(s *subject) float64 { return max(0, 10*s.place-9) }},

	{Name: "verb is common", Value: func(s *subject) float64 { return logShare(s.verb.share) }},
	{Name: "verb is common here", Value: func(s *subject) float64 { return logShare(s.verb.near) }},
	{Name: "verb keeps to here", Value: func(s *subject) float64 { return s.verb.focus }},
	{Name: "verb opens stories", Value: func(s *subject) float64 { return s.verb.opening }},
	{Name: "noun is common", Value: func(s *subject) float64 { return logShare(s.noun.share) }},
	{Name: "noun is common here", Value: func(s *subject) float64 { return logShare(s.noun.near) }},
	{Name: "noun opens stories", Value: func(s *subject) float64 { return s.noun.opening }},
	{Name: "pair is common here", Value: func(s *subject) float64 { return logShare(s.pair.near) }},
	{Name: "pair opens stories", Value: func(s *subject) float64 { return s.pair.opening }},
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
