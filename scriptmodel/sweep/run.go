package sweep

import (
	"cmp"
	"context"
	"fmt"
	"maps"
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

// A trial is one row of the table. It is finished once it has scores or an error.
type trial struct {
	scenario *scenario
	values   []string
	config   scriptmodel.Config
	entry
	err error
}

func (t *trial) pending() bool { return t.Scores == nil && t.err == nil }

// Run fits the plan and returns a row for each fit, ordered by scenario, point
// and seed, with these columns:
//
//   - scenario, one for each axis, and seed; a number of types that is left to
//     the corpus reads "auto";
//   - events, the number found;
//   - events_f1, paraphrase_f1, ordering_f1 and participants_f1, against gold labels;
//   - held_out_per_word, the cross-validated log likelihood in nats a word, with
//     its counts of words in held_out_words and held_out_unknown;
//   - error, which is empty unless the fit failed;
//   - label_free_score, which is [ScoreOf] the fit;
//   - notes, what the reader and the fit noted, a line each (see [Warnings]).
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
func prepare(plan Plan, opts Options) ([]*trial, job.Store, error) {
	shard, err := parseShard(cmp.Or(opts.Shard, "1/1"))
	if err != nil {
		return nil, job.Store{}, err
	}
	if opts.Workers < 0 {
		return nil, job.Store{}, fmt.Errorf("workers is %d; it cannot be negative", opts.Workers)
	}
	all, err := plan.trials()
	if err != nil {
		return nil, job.Store{}, err
	}
	stored, err := openStore(opts.Dir)
	if err != nil {
		return nil, job.Store{}, err
	}
	var trials []*trial
	for i, t := range all {
		if shard.holds(i) {
			t.entry = loadEntry(stored, t.Key)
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
				t.Key, _ = digest(s.key, t.config)
				trials = append(trials, t)
			}
		}
	}
	return trials, nil
}

func fitPending(ctx context.Context, trials []*trial, stored job.Store, opts Options) error {
	pending := slices.DeleteFunc(slices.Clone(trials), func(t *trial) bool { return !t.pending() })
	report := func(finished int) {
		if opts.Progress != nil {
			opts.Progress(len(trials)-len(pending)+finished, len(trials))
		}
	}
	report(0)
	return job.Each(ctx, len(pending), opts.Workers, func(ctx context.Context, i, cores int) error { return pending[i].run(ctx, stored, cores) }, report)
}

// run finishes t. It returns only the errors that end the whole sweep.
func (t *trial) run(ctx context.Context, stored job.Store, workers int) error {
	cfg := t.config
	cfg.Workers = workers
	scored, notes, err := t.scenario.score(func(c *corpus.Corpus) (*scriptmodel.Result, error) {
		return job.Fit(ctx, stored.Unfinished(), c, cfg, false)
	})
	if err != nil && ctx.Err() != nil {
		return ctx.Err()
	}
	if t.Scores, t.Notes, t.err = scored, notes, err; err != nil {
		return nil //nolint:nilerr // A failed fit is a row.
	}
	return t.save(stored)
}
