package experiments

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/scriptmodel/toolkit/internal/job"
	"github.com/scriptmodel/toolkit/internal/numeric"
)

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
	// A first attempt tells which trials an item asks for. One that asks for
	// none is finished by it, and so fails before the long wait.
	items, asked := make([]Item, len(recipes)), make([][]trial, len(recipes))
	for i, r := range recipes {
		if items[i], err = l.build(r); err != nil {
			return nil, err
		}
		asked[i] = l.asked
	}
	if err := l.conduct(slices.Concat(asked...)); err != nil {
		return nil, err
	}
	for i, r := range recipes {
		if len(asked[i]) > 0 {
			if items[i], err = l.build(r); err != nil {
				return nil, err
			}
		}
	}
	return items, nil
}

// build makes an item from the trials that have been run so far.
func (l *lab) build(r recipe) (Item, error) {
	l.asked = nil
	it, err := r.build(l)
	if err != nil {
		return Item{}, fmt.Errorf("%s: %w", r.name, err)
	}
	it.Name, it.Title, it.Data, it.Method = r.name, r.title, cmp.Or(it.Data, l.Data), l.method(l.asked)
	if it.Figure == nil {
		return it, nil
	}
	it.figureNote = it.Figure.Subtitle
	it.Figure.Title = it.Title
	it.Figure.Subtitle = fmt.Sprintf("Computed on %s. %s", it.Data, it.Figure.Subtitle)
	return it, it.Figure.Err()
}

// conduct runs the trials, as many at once as there are cores or workers. The
// user's own systems come first, since their files may be at fault.
func (l *lab) conduct(trials []trial) error {
	own := slices.DeleteFunc(slices.Clone(trials), func(t trial) bool { return l.own[t.system] == nil })
	trials = numeric.Distinct(slices.Concat(own, trials))
	outcomes := make([]outcome, len(trials))
	err := job.Each(l.ctx, len(trials), l.Config.Workers, func(ctx context.Context, i, _ int) (err error) {
		t := trials[i]
		if outcomes[i], err = l.try(ctx, t); err != nil {
			return fmt.Errorf("%s on %s: %w", t.system, t.subject.name, err)
		}
		return nil
	}, l.Progress)
	for i, t := range trials {
		l.outcomes[t] = outcomes[i]
	}
	return err
}
