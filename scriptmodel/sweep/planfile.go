package sweep

import (
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"github.com/scriptmodel/toolkit/datasets"
	"github.com/scriptmodel/toolkit/internal/disk"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus"
)

// maxPlanBytes also bounds how deep a file can nest.
const maxPlanBytes = 64 << 10

type planFile struct {
	Examples  []string                `toml:"examples"`
	DeScript  []string                `toml:"descript"`
	Scenarios map[string]corpus.Input `toml:"scenarios"`
	Settings  map[string]any          `toml:"settings"`
	Samples   int                     `toml:"samples"`
	Seeds     []uint64                `toml:"seeds"`
	Folds     int                     `toml:"folds"`
}

// ReadPlan reads a plan from a TOML file such as this one:
//
//	examples = ["coffee", "shower"]
//	seeds = [1, 2, 3]
//
//	[settings]
//	event-types = [10, 20, 30]
//
//	[scenarios.survey]
//	files = ["answers.csv"]
//
// Paths in it are relative to the file, and its axes are sorted by name.
// docs/sweeps.md lists every key.
func ReadPlan(path string) (Plan, error) {
	text, err := disk.ReadText(path, maxPlanBytes)
	if err != nil {
		return Plan{}, err
	}
	plan, err := parsePlan(text, filepath.Dir(path))
	if err != nil {
		return Plan{}, fmt.Errorf("%s: %w", path, err)
	}
	return plan, nil
}

func parsePlan(text, dir string) (Plan, error) {
	var file planFile
	if err := toml.NewDecoder(strings.NewReader(text)).DisallowUnknownFields().Decode(&file); err != nil {
		return Plan{}, locate(err, text)
	}
	sources, err := file.sources(dir)
	if err != nil {
		return Plan{}, err
	}
	plan := Plan{Scenarios: sources, Samples: file.Samples, Seeds: file.Seeds, Folds: file.Folds}
	for _, setting := range slices.Sorted(maps.Keys(file.Settings)) {
		if slices.Contains(topKeys(), setting) {
			return Plan{}, fmt.Errorf("%s is not a setting: move its line above [settings]", setting)
		}
		axis, err := parseAxis(setting, file.Settings[setting])
		if err != nil {
			return Plan{}, fmt.Errorf("setting %q: %w", setting, err)
		}
		plan.Axes = append(plan.Axes, axis)
	}
	_, err = plan.withDefaults().points()
	return plan, err
}

// locate adds the line, which the TOML reader keeps out of its messages, and
// speaks of the file's keys where the reader would speak of Go's types.
func locate(err error, text string) error {
	if unknown, ok := errors.AsType[*toml.StrictMissingError](err); ok {
		line, _ := unknown.Errors[0].Position()
		return fmt.Errorf("line %d: unknown key %q: %s come first, then [settings] and [scenarios.NAME]",
			line, strings.Join(unknown.Errors[0].Key(), "."), strings.Join(topKeys(), ", "))
	}
	malformed, ok := errors.AsType[*toml.DecodeError](err)
	if !ok {
		return err
	}
	line, _ := malformed.Position()
	lines := strings.Split(text, "\n")
	quoted := fmt.Sprintf("%+.80q", strings.TrimSpace(lines[min(max(line, 1), len(lines))-1]))
	if strings.Contains(err.Error(), "cannot decode") {
		return fmt.Errorf(`line %d: %s has the wrong form: write values as in examples = ["coffee"], seeds = [1, 2], folds = 5, sheet = "answers"`, line, quoted)
	}
	return fmt.Errorf("line %d: %s: %w", line, quoted, err)
}

// topKeys are those that stand before any table.
func topKeys() []string { return []string{"examples", "descript", "seeds", "samples", "folds"} }

func (f planFile) sources(dir string) (map[string]corpus.Source, error) {
	sources := map[string]corpus.Source{}
	for _, name := range f.Examples {
		sources[name] = datasets.Example(name)
	}
	for _, name := range f.DeScript {
		sources[name] = datasets.DeScript{}.Scenario(name)
	}
	for name, s := range f.Scenarios {
		for i, path := range s.Paths {
			if !filepath.IsAbs(path) {
				s.Paths[i] = filepath.Join(dir, path)
			}
		}
		sources[name] = s
	}
	names := slices.Concat(f.Examples, f.DeScript, slices.Sorted(maps.Keys(f.Scenarios)))
	if len(sources) < len(names) {
		return nil, fmt.Errorf("scenarios: %w", distinct(names))
	}
	return sources, nil
}

// parseAxis reads one value, a list of values or a range.
func parseAxis(setting string, value any) (Axis, error) {
	switch value := value.(type) {
	case []any:
		return Values(setting, value...), nil
	case map[string]any:
		return parseRange(setting, value)
	}
	return Values(setting, value), nil
}

func parseRange(setting string, fields map[string]any) (Axis, error) {
	low, hasLow := number(fields["min"])
	high, hasHigh := number(fields["max"])
	name, _ := fields["scale"].(string)
	if !hasLow || !hasHigh || name == "" || len(fields) != 3 {
		return Axis{}, errors.New(`write a range as { min = 0.1, max = 10, scale = "log" }, with the scale linear, log or integer`)
	}
	return Axis{setting: setting, scale: scale(name), low: low, high: high}, nil
}

func number(value any) (float64, bool) {
	if n, ok := value.(int64); ok {
		return float64(n), true
	}
	x, ok := value.(float64)
	return x, ok
}
