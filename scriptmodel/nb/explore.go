package nb

import (
	"errors"
	"fmt"
	"strings"

	"github.com/scriptmodel/toolkit/scriptmodel"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus"
)

// Explore shows sliders for the main settings, starting at cfg. Each move
// cancels the fit in flight and refits: script, trace and scores are drawn after
// the first sweeps and again as the fit goes on, beside those of a pinned
// setting and the steps that moved since. The pinned one is cfg, until the Pin
// button is pressed.
//
// The Finish button, or an interrupt, prints the chosen settings as Go code and
// returns them. Their fit is in the store, where [Fit] finds it. If the cell
// ends in any other way than by Finish, running it again brings back the
// settings and the pin.
//
// Without JupyterLab in a browser, Explore draws cfg's fit and returns cfg.
func Explore(src corpus.Source, cfg scriptmodel.Config) scriptmodel.Config {
	ctx, release := untilInterrupt()
	defer release()
	c := Must(load(src))
	key := Must(scriptmodel.NewSampler(c, cfg)).Key() // a wrong start is the cell's error, not a panel's
	e := newExplorer(c, cfg)

	if kernelID() == "" {
		e.fit(ctx, cfg, e.place)
		Check(ctx.Err())
		e.still(startingView).show()
		return cfg
	}
	p := openPage("sliders", form{Controls: e.choices.controls()}, fmt.Sprint(key, "-", cfg.Iterations))
	e.publish = p.publish
	cause := e.serve(ctx, p.messages, newVisits(usualPatience))
	ending := pasteable(e.choices.current())
	if errors.Is(cause, errNoPage) {
		ending = startingView
	}
	p.replace(e.still(ending)) // at once, since an interrupted cell has only five seconds
	e.settle()
	p.close(e.still(ending), cause == nil)
	if errors.Is(cause, errPageLeft) {
		stop("The panel or its page was closed. Run the cell again to go on with the same settings and pin.")
	}
	return e.choices.current()
}

var startingView = remark("This is the starting view. The sliders move only while the cell runs in JupyterLab.")

// pasteable declares cfg, so that it compiles as a cell of its own and later cells have it.
func pasteable(cfg scriptmodel.Config) output {
	statements := strings.ReplaceAll(strings.TrimSpace(cfg.GoString()), "\n", "\n    ")
	code := "// Paste this into a cell. Later cells can then call nb.Fit with cfg.\n" +
		"var cfg = func() scriptmodel.Config {\n    " + statements + "\n    return cfg\n}()"
	return output{text: code, html: fill("code", code)}
}
