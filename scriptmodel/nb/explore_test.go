package nb

import (
	"context"
	"html"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/scriptmodel/toolkit/scriptmodel"
)

// A page plays the browser's part for an explorer.
type page struct {
	t        *testing.T
	e        *explorer
	messages chan url.Values
	views    chan [2]panel
	forms    chan controls
	controls controls
	serial   int
	closed   chan struct{}
}

func openPage(t *testing.T, cfg scriptmodel.Config) *page {
	t.Setenv(storeVariable, t.TempDir())
	p := &page{t: t, controls: controls{Address: "/test", Config: cfg}, closed: make(chan struct{}),
		messages: make(chan url.Values, 10), views: make(chan [2]panel, 1000), forms: make(chan controls, 10)}
	p.e = &explorer{corpus: small(), store: Must(openStore()), start: cfg, controls: p.controls,
		current: panel{cfg: cfg}, pinned: panel{cfg: cfg},
		showControls: func(c controls) { p.forms <- c },
		showView:     func(current, pinned panel) { p.views <- [2]panel{current, pinned} },
	}
	ctx, cancel := context.WithCancel(t.Context())
	go func() {
		defer close(p.closed)
		p.e.serve(ctx, p.messages)
	}()
	t.Cleanup(func() { cancel(); <-p.closed })
	return p
}

var input = regexp.MustCompile(`<input type="(\w+)" name="([\w-]+)"(?:[^>]*? value="(\w+)")?([^>]*)>`)

// form reads the controls' HTML as a browser would, and then applies the
// changes, which are names and values. A slider's value is that of a stop.
func (p *page) form(changes ...string) url.Values {
	form := url.Values{}
	for _, m := range input.FindAllStringSubmatch(p.controls.output().html, -1) {
		if kind := m[1]; kind != "radio" && kind != "checkbox" || strings.Contains(m[4], "checked") {
			form.Set(m[2], m[3])
		}
	}
	p.serial++
	form.Set("serial", strconv.Itoa(p.serial))
	for change := range slices.Chunk(changes, 2) {
		form.Set(change[0], change[1])
		for _, s := range p.controls.Sliders() {
			if s.Name == change[0] {
				form.Set(s.Name, strconv.Itoa(slices.Index(s.Stops, change[1])))
			}
		}
	}
	return form
}

func (p *page) await(what string, holds func(current, pinned panel) bool) (current, pinned panel) {
	p.t.Helper()
	for timeout := time.After(time.Minute); ; {
		select {
		case view := <-p.views:
			if holds(view[0], view[1]) {
				return view[0], view[1]
			}
		case <-timeout:
			p.t.Fatalf("never saw %s", what)
		}
	}
}

func TestAMoveDrawsASketchAndThenTheFit(t *testing.T) {
	p, moved := openPage(t, quick()), quick()
	moved.EventTypes = 4
	p.messages <- p.form("event-types", "4")
	first, _ := p.await("the move", func(current, _ panel) bool { return current.cfg == moved })
	if first.done || len(first.Pictures) != 2 {
		t.Errorf("the first drawing is %q with %d pictures", first.Status, len(first.Pictures))
	}
	current, pinned := p.await("both fits", func(current, pinned panel) bool { return current.done && pinned.done })
	for _, side := range []struct {
		panel
		want scriptmodel.Config
	}{{current, moved}, {pinned, quick()}} {
		if want := Must(scriptmodel.Fit(t.Context(), small(), side.want)).String(); side.text != want {
			t.Errorf("the panel shows\n%s\nwant\n%s", side.text, want)
		}
		wantFit(t, small(), side.want, "30 sweeps, from the store.")
	}

	p.messages <- p.form("event-types", "4", "action", "pin")
	p.messages <- p.form("rho0", "10", "action", "finish")
	<-p.closed
	if p.e.pinned.cfg != moved || p.e.current.cfg.Rho0 != 10 || p.e.current.Status == "" {
		t.Errorf("it ended with %#v (%s) beside %#v", p.e.current.cfg, p.e.current.Status, p.e.pinned.cfg)
	}
}

func TestAMoveCancelsTheFitInFlight(t *testing.T) {
	p := openPage(t, quick().Until(1e8))
	p.await("a sketch", func(current, _ panel) bool { return current.Status != "" })
	p.messages <- p.form("iterations", "20")
	p.await("the short fit", func(current, _ panel) bool { return current.done })
}

func TestLateMessagesAreIgnored(t *testing.T) {
	p := openPage(t, quick())
	early, late := p.form("rho0", "5"), p.form("rho0", "10")
	p.messages <- late
	p.messages <- early
	p.await("the last move", func(current, _ panel) bool { return current.cfg.Rho0 == 10 && current.done })

	p.messages <- p.form("preset", "thesis")
	p.messages <- p.form("rho0", "5") // from the form that is being replaced
	p.controls = <-p.forms
	p.messages <- p.form("action", "finish")
	if <-p.closed; p.e.current.cfg != scriptmodel.Thesis() {
		t.Errorf("it ended with %#v", p.e.current.cfg)
	}
}

func TestAnImpossibleSettingLeavesTheSlidersAlive(t *testing.T) {
	p := openPage(t, scriptmodel.Thesis().Until(10))
	p.messages <- p.form("event-types", "4") // fewer than an ESD has steps
	p.await("the error", func(current, _ panel) bool { return strings.HasPrefix(current.Status, "Cannot fit this: ") })
	p.messages <- p.form("event-types", "30")
	p.await("a fit", func(current, _ panel) bool { return current.done && len(current.Pictures) > 0 })
}

func TestEveryStopIsLegalAndAnUntouchedFormChangesNothing(t *testing.T) {
	for _, cfg := range []scriptmodel.Config{scriptmodel.Default(), scriptmodel.Thesis()} {
		for ablation := range 4 {
			cfg.NoGMM, cfg.NoCovar, cfg.AlphaPlus, cfg.Seed = ablation&1 > 0, ablation&2 > 0, 0.123, 1<<63+1
			p := page{controls: controls{Address: "/test", Config: cfg}}
			if got := Must(p.controls.read(p.form(), cfg)); got != cfg {
				t.Errorf("the form of %#v reads as %#v", cfg, got)
			}
			for _, s := range p.controls.Sliders() {
				for _, stop := range s.Stops {
					if got := Must(p.controls.read(p.form(s.Name, stop), cfg)); got.Get(s.Name) != stop || got.Validate() != nil {
						t.Errorf("%s at %s gives %s, error %v", s.Name, stop, got.Get(s.Name), got.Validate())
					}
				}
			}
		}
	}
}

func TestTheViewNamesWhatDiffersAndEscapesText(t *testing.T) {
	moved := quick()
	moved.Rho0 = 7
	view := sideBySide(panel{cfg: moved, Status: "<b>x</b>"}, panel{cfg: quick()}).html
	for _, want := range []string{">rho0 7<", ">rho0 " + quick().Get("rho0") + "<", html.EscapeString("<b>x</b>")} {
		if !strings.Contains(view, want) {
			t.Errorf("%q is not in %s", want, view)
		}
	}
}

func TestWithoutABrowserExploreDrawsAndReturns(t *testing.T) {
	t.Setenv(storeVariable, t.TempDir())
	printed, status := runCell(t, func() { Show(Explore(small(), quick()) == quick()) })
	if script := Must(scriptmodel.Fit(t.Context(), small(), quick())).String(); status != 0 || strings.Count(printed, script) != 1 || !strings.Contains(printed, "\ntrue\n") {
		t.Errorf("status %d and %s", status, printed)
	}
}
