package sweep

import (
	"cmp"
	"errors"
	"fmt"
	"hash/crc64"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/scriptmodel/toolkit/scriptmodel"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus"
)

// maxFits bounds a plan, since one more axis multiplies its size.
const maxFits = 100_000

// A Plan asks for a fit of every scenario, at every point of a search, with
// every seed: at most 100,000 in all.
type Plan struct {
	// Scenarios holds the corpora under the names that the table gives them.
	Scenarios map[string]corpus.Source
	// Base holds the settings that no axis sets. Its zero value stands for
	// [scriptmodel.Default].
	Base scriptmodel.Config
	// Axes are the settings to vary.
	Axes []Axis
	// Samples is the number of points that a random search draws. The draws
	// are the same in every run, and a repeated point is fitted once. At 0,
	// the search is the grid of all combinations.
	Samples int
	// Seeds are the samplers' seeds. If there are none, Base's is used.
	Seeds []uint64
	// Folds asks for cross-validation of every scenario in that many parts,
	// 2 or more, at the cost of a fit for each. At 0 there is none.
	Folds int
}

// A point is one choice of a value for each axis.
type point struct {
	values []string
	config scriptmodel.Config
}

func (p Plan) withDefaults() Plan {
	if p.Base == (scriptmodel.Config{}) {
		p.Base = scriptmodel.Default()
	}
	if len(p.Seeds) == 0 {
		p.Seeds = []uint64{p.Base.Seed}
	}
	return p
}

func (p Plan) validate() error {
	switch {
	case len(p.Scenarios) == 0:
		return errors.New("the sweep has no scenario")
	case p.Samples < 0:
		return fmt.Errorf("samples is %d; it cannot be negative", p.Samples)
	case p.Folds < 0 || p.Folds == 1:
		return fmt.Errorf("folds is %d; cross-validation needs 2 or more", p.Folds)
	}
	if err := distinct(p.Seeds); err != nil {
		return fmt.Errorf("seeds: %w", err)
	}
	gridSize := 1.0
	for i, axis := range p.Axes {
		if err := axis.validate(p.Samples > 0); err != nil {
			return fmt.Errorf("setting %q: %w", axis.setting, err)
		}
		if slices.ContainsFunc(p.Axes[:i], func(a Axis) bool { return a.setting == axis.setting }) {
			return fmt.Errorf("setting %q has two axes", axis.setting)
		}
		gridSize *= float64(len(axis.values))
	}
	if fits := cmp.Or(float64(p.Samples), gridSize) * float64(len(p.Seeds)*len(p.Scenarios)); fits > maxFits {
		return fmt.Errorf("the sweep has %.0f fits, and the limit is %d: try a random search with fewer samples", fits, maxFits)
	}
	return nil
}

// points lists the search. A name or value that cannot be read is an error
// here; one that only a fit can refuse becomes that fit's row.
func (p Plan) points() ([]point, error) {
	if err := p.validate(); err != nil {
		return nil, err
	}
	var choices [][]string
	if p.Samples > 0 {
		choices = sample(p.Axes, p.Samples)
	} else {
		choices = grid(p.Axes)
	}
	points := make([]point, len(choices))
	for i, values := range choices {
		config, err := configure(p.Base, p.Axes, values)
		if err != nil {
			return nil, err
		}
		points[i] = point{values, config}
	}
	return points, nil
}

// grid lists all combinations, with the last axis changing fastest.
func grid(axes []Axis) [][]string {
	choices := [][]string{nil}
	for _, axis := range axes {
		var longer [][]string
		for _, start := range choices {
			for _, value := range axis.values {
				longer = append(longer, append(slices.Clip(start), value))
			}
		}
		choices = longer
	}
	return choices
}

// sample gives each axis its own stream, so that asking for more samples or
// reordering the axes keeps the points already fitted.
func sample(axes []Axis, n int) [][]string {
	streams := make([]*rand.Rand, len(axes))
	for i, axis := range axes {
		streams[i] = rand.New(rand.NewPCG(1, crc64.Checksum([]byte(axis.setting), crc64.MakeTable(crc64.ISO))))
	}
	var choices [][]string
	seen := map[string]bool{}
	for range n {
		values := make([]string, len(axes))
		for i, axis := range axes {
			values[i] = axis.draw(streams[i])
		}
		if id := strings.Join(values, "\n"); !seen[id] {
			seen[id] = true
			choices = append(choices, values)
		}
	}
	return choices
}
