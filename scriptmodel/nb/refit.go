package nb

import (
	"context"
	"time"

	"github.com/scriptmodel/toolkit/internal/job"
	"github.com/scriptmodel/toolkit/scriptmodel"
)

// work is the one fit that runs behind the sliders.
type work struct {
	cfg    scriptmodel.Config
	cancel context.CancelCauseFunc
	// drawings is closed when the fit has ended.
	drawings chan panel
}

// schedule keeps the work on the current settings, and then on the pinned ones
// if a move cut their fit short. It returns the work's drawings, or nil.
func (e *explorer) schedule() <-chan panel {
	wanted := e.choices.current()
	if e.current.isFitOf(wanted) {
		wanted = e.pinned.cfg
	}
	switch {
	case e.work == nil && e.pinned.isFitOf(wanted):
		return nil
	case e.work == nil:
		ctx, cancel := context.WithCancelCause(context.Background())
		w := &work{cfg: wanted, cancel: cancel, drawings: make(chan panel)}
		e.work = w
		go func() {
			defer close(w.drawings)
			defer cancel(nil)
			e.fit(ctx, wanted, func(p panel) { w.drawings <- p })
		}()
	case e.work.cfg != wanted:
		e.work.cancel(job.ErrUnwanted)
	}
	return e.work.drawings
}

// settle ends the work, and leaves a drawing of the chosen settings.
func (e *explorer) settle() {
	if e.work != nil {
		e.work.cancel(nil)
		for p := range e.work.drawings {
			e.place(p)
		}
	}
	if chosen := e.choices.current(); e.current.cfg != chosen || !e.current.drawn() {
		over, cancel := context.WithCancel(context.Background())
		cancel()
		e.fit(over, chosen, e.place)
	}
}

// fit draws cfg's fit as it goes. If a move cancels it, the sweeps are dropped;
// if the exploration ends, they are stored.
func (e *explorer) fit(ctx context.Context, cfg scriptmodel.Config, draw func(panel)) {
	s, err := scriptmodel.NewSampler(e.corpus, cfg)
	if err != nil {
		draw(failedPanel(cfg, err))
		return
	}
	j := scriptJob(e.corpus, cfg, s)
	if stored := j.Restore(); stored != nil {
		draw(newPanel(cfg, stored))
		return
	}

	// Drawing takes at most a fifth of the time, however large the corpus.
	const sweepingPerDrawing, betweenDrawings = 4, 500 * time.Millisecond
	var nextDraw time.Time
	preview := func(scriptmodel.Progress) {
		if began := time.Now(); began.After(nextDraw) && s.Sweeps() < cfg.Iterations {
			draw(newPanel(cfg, s.Result()))
			nextDraw = time.Now().Add(max(sweepingPerDrawing*time.Since(began), betweenDrawings))
		}
	}
	sketch(s, cfg.Iterations)
	preview(scriptmodel.Progress{})
	if j.Advance(ctx, job.Interval, preview) != nil {
		return // cancelled: the settings are known to be valid
	}
	result := s.Result()
	j.Keep(result)
	p := newPanel(cfg, result)
	p.Remarks = append(p.Remarks, storeWarnings(j))
	draw(p)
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
