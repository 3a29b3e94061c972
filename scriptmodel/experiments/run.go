package experiments

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/scriptmodel/toolkit/internal/numeric"
)

// Names lists the items of the thesis: its claims, and then the rest in its order.
func Names() []string { return namesIn(catalogue()) }

// Extras lists the items that are built only when they are named.
func Extras() []string { return namesIn(extras()) }

func namesIn(recipes []recipe) []string {
	var names []string
	for _, r := range recipes {
		names = append(names, r.name)
	}
	return names
}

// Run builds the named items, or all of [Names] if none is named. Its result
// depends on the study alone, whatever the number of cores or the cache.
func (s Study) Run(ctx context.Context, names ...string) ([]Item, error) {
	recipes, err := choose(names)
	if err != nil {
		return nil, err
	}
	l, err := newLab(ctx, s)
	if err != nil {
		return nil, err
	}
	// What needs no trial is built first, so that it fails before the long wait.
	items := make([]Item, len(recipes))
	var trials []trial
	for i, r := range recipes {
		if trials = append(trials, r.trials(l)...); r.needs == nil {
			if items[i], err = r.item(l); err != nil {
				return nil, err
			}
		}
	}
	// So are the user's own systems, whose files may be at fault.
	own := slices.DeleteFunc(slices.Clone(trials), func(t trial) bool { return l.own(t.system) == nil })
	if err := l.conduct(ctx, numeric.Distinct(slices.Concat(own, trials))); err != nil {
		return nil, err
	}
	for i, r := range recipes {
		if r.needs != nil {
			if items[i], err = r.item(l); err != nil {
				return nil, err
			}
		}
	}
	return items, nil
}

func choose(names []string) ([]recipe, error) {
	if len(names) == 0 {
		return catalogue(), nil
	}
	all := slices.Concat(catalogue(), extras())
	var chosen []recipe
	for _, name := range numeric.Distinct(names) {
		at := slices.Index(namesIn(all), name)
		if at < 0 {
			return nil, fmt.Errorf("there is no item %q: choose from %s", name, strings.Join(namesIn(all), ", "))
		}
		chosen = append(chosen, all[at])
	}
	return chosen, nil
}
