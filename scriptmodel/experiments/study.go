package experiments

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/scriptmodel/toolkit/datasets"
	"github.com/scriptmodel/toolkit/scriptmodel"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus"
	"github.com/scriptmodel/toolkit/scriptmodel/roles/treebank"
)

// A Study says what the experiments run on. Start from [OnExamples] or [OnDeScript].
type Study struct {
	// Data names the corpora in every item that is computed on them.
	Data string
	// Scenarios are scored in chapter 8, so they need gold events.
	Scenarios []Scenario
	// Coffee, FastFood and Microwave are shown in Tables 8.6 to 8.8, and FastFood
	// in Tables 1.1 and 6.3 too. They need no labels.
	Coffee, FastFood, Microwave corpus.Source

	// Systems are the user's own. Each gets rows in Tables 8.1 to 8.3 and in
	// the items systems, differences and by-seed.
	Systems []System

	// Config is the full model, from which the variants are made.
	Config scriptmodel.Config
	// Seeds is the number of fits behind each mean, from 1 to 100. Their seeds
	// count up from Config.Seed.
	Seeds int

	// Cache, if not empty, is a folder that keeps the fits from run to run.
	// Nothing is ever removed from it.
	Cache string
	// Progress, if not nil, is called after each fit, one call at a time.
	Progress func(done, total int)

	// treebank is that of the items on roles, if the study has one.
	treebank func(parts ...string) treebank.Source
}

// A Scenario is one corpus of a study.
type Scenario struct {
	// Name heads its rows. If it is an abbreviation from the thesis's Table 7.3,
	// such as "Ret. Food", the published numbers stand in the same rows.
	Name   string
	Source corpus.Source
	// Pairs are the gold standard of the pair tasks. If there are none, pairs are
	// drawn from the gold events, with the R10-style system as the one that accepts.
	Pairs []Pair
}

// OnExamples is a study of the bundled examples, with three seeds of 2,000
// sweeps where the thesis has one of 6,000.
func OnExamples() Study {
	return Study{
		Data: "the bundled examples (model-written and model-labelled: scores on them are no evidence)",
		Scenarios: []Scenario{
			{Name: "Coffee", Source: datasets.Coffee},
			{Name: "Vending", Source: datasets.Vending},
			{Name: "Microwave", Source: datasets.Microwave},
			{Name: "Shower", Source: datasets.Shower},
			{Name: "Fastfood", Source: datasets.FastFood},
			{Name: "Ret. Food", Source: datasets.ReturnFood},
		},
		Coffee: datasets.Coffee, FastFood: datasets.FastFood, Microwave: datasets.Microwave,
		Config: scriptmodel.Thesis().Until(settledSweeps), Seeds: 3,
	}
}

// OnDeScript is the same study of the labelled scenarios in a local copy of
// DeScript. Dir is that of [datasets.DeScript]. Baking a cake stands in for the
// microwave, which DeScript lacks.
func OnDeScript(dir string) (Study, error) {
	descript := datasets.DeScript{Dir: dir}
	labelled, err := descript.Labelled()
	if err != nil {
		return Study{}, err
	}
	if len(labelled) == 0 {
		return Study{}, errors.New(`no labelled scenario of DeScript is in the data folder: run "scriptmodel download descript", with the same --data if any`)
	}
	short := map[string]string{
		"baking a cake": "Cake", "borrowing a book from the library": "Library", "flying in an airplane": "Airplane",
		"getting a hair cut": "Haircut", "going grocery shopping": "Grocery", "going on a train": "Train",
		"planting a tree": "Tree", "repairing a flat bicycle tire": "Bicycle", "riding on a bus": "Bus", "taking a bath": "Bath",
	}
	s := OnExamples()
	s.Data, s.Scenarios = "DeScript (Wanzare et al. 2016)", nil
	for _, name := range labelled {
		s.Scenarios = append(s.Scenarios, Scenario{Name: cmp.Or(short[name], name), Source: descript.Scenario(name)})
	}
	s.treebank = datasets.PropBank{Dir: dir}.Parts
	s.Coffee = descript.Scenario("making coffee")
	s.FastFood = descript.Scenario("eating in a fast food restaurant")
	s.Microwave = descript.Scenario("baking a cake")
	return s, nil
}

// Only returns the study with just the named scenarios.
func (s Study) Only(names ...string) (Study, error) {
	var all []string
	for _, scenario := range s.Scenarios {
		all = append(all, scenario.Name)
	}
	var kept []Scenario
	for _, name := range names {
		at := slices.IndexFunc(all, func(have string) bool { return strings.EqualFold(have, strings.TrimSpace(name)) })
		if at < 0 {
			return Study{}, fmt.Errorf("the study has no scenario %q: choose from %s", name, strings.Join(all, ", "))
		}
		kept = append(kept, s.Scenarios[at])
	}
	s.Scenarios = kept
	return s, nil
}

// maxSeeds keeps a slip of the finger from starting a run of days.
const maxSeeds = 100

func (s Study) validate() error {
	switch {
	case s.Data == "":
		return errors.New("the study's Data is empty: say what its corpora are")
	case len(s.Scenarios) == 0:
		return errors.New("the study has no labelled scenario")
	case s.Coffee == nil || s.FastFood == nil || s.Microwave == nil:
		return errors.New("the study needs its Coffee, FastFood and Microwave corpora")
	case s.Seeds < 1 || s.Seeds > maxSeeds:
		return fmt.Errorf("seeds is %d: it must be from 1 to %d", s.Seeds, maxSeeds)
	}
	taken := map[string]bool{"": true, average: true, publishedAverage: true}
	for i, scenario := range s.Scenarios {
		if taken[scenario.Name] || scenario.Source == nil {
			return fmt.Errorf("scenario %d (%q) needs a Source and a name of its own", i+1, scenario.Name)
		}
		taken[scenario.Name] = true
	}
	return cmp.Or(checkSystems(s.Systems), s.Config.Validate())
}
