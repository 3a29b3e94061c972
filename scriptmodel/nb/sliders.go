package nb

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/scriptmodel/toolkit/scriptmodel"
)

// A control is a choice of model, a switch or a slider, with its present value.
type control struct {
	Name  string `json:"name"`
	Value string `json:"value"`
	// Hidden marks a setting that the chosen model does not read.
	Hidden bool `json:"hidden"`

	Label string `json:"-"`
	// Stops are a slider's values, spaced by ratio, which is how priors act.
	Stops []string `json:"-"`
}

// A form is what the templates draw the controls from.
type form struct {
	Controls []control
	Still    bool
}

// controls lists the same controls with the same stops whatever is chosen, so a
// page never draws them anew under its user's hand.
func (c *choices) controls() []control {
	const (
		counts     = "0.01 0.03 0.1 0.3 1 3 10 30 100"
		wordCounts = "0.001 0.003 0.01 0.03 0.1 0.3 1 3"
		wordScales = "0.1 0.3 1 3 10 30"
	)
	cfg, first := c.current(), newChoices(c.start)
	controls := []control{{Name: modelControl, Value: presetOf(cfg)}}
	add := func(name, label, stops string) {
		k := control{Name: name, Label: label, Value: cfg.Get(name), Hidden: !cfg.Reads(name)}
		if stops != "" {
			k.Stops = ascending(append(strings.Fields(stops), first.Default.Get(name), first.Thesis.Get(name)))
		}
		controls = append(controls, k)
	}
	add("meaning", "meaning", "")
	add("no-gmm", "order", "")
	add("no-covar", "WordNet prior", "")
	add("event-types", "event types", "0 4 6 8 10 12 15 20 25 30 40 60")
	add("iterations", "sweeps", "10 20 100 200 500 1000 2000 6000 20000")
	add("seed", "seed", "1 2 3 4 5 6 7 8 9 10")
	add("markov-share", "branching chains", "0 0.25 0.5 0.75 1")
	add("alpha-plus", "event occurs, α+", counts)
	add("alpha-minus", "event is absent, α−", counts)
	add("gamma", "word prior, γ", wordCounts)
	add("k-eta", "word prior, kη", wordScales)
	add("rho0", "strict order, ρ₀", "0.05 0.1 0.3 0.5 1 1.5 2 3 5 10")
	add("nu0", "weight of ρ₀, ν₀", "0.1 0.3 1 3 10 30 100 1000")
	add("beta-plus", "takes part, β+", counts)
	add("beta-minus", "takes no part, β−", wordCounts)
	add("delta", "noun prior, δ", wordCounts)
	add("k-xi", "noun prior, kξ", wordScales)
	return controls
}

// ascending sorts numbers that stay text, so that none is rounded.
func ascending(numbers []string) []string {
	size := func(text string) float64 {
		x, _ := strconv.ParseFloat(text, 64) // every stop and setting here is one
		return x
	}
	slices.SortFunc(numbers, func(a, b string) int { return cmp.Or(cmp.Compare(size(a), size(b)), cmp.Compare(a, b)) })
	return slices.Compact(numbers)
}

// Field names the control's setting as Go code does.
func (k control) Field() string { return fieldOf(k.Name) }

// Ticked is a switch's value when it is ticked. A setting such as no-gmm turns its thing off.
func (k control) Ticked() string { return strconv.FormatBool(!strings.HasPrefix(k.Name, "no-")) }

// At is the slider's position among its stops.
func (k control) At() int { return slices.Index(k.Stops, k.Value) }

// Readings are the stops as a user sees them.
func (k control) Readings() []string {
	readings := make([]string, len(k.Stops))
	for i, stop := range k.Stops {
		readings[i] = reading(k.Name, stop)
	}
	return readings
}

// Reading is the value as a user sees it.
func (k control) Reading() string { return reading(k.Name, k.Value) }

func reading(name, value string) string {
	if name == "event-types" && value == "0" {
		return "auto"
	}
	return value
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
			list = append(list, fieldOf(setting.Name)+" "+reading(setting.Name, value))
		}
	}
	return strings.Join(list, ", ")
}
