package corpus

import (
	"cmp"
	"html"
	"slices"
	"strings"

	"github.com/scriptmodel/toolkit/scriptmodel/corpus/internal/grid"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus/internal/lines"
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

// plainSteps returns a list's items without schema.org's tips. Those from a web page
// lose their markup and numbers, and one that is alone may hold all the steps.
func plainSteps(items []grid.Value, fromWeb bool) []grid.Value {
	var plain []grid.Value
	for _, item := range items {
		item = plainStep(item)
		switch text := slices.Index(item.Keys(), "text"); {
		case isA(item, "HowToTip"):
		case !fromWeb, item.Kind == grid.Object && text < 0:
			plain = append(plain, item)
		case item.Kind == grid.List:
			plain = append(plain, plainSteps(item.Items, true)...)
		default:
			plain = append(plain, unmarked(item, text, len(items) == 1)...)
		}
	}
	return plain
}

// unmarked cleans a string, or the item of an object at the index text.
func unmarked(step grid.Value, text int, alone bool) (steps []grid.Value) {
	own := &step
	if text >= 0 {
		own = &step.Items[text]
	}
	var texts []string
	for _, line := range lines.Cell(html.UnescapeString(own.Text), false).Steps {
		texts, steps = append(texts, line.Text), append(steps, grid.Value{Text: line.Text, Line: step.Line})
	}
	if own.Text = strings.Join(texts, " "); alone && len(steps) > 1 {
		return steps
	}
	return []grid.Value{step}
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
		v.Items = []grid.Value{{Key: "text", Text: cmp.Or(field(v, "description").Text, field(v, "name").Text)}, {Key: "position", Text: field(v, "position").Text}}
	}
	return v
}
