package corpus

import (
	"slices"
	"strings"

	"github.com/scriptmodel/toolkit/scriptmodel/corpus/internal/grid"
)

// isA reports whether a value has a type of schema.org. It may have several.
func isA(v grid.Value, name string) bool {
	kind := field(v, "@type")
	return slices.ContainsFunc(append(texts(kind), kind.Text), func(each string) bool {
		return each[strings.LastIndexAny(each, ":/")+1:] == name
	})
}

// recipes returns the recipes and how-tos among all else that web pages describe.
func recipes(v grid.Value) []grid.Value {
	if isA(v, "Recipe") || isA(v, "HowTo") {
		return []grid.Value{v}
	}
	var found []grid.Value
	for _, item := range v.Items {
		found = append(found, recipes(item)...)
	}
	return found
}

// plainStep returns one of schema.org's steps or sections with either a text or
// a list of steps. Any other value stays as it is.
func plainStep(v grid.Value) grid.Value {
	parts := field(v, "itemListElement")
	if parts.Kind == grid.Object { // A list of one may go without its brackets.
		parts = grid.Value{Key: parts.Key, Kind: grid.List, Items: []grid.Value{parts}}
	}
	switch {
	case field(v, "text").Text != "" && !isA(v, "HowToSection"):
	case parts.Kind == grid.List:
		v.Items = []grid.Value{parts}
	case isA(v, "HowToStep"):
		v.Items = []grid.Value{{Key: "text", Text: field(v, "name").Text}, {Key: "position", Text: field(v, "position").Text}}
	}
	return v
}
