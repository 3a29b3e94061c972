package nb

import (
	"context"
	"time"

	"github.com/scriptmodel/toolkit/internal/job"
	"github.com/scriptmodel/toolkit/scriptmodel"
)

// refit completes the current panel, and then the pinned one if a move cut its
// fit short.
func (e *explorer) refit(ctx context.Context, live bool) {
	if e.current.cfg == e.pinned.cfg && e.pinned.done {
		e.current = e.pinned
	}
	if e.current.done {
		e.showView(e.current, e.pinned)
	} else {
		e.fit(ctx, e.current, live)
	}
	if !e.pinned.done && ctx.Err() == nil {
		e.fit(ctx, e.pinned, live)
	}
}

// fit takes a panel's fit on from where it stopped, or else from the store.
func (e *explorer) fit(ctx context.Context, from panel, live bool) {
	cfg, s := from.cfg, from.unfinished
	if s == nil {
		var err error
		if s, err = scriptmodel.NewSampler(e.corpus, cfg); err != nil {
			e.draw(failedPanel(cfg, err))
			return
		}
	}
	j := scriptJob(e.corpus, cfg, s)
	j.Store = e.store
	if from.unfinished == nil {
		if stored := j.Restore(); stored != nil {
			e.draw(newPanel(cfg, stored))
			return
		}
	}

	// Drawing takes at most a fifth of the time, however large the corpus.
	var nextDraw time.Time
	preview := func(string) {
		if began := time.Now(); live && began.After(nextDraw) && s.Sweeps() < cfg.Iterations {
			p := newPanel(cfg, s.Result())
			p.unfinished = s
			e.draw(p)
			nextDraw = time.Now().Add(max(4*time.Since(began), 500*time.Millisecond))
		}
	}
	sketch(s, cfg.Iterations)
	preview("")
	if j.Advance(ctx, job.Interval, func(scriptmodel.Progress) { preview("") }) != nil {
		return // cancelled: the settings are known to be valid
	}
	result := s.Result()
	j.Keep(result)
	p := newPanel(cfg, result)
	p.Verdict += storeWarnings(j)
	e.draw(p)
}

// sketch does the few sweeps before the first drawing. A move does not cancel
// them, or nothing would be drawn during a drag.
func sketch(s *scriptmodel.Sampler, until int) {
	const sweeps, patience = 10, 50 * time.Millisecond
	began := time.Now()
	for next := s.Sweeps() + 1; next <= min(sweeps, until) && time.Since(began) < patience; next++ {
		Check(s.Run(context.Background(), next, nil))
	}
}

func (e *explorer) draw(p panel) {
	if p.cfg == e.current.cfg {
		e.current = p
	}
	if p.cfg == e.pinned.cfg {
		e.pinned = p
	}
	e.showView(e.current, e.pinned)
}
