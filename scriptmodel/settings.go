package scriptmodel

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/scriptmodel/toolkit/internal/note"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/fitting"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/gibbs"
)

// A Setting describes a field of [Config] to a flag, a sweep or a slider.
type Setting struct {
	// Name is the field's name as a flag, such as "event-types".
	Name string
	Help string
	// Bool marks a switch, whose value is "true" or "false".
	Bool bool
}

// A setting adds the field and its legal values.
type setting struct {
	name, field string
	legal       func(reflect.Value) error
	help        string
}

const maxIterations = 100_000_000

func allSettings() []setting {
	pseudoCount := between(1e-6, 1e6)
	return []setting{
		{"extended", "Extended", nil, "use the extended model and the chains' consensus"},
		{"markov-share", "MarkovShare", between(0, 1), "the share of chains in which write-ups may branch and loop"},
		{"meaning", "Meaning", nil, "read what English steps mean, with the built-in encoder"},
		{"event-types", "EventTypes", between(0, gibbs.MaxEventTypes), "the most events that the script can have (0: choose from the corpus)"},
		{"participant-types", "ParticipantTypes", between(0, fitting.MaxParticipantTypes), "participant types in the thesis's model (0: 30, or more if needed)"},
		{"alpha-plus", "AlphaPlus", pseudoCount, "pseudo-count of an event occurring in a write-up"},
		{"alpha-minus", "AlphaMinus", pseudoCount, "pseudo-count of an event not occurring"},
		{"beta-plus", "BetaPlus", pseudoCount, "pseudo-count of a participant taking part in an event (thesis's model)"},
		{"beta-minus", "BetaMinus", pseudoCount, "pseudo-count of a participant not taking part (thesis's model)"},
		{"repeat-plus", "RepeatPlus", zeroOr(pseudoCount), "pseudo-count of an event going on into the next step (0: never)"},
		{"repeat-minus", "RepeatMinus", pseudoCount, "pseudo-count of an event ending with its step"},
		{"rho0", "Rho0", between(1e-6, 20), "the strictness of order that the prior expects"},
		{"nu0", "Nu0", pseudoCount, "the weight of rho0, in write-ups"},
		{"no-gmm", "NoGMM", nil, "make all orderings equally likely"},
		{"no-covar", "NoCovar", nil, "use symmetric word priors in place of the WordNet prior"},
		{"gamma", "Gamma", pseudoCount, "pseudo-count of a word in an event, with no-covar"},
		{"delta", "Delta", pseudoCount, "pseudo-count of a noun in a participant type, with no-covar"},
		{"k-eta", "KEta", pseudoCount, "scale of the WordNet prior on events"},
		{"k-xi", "KXi", pseudoCount, "scale of the WordNet prior on participants"},
		{"regularization", "Regularization", between(0, 10), "growth of epsilon every 100 sweeps, from sweep 500 (thesis's model)"},
		{"fixed-participants", "FixedParticipants", nil, "make each head noun a participant type of its own"},
		{"moves", "Moves", oneOf(BlockedMoves, ThesisMoves), "the sampler's moves: blocked or thesis"},
		{"prior-update", "PriorUpdate", oneOf(EllipticalUpdate, ComponentUpdate), "how the WordNet prior is sampled: elliptical or component"},
		{"seed", "Seed", nil, "the random seed"},
		{"chains", "Chains", between(1, 64), "the number of chains"},
		{"iterations", "Iterations", between(0, maxIterations), "the sweeps of each chain"},
		{"burn-in", "BurnIn", between(0, maxIterations), "the first sweeps, which summaries leave out"},
		{"workers", "Workers", between(0, 4096), "the most chains that run at once (0: one for each core)"},
	}
}

func between(least, most float64) func(reflect.Value) error {
	return func(v reflect.Value) error {
		if x := v.Convert(reflect.TypeFor[float64]()).Float(); least <= x && x <= most {
			return nil
		}
		return fmt.Errorf("it must be between %s and %s", plainNumber(least), plainNumber(most))
	}
}

func plainNumber(x float64) string { return strconv.FormatFloat(x, 'f', -1, 64) }

func zeroOr(legal func(reflect.Value) error) func(reflect.Value) error {
	return func(v reflect.Value) error {
		if err := legal(v); err != nil && !v.IsZero() {
			return fmt.Errorf("%w, or 0", err)
		}
		return nil
	}
}

func oneOf[T ~string](a, b T) func(reflect.Value) error {
	return func(v reflect.Value) error {
		if choice := T(v.String()); choice != a && choice != b {
			return fmt.Errorf("it must be %s or %s", a, b)
		}
		return nil
	}
}

func (s setting) in(c *Config) reflect.Value {
	return reflect.ValueOf(c).Elem().FieldByName(s.field)
}

func findSetting(name string) (setting, bool) {
	all := allSettings()
	i := slices.IndexFunc(all, func(s setting) bool { return s.name == name })
	if i < 0 {
		return setting{}, false
	}
	return all[i], true
}

// Settings lists the fields of [Config], in their order.
func Settings() []Setting {
	var list []Setting
	for _, s := range allSettings() {
		list = append(list, Setting{s.name, s.help, s.in(&Config{}).Kind() == reflect.Bool})
	}
	return list
}

// Get returns the named setting in the form that [Config.With] reads, or ""
// if there is no such setting.
func (c Config) Get(name string) string {
	s, ok := findSetting(name)
	if !ok {
		return ""
	}
	return fmt.Sprint(s.in(&c))
}

// With returns the same settings with the named one changed. It checks the
// value's form, and leaves its range to [Config.Validate].
func (c Config) With(name, value string) (Config, error) {
	s, ok := findSetting(name)
	if !ok {
		return c, fmt.Errorf("there is no setting %q", name)
	}
	field := s.in(&c)
	var parsed any = value
	var err error
	form := "a whole number"
	switch field.Kind() {
	case reflect.Bool:
		parsed, err = strconv.ParseBool(value)
		form = "true or false"
	case reflect.Int:
		if value == "auto" && strings.HasSuffix(name, "-types") {
			value = "0"
		}
		parsed, err = strconv.Atoi(value)
	case reflect.Uint64:
		parsed, err = strconv.ParseUint(value, 10, 64)
		form = "a whole number from 0"
	case reflect.Float64:
		parsed, err = strconv.ParseFloat(value, 64)
		form = "a number"
	}
	if err != nil {
		return c, fmt.Errorf("setting %s is %q: it must be %s", name, value, form)
	}
	field.Set(reflect.ValueOf(parsed).Convert(field.Type()))
	return c, nil
}

// Validate reports the first impossible setting, by name.
func (c Config) Validate() error {
	if c == (Config{}) {
		return errors.New("the settings are empty: start from scriptmodel.Default() or scriptmodel.Thesis()")
	}
	for _, s := range allSettings() {
		if s.legal == nil {
			continue
		}
		if err := s.legal(s.in(&c)); err != nil {
			return fmt.Errorf("setting %s is %s: %w", s.name, c.Get(s.name), err)
		}
	}
	switch {
	case c.RepeatPlus > 0 && !c.Extended:
		return errors.New("setting repeat-plus must be 0 in the thesis's model, in which an event is one step")
	case c.RepeatPlus > 0 && c.Moves == ThesisMoves:
		return errors.New("setting moves is thesis, whose moves cannot lengthen an event: set repeat-plus to 0, or use the thesis preset")
	}
	return nil
}

// GoString returns Go statements that build these settings from a preset.
func (c Config) GoString() string {
	base, code := Thesis(), []string{"cfg := scriptmodel.Thesis()"}
	if c.Extended {
		base, code[0] = Default(), "cfg := scriptmodel.Default()"
	}
	for _, s := range allSettings() {
		if field := s.in(&c); !field.Equal(s.in(&base)) {
			format := "cfg.%s = %v"
			if field.Kind() == reflect.String {
				format = "cfg.%s = %q"
			}
			code = append(code, fmt.Sprintf(format, s.field, field))
		}
	}
	return strings.Join(code, "\n")
}

// Reads reports whether the model that these settings choose reads the named
// one. A fit's notes name each setting that was changed and is not read.
func (c Config) Reads(name string) bool { return c.whyUnread(name) == "" }

// whyUnread is empty for a setting that is read.
func (c Config) whyUnread(name string) string {
	for _, rule := range []struct {
		applies bool
		reason  string
		names   []string
	}{
		{c.Extended, "only the thesis's model reads it", []string{"participant-types", "beta-plus", "beta-minus", "delta", "k-xi", "regularization"}},
		{!c.Extended, "only the extended model reads it", []string{"meaning"}},
		{!c.allowsMarkov(), "Markov chains need the extended model, no-covar, and a repeat-plus above 0", []string{"markov-share"}},
		{c.NoCovar, "it belongs to the WordNet prior, which no-covar turns off", []string{"k-eta", "k-xi", "prior-update"}},
		{!c.NoCovar && !c.Extended, "the WordNet prior takes its place, unless no-covar is on", []string{"gamma", "delta"}},
		{c.NoGMM, "it belongs to the ordering model, which no-gmm turns off", []string{"rho0", "nu0"}},
		{c.RepeatPlus == 0, "no event goes on into the next step while repeat-plus is 0", []string{"repeat-minus"}},
	} {
		if rule.applies && slices.Contains(rule.names, name) {
			return rule.reason
		}
	}
	return ""
}

// unreadNotes passes over a value that either preset has, which nobody chose.
func (c Config) unreadNotes() (notes []string) {
	for _, s := range allSettings() {
		value := c.Get(s.name)
		if why := c.whyUnread(s.name); why != "" && value != Default().Get(s.name) && value != Thesis().Get(s.name) {
			notes = append(notes, note.Unread(s.name, why))
		}
	}
	return notes
}
