package nb

import (
	"context"
	"net/url"
	"strings"

	"github.com/janpfeifer/gonb/gonbui"

	"github.com/scriptmodel/toolkit/internal/job"
	"github.com/scriptmodel/toolkit/scriptmodel"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus"
)

// Explore shows sliders for the main settings, starting at cfg. Each move
// cancels the fit in flight and refits: script, trace and scores are drawn after
// the first sweeps and again as the fit goes on, beside those of a pinned
// setting. The pinned one is cfg, until the Pin button is pressed.
//
// The Finish button, or an interrupt, prints the chosen settings as Go code and
// returns them. Completed fits are in the store, where [Fit] finds them.
//
// Without JupyterLab in a browser, Explore draws cfg's fit and returns cfg.
func Explore(src corpus.Source, cfg scriptmodel.Config) scriptmodel.Config {
	ctx, release := untilInterrupt()
	defer release()
	c := Must(load(src))
	Must(scriptmodel.NewSampler(c, cfg)) // a wrong start is the cell's error, not a panel's

	address, messages := connect(ctx)
	controlsID, viewID := gonbui.UniqueId(), gonbui.UniqueId()
	e := &explorer{
		corpus: c, store: Must(openStore()), start: cfg,
		controls: controls{Address: address, Config: cfg},
		current:  panel{cfg: cfg}, pinned: panel{cfg: cfg},
		showControls: func(c controls) { c.output().showIn(controlsID) },
		showView:     func(current, pinned panel) { sideBySide(current, pinned).showIn(viewID) },
	}
	e.showControls(e.controls)
	if address == "" {
		e.refit(ctx, false)
		Check(ctx.Err())
		remark("This is the starting view. The sliders move only while the cell runs in JupyterLab.").show()
		return cfg
	}
	e.serve(ctx, messages)
	e.showControls(controls{Config: e.current.cfg})
	styledText(strings.TrimSpace(e.current.cfg.GoString()), fixedWidth).show()
	return e.current.cfg
}

// An explorer is the state of one call of Explore.
type explorer struct {
	corpus *corpus.Corpus
	store  job.Store
	start  scriptmodel.Config

	controls        controls
	serial          int // of the newest message taken from these controls
	current, pinned panel
	finished        bool

	showControls func(controls)
	showView     func(current, pinned panel)
}

// serve fits in the background until a message comes, and then starts over.
// Only one of the two goroutines touches e at a time.
func (e *explorer) serve(ctx context.Context, messages <-chan url.Values) {
	for !e.finished && ctx.Err() == nil {
		fitting, cancel := context.WithCancel(ctx)
		stopped := make(chan struct{})
		go func() {
			defer close(stopped)
			e.refit(fitting, true)
		}()
		var form url.Values
		select {
		case form = <-messages:
		case <-ctx.Done():
		}
		cancel()
		<-stopped
		e.take(form)
		for len(messages) > 0 { // a drag sends many, and only its last is worth a fit
			e.take(<-messages)
		}
	}
	// The view that stays in the notebook must be of the settings that are printed.
	if e.current.Status == "" {
		over, cancel := context.WithCancel(ctx)
		cancel()
		e.refit(over, true)
	}
}

// take applies one message of the form.
func (e *explorer) take(form url.Values) {
	if serial := number(form, "serial"); serial > e.serial && number(form, "edition") == e.controls.Edition {
		e.serial = serial
		if cfg, err := e.controls.read(form, e.start); err == nil && cfg != e.current.cfg {
			e.current = panel{cfg: cfg}
		}
	}
	if !e.controls.suit(e.current.cfg) {
		e.controls.Config, e.serial = e.current.cfg, 0
		e.controls.Edition++
		e.showControls(e.controls)
	}
	switch form.Get("action") {
	case "pin":
		e.pinned = e.current
	case "finish":
		e.finished = true
	}
}
