package datasets

import (
	"bytes"
	"embed"
	"fmt"
	"slices"

	"github.com/scriptmodel/toolkit/scriptmodel/corpus"
)

//go:embed examples/*.tsv
var exampleFiles embed.FS

// An Example is a small bundled scenario with event and participant labels.
// It is model-written and model-labelled: good for trying the toolkit, but
// scores on it are no evidence.
type Example string

// The bundled examples are six of the scenarios that the thesis studies.
const (
	Coffee     Example = "coffee"
	FastFood   Example = "fast-food"
	Microwave  Example = "microwave"
	ReturnFood Example = "return-food"
	Shower     Example = "shower"
	Vending    Example = "vending"
)

// Examples returns all the bundled examples.
func Examples() []Example {
	return []Example{Coffee, FastFood, Microwave, ReturnFood, Shower, Vending}
}

// Load returns the example's corpus, which makes an Example a [corpus.Source].
func (e Example) Load() (*corpus.Corpus, error) {
	if !slices.Contains(Examples(), e) {
		return nil, fmt.Errorf("there is no example %q; choose from %v", string(e), Examples())
	}
	file := "examples/" + string(e) + ".tsv"
	data, err := exampleFiles.ReadFile(file)
	if err != nil {
		return nil, err
	}
	c, err := corpus.Input{GoldColumn: "gold", GoldMentionsColumn: "mentions"}.Read(file, bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	c.Name = e.scenario()
	c.Origin = "bundled example, model-written and model-labelled: scores on it are no evidence"
	return c, nil
}

func (e Example) scenario() string {
	return map[Example]string{
		Coffee:     "making coffee",
		FastFood:   "eating in a fast food restaurant",
		Microwave:  "heating food in a microwave",
		ReturnFood: "returning food in a restaurant",
		Shower:     "taking a shower",
		Vending:    "buying from a vending machine",
	}[e]
}
