package sweep

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"

	"github.com/scriptmodel/toolkit/scriptmodel"
)

// presetAxis is the one axis that is not a setting: it chooses them all.
const presetAxis = "preset"

// An Axis is a setting with the values to try. Settings are named as in
// [scriptmodel.Settings]; "preset" is allowed too, and replaces the plan's Base.
type Axis struct {
	setting   string
	values    []string
	scale     scale // empty for a list of values
	low, high float64
}

type scale string

const (
	linear      scale = "linear"
	logarithmic scale = "log"
	integer     scale = "integer"
)

// Values returns an axis of the listed values, such as Values("rho0", 0.5, 1, 2).
func Values[T any](setting string, values ...T) Axis {
	axis := Axis{setting: setting}
	for _, value := range values {
		axis.values = append(axis.values, fmt.Sprint(value))
	}
	return axis
}

// Uniform returns an axis for a random search, drawn evenly from low to high.
func Uniform(setting string, low, high float64) Axis {
	return Axis{setting: setting, scale: linear, low: low, high: high}
}

// LogUniform is like [Uniform], but draws each order of magnitude as often.
func LogUniform(setting string, low, high float64) Axis {
	return Axis{setting: setting, scale: logarithmic, low: low, high: high}
}

// Integers is like [Uniform], but draws whole numbers, both ends included.
func Integers(setting string, low, high int) Axis {
	return Axis{setting: setting, scale: integer, low: float64(low), high: float64(high)}
}

// shown keeps a choice from the corpus from being read, sorted or drawn as zero types.
func (a Axis) shown(value string) string {
	if cfg, err := scriptmodel.Default().With(a.setting, "auto"); err == nil && cfg.Get(a.setting) == value {
		return "auto"
	}
	return value
}

func (a Axis) validate(random bool) error {
	switch {
	case a.setting == "seed":
		return errors.New("list the seeds apart from the settings, since every point is fitted with each")
	case a.setting == "workers":
		return errors.New("it changes no result, so it cannot be swept")
	case a.setting != presetAxis && scriptmodel.Default().Get(a.setting) == "":
		return errors.New(`there is no such setting: names are those of the fit command's flags, such as "event-types"`)
	case a.scale == "":
		return distinct(a.values)
	case !slices.Contains([]scale{linear, logarithmic, integer}, a.scale):
		return fmt.Errorf("the scale %q is none of linear, log and integer", a.scale)
	case !random:
		return errors.New("a range needs a random search: give a number of samples, or list the values")
	case !(a.low < a.high) || math.IsInf(a.high-a.low, 0):
		return fmt.Errorf("%v to %v is not a finite, rising range", a.low, a.high)
	case a.scale == logarithmic && a.low <= 0:
		return fmt.Errorf("a log scale must start above 0, not at %v", a.low)
	case a.scale == integer && (a.low != math.Trunc(a.low) || a.high != math.Trunc(a.high)):
		return fmt.Errorf("an integer scale needs whole ends, not %v and %v", a.low, a.high)
	}
	return nil
}

func distinct[T comparable](values []T) error {
	if len(values) == 0 {
		return errors.New("no value is listed")
	}
	seen := map[T]bool{}
	for _, value := range values {
		if seen[value] {
			return fmt.Errorf("%v is listed twice", value)
		}
		seen[value] = true
	}
	return nil
}

func (a Axis) draw(rng *rand.Rand) string {
	u := rng.Float64()
	switch a.scale {
	case linear:
		return a.rounded(a.low + u*(a.high-a.low))
	case logarithmic:
		return a.rounded(math.Exp((1-u)*math.Log(a.low) + u*math.Log(a.high)))
	case integer:
		return strconv.FormatFloat(a.low+math.Floor(u*(a.high-a.low+1)), 'f', 0, 64)
	}
	return a.values[int(u*float64(len(a.values)))]
}

// rounded keeps four digits, which are easy to read and to type again.
func (a Axis) rounded(x float64) string {
	x, _ = strconv.ParseFloat(strconv.FormatFloat(x, 'g', 4, 64), 64)
	return fmt.Sprint(min(max(x, a.low), a.high))
}

// configure returns base with each axis set to its value in point.
func configure(base scriptmodel.Config, axes []Axis, point []string) (cfg scriptmodel.Config, err error) {
	cfg = base
	if i := slices.IndexFunc(axes, func(a Axis) bool { return a.setting == presetAxis }); i >= 0 {
		cfg, err = scriptmodel.Preset(point[i])
	}
	for i, axis := range axes {
		if err == nil && axis.setting != presetAxis {
			cfg, err = cfg.With(axis.setting, point[i])
		}
	}
	return cfg, err
}
