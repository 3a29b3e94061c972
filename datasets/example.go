package datasets

import (
	"bytes"
	"embed"
	"fmt"
	"slices"

	"github.com/scriptmodel/toolkit/scriptmodel/corpus"
)

//go:embed examples/*.tsv examples/*.jsonl
var exampleFiles embed.FS

// An Example is a small bundled scenario. It is model-written, and any labels are
// model-labelled: good for trying the toolkit, but scores on it are no evidence.
type Example string

// Six of the scenarios that the thesis studies, as lists with event and
// participant labels.
const (
	Coffee     Example = "coffee"
	FastFood   Example = "fast-food"
	Microwave  Example = "microwave"
	ReturnFood Example = "return-food"
	Shower     Example = "shower"
	Vending    Example = "vending"
)

// CarWash is 20 stories, each a paragraph of prose, without labels.
const CarWash Example = "car-wash"

// Support is 60 conversations between a shop's customers and its assistant, which calls
// tools. Each has a rating from 1 to 5, and none has labels.
const Support Example = "support"

// Examples returns all the bundled examples.
func Examples() []Example {
	return []Example{Coffee, FastFood, Microwave, ReturnFood, Shower, Vending, CarWash, Support}
}

// Load returns the example's corpus, which makes an Example a [corpus.Source].
func (e Example) Load() (*corpus.Corpus, error) {
	if !slices.Contains(Examples(), e) {
		return nil, fmt.Errorf("there is no example %q; choose from %v", string(e), Examples())
	}
	file := "examples/" + string(e) + ".tsv"
	if e == Support {
		file = "examples/support.jsonl"
	}
	data, err := exampleFiles.ReadFile(file)
	if err != nil {
		return nil, err
	}
	input := corpus.Input{GoldColumn: "gold", GoldMentionsColumn: "mentions"}
	origin := "bundled example, model-written and model-labelled: scores on it are no evidence"
	if e == CarWash || e == Support {
		input, origin = corpus.Input{}, "bundled example, model-written"
	}
	c, err := input.Read(file, bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	c.Name, c.Origin = e.scenario(), origin
	return c, nil
}

func (e Example) scenario() string {
	return map[Example]string{
		CarWash:    "washing a car",
		Coffee:     "making coffee",
		FastFood:   "eating in a fast food restaurant",
		Microwave:  "heating food in a microwave",
		ReturnFood: "returning food in a restaurant",
		Shower:     "taking a shower",
		Support:    "chasing a late parcel",
		Vending:    "buying from a vending machine",
	}[e]
}
