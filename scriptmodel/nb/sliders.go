package nb

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/scriptmodel/toolkit/scriptmodel"
)

// A slider sets one setting to one of its stops. Stops are spaced by ratio,
// which is how priors act.
type slider struct {
	Name, Label string
	Stops       []string
	At          int
}

// slidersFor returns the sliders that have an effect on cfg's model, each at
// cfg's own value.
func slidersFor(cfg scriptmodel.Config) []slider {
	const (
		counts     = "0.01 0.03 0.1 0.3 1 3 10 30 100"
		wordCounts = "0.001 0.003 0.01 0.03 0.1 0.3 1 3"
		wordScales = "0.1 0.3 1 3 10 30"
	)
	var sliders []slider
	add := func(applies bool, name, label, stops string) {
		if applies {
			sliders = append(sliders, newSlider(name, label, stops, cfg.Get(name)))
		}
	}
	add(true, "event-types", "event types", "0 4 6 8 10 12 15 20 25 30 40 60")
	add(!cfg.NoGMM, "rho0", "strict order, ρ₀", "0.05 0.1 0.3 0.5 1 1.5 2 3 5 10")
	add(!cfg.NoGMM, "nu0", "weight of ρ₀, ν₀", "0.1 0.3 1 3 10 30 100 1000")
	add(true, "alpha-plus", "event occurs, α+", counts)
	add(true, "alpha-minus", "event is absent, α−", counts)
	add(cfg.NoCovar, "gamma", "word prior, γ", wordCounts)
	add(!cfg.NoCovar, "k-eta", "word prior, kη", wordScales)
	add(!cfg.Extended, "beta-plus", "takes part, β+", counts)
	add(!cfg.Extended, "beta-minus", "takes no part, β−", wordCounts)
	add(!cfg.Extended && cfg.NoCovar, "delta", "noun prior, δ", wordCounts)
	add(!cfg.Extended && !cfg.NoCovar, "k-xi", "noun prior, kξ", wordScales)
	add(true, "iterations", "sweeps", "10 20 50 100 200 500 1000 2000 6000 20000")
	add(true, "seed", "seed", "1 2 3 4 5 6 7 8 9 10")
	return sliders
}

// newSlider makes value a stop, if it is not one already.
func newSlider(name, label, stops, value string) slider {
	s := slider{Name: name, Label: label, Stops: strings.Fields(stops)}
	size := func(text string) float64 {
		x, _ := strconv.ParseFloat(text, 64) // every stop and setting here is one
		return x
	}
	for s.At < len(s.Stops) && size(s.Stops[s.At]) < size(value) {
		s.At++
	}
	if !slices.Contains(s.Stops, value) {
		s.Stops = slices.Insert(s.Stops, s.At, value)
	}
	return s
}

// Readings are the stops as a user sees them.
func (s slider) Readings() []string {
	readings := make([]string, len(s.Stops))
	for i, stop := range s.Stops {
		readings[i] = reading(s.Name, stop)
	}
	return readings
}

func reading(name, value string) string {
	if name == "event-types" && value == "0" {
		return "auto"
	}
	return value
}

// set moves cfg to the stop whose index a browser sent.
func (s slider) set(cfg scriptmodel.Config, index string) (scriptmodel.Config, error) {
	i, err := strconv.Atoi(index)
	if err != nil || i < 0 || i >= len(s.Stops) {
		return cfg, fmt.Errorf("the slider %s has no stop %q", s.Name, index)
	}
	return cfg.With(s.Name, s.Stops[i])
}

// changes names the settings in which cfg differs from other, with cfg's values.
// Between two presets it names what differs from cfg's own preset.
func changes(cfg, other scriptmodel.Config) string {
	var list []string
	if cfg.Extended != other.Extended {
		list = append(list, presetOf(cfg)+" model")
		other, _ = scriptmodel.Preset(presetOf(cfg)) // presetOf names one
	}
	for _, setting := range scriptmodel.Settings() {
		if value := cfg.Get(setting.Name); value != other.Get(setting.Name) {
			list = append(list, setting.Name+" "+reading(setting.Name, value))
		}
	}
	return strings.Join(list, ", ")
}
