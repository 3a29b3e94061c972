package sweep

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"runtime"
	"slices"
	"sync"

	"github.com/go-gota/gota/dataframe"
	"golang.org/x/sync/errgroup"

	"github.com/scriptmodel/toolkit/scriptmodel"
)

// Options say how a plan is run. None of them changes a score.
type Options struct {
	// Dir is the folder in which each finished fit's scores are stored and
	// looked for. If it is empty, nothing is stored.
	Dir string
	// Workers is the number of cores to use, or 0 for all.
	Workers int
	// Shard restricts the run to a part of the plan.
	Shard Shard
	// Progress, if not nil, is first told how many of the fits an earlier run
	// stored, and is then called after each other fit, never twice at a time.
	Progress func(done, total int)
}

// A trial is one row of the table. It is finished once it has scores or an error.
type trial struct {
	scenario *scenario
	values   []string
	config   scriptmodel.Config
	key      string
	scores   scores
	err      error
}

func (t *trial) pending() bool { return t.scores == nil && t.err == nil }

// Run fits the plan and returns a row for each fit, ordered by scenario, point
// and seed, with these columns:
//
//   - scenario, one for each axis, and seed;
//   - events, the number found (without gold labels, its mean over the folds);
//   - events_f1, paraphrase_f1, ordering_f1 and participants_f1, against gold labels;
//   - held_out_per_word, the cross-validated log likelihood in nats a word, with
//     its counts of words in held_out_words and held_out_unknown;
//   - error, which is empty unless the fit failed.
//
// A score that does not apply is missing. A failed fit does not stop the sweep,
// and is tried again by the next run. If ctx ends or a fit cannot be stored,
// Run returns the finished rows together with the error.
func Run(ctx context.Context, plan Plan, opts Options) (dataframe.DataFrame, error) {
	trials, stored, err := prepare(plan.withDefaults(), opts)
	if err != nil {
		return dataframe.DataFrame{Err: err}, err
	}
	err = fitPending(ctx, trials, stored, opts)
	return tabulate(plan.Axes, slices.DeleteFunc(trials, (*trial).pending)), err
}

// prepare lists the shard's trials, with the scores of those that are stored.
func prepare(plan Plan, opts Options) ([]*trial, store, error) {
	shard := cmp.Or(opts.Shard, Shard{1, 1})
	if err := shard.validate(); err != nil {
		return nil, "", err
	}
	if opts.Workers < 0 {
		return nil, "", fmt.Errorf("workers is %d; it cannot be negative", opts.Workers)
	}
	all, err := plan.trials()
	if err != nil {
		return nil, "", err
	}
	stored, err := openStore(opts.Dir)
	if err != nil {
		return nil, "", err
	}
	var trials []*trial
	for i, t := range all {
		if shard.holds(i) {
			t.scores = stored.load(t.key)
			trials = append(trials, t)
		}
	}
	return trials, stored, nil
}

func (p Plan) trials() ([]*trial, error) {
	points, err := p.points()
	if err != nil {
		return nil, err
	}
	var trials []*trial
	for _, name := range slices.Sorted(maps.Keys(p.Scenarios)) {
		s, err := loadScenario(name, p.Scenarios[name], p.Folds)
		if err != nil {
			return nil, fmt.Errorf("scenario %q: %w", name, err)
		}
		for _, point := range points {
			for _, seed := range p.Seeds {
				t := &trial{scenario: s, values: point.values, config: point.config}
				t.config.Seed, t.config.Workers = seed, 0
				// Only settings that no fit accepts, such as NaN, have no key.
				t.key, _ = digest(s.key, t.config)
				trials = append(trials, t)
			}
		}
	}
	return trials, nil
}

func fitPending(ctx context.Context, trials []*trial, stored store, opts Options) error {
	pending := slices.DeleteFunc(slices.Clone(trials), func(t *trial) bool { return !t.pending() })
	var mu sync.Mutex
	done := 0
	advance := func(fits int) {
		mu.Lock()
		defer mu.Unlock()
		if done += fits; opts.Progress != nil {
			opts.Progress(done, len(trials))
		}
	}
	advance(len(trials) - len(pending))

	workers := cmp.Or(opts.Workers, runtime.GOMAXPROCS(0))
	// Whole fits are the unit of work, unless there are too few to go round.
	workersPerFit := max(1, workers/max(1, len(pending)))
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(workers)
	for _, t := range pending {
		group.Go(func() error {
			if err := t.run(ctx, stored, workersPerFit); err != nil {
				return err
			}
			advance(1)
			return nil
		})
	}
	return group.Wait()
}

// run finishes t. It returns only the errors that end the whole sweep.
func (t *trial) run(ctx context.Context, stored store, workers int) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	cfg := t.config
	cfg.Workers = workers
	scored, err := t.scenario.score(ctx, cfg)
	if err != nil && ctx.Err() != nil {
		return ctx.Err()
	}
	if t.scores, t.err = scored, err; err != nil {
		return nil //nolint:nilerr // A failed fit is a row.
	}
	return stored.save(t.key, scored)
}
