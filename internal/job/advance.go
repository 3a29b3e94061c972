package job

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"time"

	"github.com/scriptmodel/toolkit/scriptmodel"
)

// Interval is the usual time between checkpoints, which bounds what a kill loses.
const Interval = 30 * time.Second

// ErrUnwanted drops the sweeps done, if it is the cause that ends their context.
var ErrUnwanted = errors.New("the fit is no longer wanted")

// advance samples up to sweep until. It calls checkpoint at every interval
// (never, unless that is positive), and when ctx ends.
func advance(ctx context.Context, s *scriptmodel.Sampler, until int, interval time.Duration, progress func(scriptmodel.Progress), checkpoint func() error) error {
	// Estimating a result cannot be interrupted, so this much work is saved first.
	const worthSaving = 5 * time.Second
	running, stop := context.WithCancel(ctx)
	defer stop()
	savedAt, savedSweeps := time.Now(), s.Sweeps()
	due := func(after time.Duration) bool { return interval > 0 && time.Since(savedAt) >= after }
	var failed error
	save := func() {
		if s.Sweeps() > savedSweeps && failed == nil {
			if failed = checkpoint(); failed != nil {
				stop()
			}
			savedAt, savedSweeps = time.Now(), s.Sweeps()
		}
	}
	err := s.Run(running, until, func(p scriptmodel.Progress) {
		if progress != nil {
			progress(p)
		}
		if p.Sweep < until && due(interval) {
			save()
		}
	})
	if (ctx.Err() != nil || due(worthSaving)) && !errors.Is(context.Cause(ctx), ErrUnwanted) {
		save()
	}
	return cmp.Or(failed, err)
}

// isFinal tells whether the earlier fit that s has resumed is the result asked
// for, down to the gold labels and notes, which sampling does not read.
func isFinal(earlier *scriptmodel.Result, s *scriptmodel.Sampler, until int) bool {
	if earlier.Sweeps() != until || earlier.Until() > until {
		return false
	}
	// As they are saved, an empty list and none are alike.
	then, errThen := json.Marshal(earlier.Corpus())
	now, errNow := json.Marshal(s.Corpus().WithKeptColumns())
	return errThen == nil && errNow == nil && bytes.Equal(then, now)
}
