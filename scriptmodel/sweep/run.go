package sweep

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"os"
	"slices"

	"github.com/go-gota/gota/dataframe"

	"github.com/scriptmodel/toolkit/internal/job"
	"github.com/scriptmodel/toolkit/scriptmodel"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus"
)

// Options say how a plan is run. None of them changes a score.
type Options struct {
	// Dir is the folder in which each finished fit's scores are stored and
	// looked for. If it is empty, nothing is stored.
	Dir string
	// Workers is the number of cores to use, or 0 for all.
	Workers int
	// Shard, such as "2/8", restricts the run to every 8th fit from the 2nd on.
	Shard string
	// Progress, if not nil, is first told how many of the fits an earlier run
	// stored, and is then called after each other fit, never twice at a time.
	Progress func(done, total int)
}

// A trial is one row of the table. It is finished once it has scores or a failure.
type trial struct {
	scenario *scenario
	values   []string
	config   scriptmodel.Config
	entry
	failure string
}

// Run fits the plan and returns a row for each fit, ordered by scenario, point
// and seed, with these columns:
//
//   - scenario, one for each axis, and seed; a number of types that is left to
//     the corpus reads "auto";
//   - events, the number found;
//   - events_f1, paraphrase_f1, ordering_f1 and participants_f1, against gold labels;
//   - held_out_per_word, the cross-validated log likelihood in nats a word, with
//     its counts of words in held_out_words and held_out_unknown, if the plan has Folds;
//   - error, which is empty unless the fit failed;
//   - label_free_score, which is [ScoreOf] the fit;
//   - notes, what the reader and the fit noted, a line each (see [Warnings]).
//
// A score that does not apply is missing. A failed fit does not stop the sweep,
// and is tried again by the next run. If ctx ends or a fit cannot be stored,
// Run returns the finished rows together with the error.
func Run(ctx context.Context, plan Plan, opts Options) (dataframe.DataFrame, error) {
	trials, store, err := prepare(plan.withDefaults(), opts)
	if err != nil {
		return dataframe.DataFrame{Err: err}, err
	}
	pending := slices.DeleteFunc(slices.Clone(trials), func(t *trial) bool { return t.load(store) })
	progress := func(done, total int) {
		if opts.Progress != nil {
			opts.Progress(len(trials)-total+done, len(trials))
		}
	}
	progress(0, len(pending))
	err = job.Each(ctx, len(pending), opts.Workers, func(ctx context.Context, i, cores int) error { return pending[i].run(ctx, store, cores) }, progress)
	return tabulate(plan.Axes, slices.DeleteFunc(trials, func(t *trial) bool { return t.Scores == nil && t.failure == "" })), err
}

// prepare lists the shard's trials, and makes sure that they can be stored.
func prepare(plan Plan, opts Options) (trials []*trial, store job.Store, err error) {
	if opts.Workers < 0 {
		return nil, store, fmt.Errorf("workers is %d; it cannot be negative", opts.Workers)
	}
	if trials, err = plan.trials(); err == nil {
		trials, err = job.Shard(trials, opts.Shard)
	}
	if store.Dir = opts.Dir; err == nil && store.Dir != "" {
		// The user's umask decides who shares the scores.
		if err := cmp.Or(os.MkdirAll(store.Dir, 0o777), store.Check()); err != nil {
			return nil, store, fmt.Errorf("cannot store fits in %s: %w", store.Dir, err)
		}
	}
	return trials, store, err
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
				t.Key, _ = digest(s.key, t.config)
				trials = append(trials, t)
			}
		}
	}
	return trials, nil
}

// run finishes t. It returns only the errors that end the whole sweep.
func (t *trial) run(ctx context.Context, stored job.Store, workers int) error {
	cfg := t.config
	cfg.Workers = workers
	scored, notes, err := t.scenario.score(func(src corpus.Source) (*scriptmodel.Result, error) {
		return job.Fit(ctx, stored.Unfinished(), src, cfg, false)
	})
	switch t.Scores, t.Notes = scored, notes; {
	case err != nil && ctx.Err() != nil:
		return ctx.Err()
	case err != nil:
		t.failure = err.Error() // A failed fit is a row.
	case stored.Dir != "":
		return entryFormat().Save(stored.ScoresPath(t.Key), t.entry)
	}
	return nil
}
