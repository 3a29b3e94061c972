package roles

import (
	"errors"
	"fmt"
	"slices"
)

// A Model is a way of grouping a verb's arguments into roles.
type Model string

// The first two models learn. The others are baselines.
const (
	// Coupled partitions each verb's keys under a distance-dependent Chinese
	// restaurant process (CRP), whose similarity graph all verbs share.
	Coupled Model = "coupled"
	// Factored partitions each verb's keys on their own, under a CRP.
	Factored Model = "factored"
	// Unmerged makes each key a role, which shows what learning adds.
	Unmerged Model = "unmerged"
	// Rules makes each refined key a role, after dropping its voice and side
	// and undoing the passive.
	Rules Model = "rules"
	// SyntF has a role for each of the 20 commonest relations, and one for
	// all others.
	SyntF Model = "syntf"
)

// Keys is a kind of syntactic signature.
type Keys string

// The kinds of key, from least knowledge of grammar to most.
const (
	// PlainKeys join voice, side of the verb, relation and preposition, as in
	// PASS:R:obl_by.
	PlainKeys Keys = "plain"
	// RefinedKeys also treat negation, auxiliaries, and arguments that are not
	// the verb's children.
	RefinedKeys Keys = "refined"
	// DeepKeys name the function in a plain active clause, and sort English
	// modifiers into kinds, such as time, which the search leaves alone.
	DeepKeys Keys = "deep"
)

// Fillers says what the models see of the word that fills an argument.
type Fillers string

// The kinds of filler.
const (
	// LemmaFillers are the lemma of every argument's head.
	LemmaFillers Fillers = "lemma"
	// ClassFillers are its part of speech.
	ClassFillers Fillers = "class"
	// NounFillers are the lemmas of nouns and pronouns only, so that a clause
	// can share a role with a noun phrase.
	NounFillers Fillers = "noun"
)

// A Config holds the settings of a fit. Start from Default, Tuned or Slides.
// The search is greedy, so there is no seed.
type Config struct {
	Model   Model   `json:"model"`
	Keys    Keys    `json:"keys"`
	Fillers Fillers `json:"fillers"`
	// FindArguments finds the arguments by rule even where the input marks
	// them. Where it marks none, they are always found.
	FindArguments bool `json:"find_arguments"`

	// Alpha is the weight of a key's starting a role: more gives more roles.
	// If it is 0, it is 1% of the number of arguments.
	Alpha float64 `json:"alpha"`
	// Beta is how closely a role's fillers follow those of the whole corpus.
	Beta float64 `json:"beta"`
	// Stop and Go are the Beta prior on whether a role ends or recurs within
	// one clause. A small Go keeps apart the keys that occur together.
	Stop float64 `json:"stop"`
	Go   float64 `json:"go"`
	// Uniform has each role present half the time and its keys equally likely,
	// as on the slides. Otherwise both are learned.
	Uniform bool `json:"uniform"`

	// Links has Coupled search the links from key to key, as on the slides.
	// Otherwise a heuristic seats a key with a role in proportion to the sum of
	// its similarities to the role's keys, each raised to Power.
	Links bool    `json:"links"`
	Power float64 `json:"power"`
	// Iterations is how often Coupled re-estimates its graph and searches again.
	Iterations int `json:"iterations"`

	// Workers is how many verbs are searched at once, or 0 for one on each
	// core. It does not change the result.
	Workers int `json:"-"`
}

// Default returns the settings that score best on English.
func Default() Config {
	cfg := Tuned()
	cfg.Keys, cfg.Fillers, cfg.Power = DeepKeys, NounFillers, 1
	return cfg
}

// Tuned returns the best settings for refined keys. These leave alternations
// such as the passive for the graph to find.
func Tuned() Config {
	return Config{Model: Coupled, Keys: RefinedKeys, Fillers: ClassFillers, Beta: 100, Stop: 1, Go: 1e-10, Power: 3, Iterations: 3}
}

// Slides returns the model as the authors' slides describe it. The slides give
// no values for the priors, so these sparse ones are not the authors' own.
func Slides() Config {
	return Config{Model: Coupled, Keys: PlainKeys, Fillers: LemmaFillers, Alpha: 1e-3, Beta: 1e-3, Stop: 1e-3, Go: 1e-10,
		Uniform: true, Links: true, Power: 1, Iterations: 3}
}

// Preset returns the settings called "default", "tuned" or "slides".
func Preset(name string) (Config, error) {
	presets := map[string]Config{"default": Default(), "tuned": Tuned(), "slides": Slides()}
	return presets[name], oneOf("preset", name, "default", "tuned", "slides")
}

// The range of a prior, within which the likelihood stays accurate.
const minPrior, maxPrior = 1e-100, 1e9

// Validate names each setting that is out of range.
func (c Config) Validate() error {
	if c == (Config{}) {
		return errors.New("the settings are empty: start from roles.Default()")
	}
	var alpha error
	if c.Alpha != 0 {
		alpha = within("alpha", c.Alpha, minPrior, maxPrior)
	}
	return errors.Join(
		oneOf("model", c.Model, Coupled, Factored, Unmerged, Rules, SyntF),
		oneOf("keys", c.Keys, PlainKeys, RefinedKeys, DeepKeys),
		oneOf("fillers", c.Fillers, LemmaFillers, ClassFillers, NounFillers),
		alpha,
		within("beta", c.Beta, minPrior, maxPrior),
		within("stop", c.Stop, minPrior, maxPrior),
		within("go", c.Go, minPrior, maxPrior),
		within("power", c.Power, 0, 10),
		within("iterations", c.Iterations, 0, 100),
		within("workers", c.Workers, 0, 1<<16),
	)
}

func oneOf[T ~string](name string, value T, choices ...T) error {
	if slices.Contains(choices, value) {
		return nil
	}
	return fmt.Errorf("%s is %q, but must be one of %q", name, value, choices)
}

func within[T int | float64](name string, value, low, high T) error {
	if value >= low && value <= high {
		return nil
	}
	return fmt.Errorf("%s is %v, but must be from %v to %v", name, value, low, high)
}

func (c Config) learns() bool { return c.Model == Coupled || c.Model == Factored }
