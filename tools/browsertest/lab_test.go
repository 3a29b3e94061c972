package browsertest

import (
	"context"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

var (
	patience = flag.Duration("patience", 3*time.Minute, "how long to wait for any one thing")
	shots    = flag.String("shots", "", "a folder to save screenshots in")
)

// A lab is a browser tab that shows JupyterLab.
type lab struct {
	t    testing.TB
	tab  context.Context
	root string
}

func startLab(t testing.TB, at site) *lab {
	l := &lab{t: t, root: t.TempDir()}
	address := startJupyter(t, l.root, at)

	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.DisableGPU,
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true))
	if os.Geteuid() == 0 {
		options = append(options, chromedp.NoSandbox) // Chromium refuses to run as root otherwise
	}
	if path := os.Getenv("CHROMIUM"); path != "" {
		options = append(options, chromedp.ExecPath(path))
	}
	browser, closeBrowser := chromedp.NewExecAllocator(context.Background(), options...)
	t.Cleanup(closeBrowser)
	var closeTab context.CancelFunc
	l.tab, closeTab = chromedp.NewContext(browser)
	t.Cleanup(closeTab)

	// JupyterLab's commands act on the notebook that has the focus.
	_, err := chromedp.Call(l.tab, emulation.SetFocusEmulationEnabled, emulation.SetFocusEmulationEnabledParams{Enabled: true})
	check(t, err)
	l.do(chromedp.EmulateViewport(1200, 1240), chromedp.Navigate(address))
	l.awaitLab()
	return l
}

func (l *lab) awaitLab() {
	l.await("JupyterLab", `window.jupyterapp`)
	eval[bool](l, `jupyterapp.restored.then(() => { jupyterapp.shell.collapseLeft(); return true })`)
}

// A part is a test in a lab that others share, since one takes long to start.
type part struct {
	name string
	test func(*lab)
}

func (l *lab) runParts(t *testing.T, parts ...part) {
	for _, p := range parts {
		t.Run(p.name, func(t *testing.T) {
			own := &lab{t: t, tab: l.tab, root: l.root}
			defer eval[bool](own, `(async () => {
				for (const widget of [...jupyterapp.shell.widgets("main")]) widget.dispose();
				await jupyterapp.serviceManager.sessions.shutdownAll();
				return true;
			})()`)
			p.test(own)
		})
	}
}

// reload leaves the page whatever is unsaved, and waits for the notebook to be back.
func (l *lab) reload() {
	l.t.Helper()
	path := eval[string](l, panel+`.context.path`)
	l.until("the notebook in the saved workspace", func() bool {
		return eval[bool](l, fmt.Sprintf(`jupyterapp.serviceManager.workspaces.fetch("default").then(w => %q in w.data)`, "notebook:"+path))
	})
	eval[bool](l, `Object.defineProperty(jupyterapp.status, "isDirty", {value: false}), true`) // or the browser asks
	// With the notebook in its address too, the lab opens it once more, perhaps as late as during the next part.
	eval[bool](l, `history.replaceState(null, "", location.href.replace(/\/tree\/.*/, "")), true`)
	l.do(chromedp.Reload())
	l.awaitLab()
	l.await("the notebook", fmt.Sprintf(`%s?.context?.path === %q && %[1]s.context.isReady && %[1]s.sessionContext.session?.kernel`, panel, path))
}

func (l *lab) command(name string) {
	l.t.Helper()
	eval[bool](l, fmt.Sprintf(`jupyterapp.commands.execute(%q).then(() => true)`, name))
}

func (l *lab) do(steps ...chromedp.Action[chromedp.Void]) {
	l.t.Helper()
	check(l.t, chromedp.Do(l.tab, steps...))
}

func eval[T any](l *lab, expression string) T {
	l.t.Helper()
	ctx, cancel := context.WithTimeout(l.tab, *patience)
	defer cancel()
	value, err := chromedp.Run(ctx, chromedp.Evaluate[T](expression, chromedp.EvalAwaitPromise))
	if err != nil {
		l.t.Fatalf("%s: %v", expression, err)
	}
	return value
}

func (l *lab) until(what string, holds func() bool) {
	l.t.Helper()
	for began := time.Now(); !holds(); time.Sleep(50 * time.Millisecond) {
		if time.Since(began) > *patience {
			l.screenshot("failure")
			l.t.Fatalf("never saw %s; the page says:\n%s", what, eval[string](l, `document.body.innerText`))
		}
	}
}

func (l *lab) await(what, condition string) {
	l.t.Helper()
	l.until(what, func() bool { return eval[bool](l, "Boolean("+condition+")") })
}

// awaitText waits until the element's text matches, and returns the submatches.
func (l *lab) awaitText(selector, pattern string) (match []string) {
	l.t.Helper()
	l.until(pattern, func() bool {
		match = regexp.MustCompile(pattern).FindStringSubmatch(eval[string](l, element(selector)+`?.innerText ?? ""`))
		return match != nil
	})
	return match
}

// element looks in the notebook that is in front.
func element(selector string) string {
	return fmt.Sprintf("%s?.node.querySelector(%q)", panel, selector)
}

func cellAt(cell int) string { return fmt.Sprintf(".jp-Cell:nth-child(%d of .jp-Cell)", cell+1) }

func outputOf(cell int) string { return cellAt(cell) + " .jp-OutputArea" }

const panel = `jupyterapp.shell.currentWidget`

// open shows a new notebook in front of any other.
func (l *lab) open(name string, content []byte, withKernel bool) {
	l.t.Helper()
	write(l.t, filepath.Join(l.root, name), content)
	eval[bool](l, fmt.Sprintf(`(async () => {
		const kernelPreference = {shouldStart: %t, canStart: %[1]t};
		const opened = await jupyterapp.commands.execute("docmanager:open", {path: %q, kernelPreference});
		await opened.revealed;
		jupyterapp.shell.activateById(opened.id);
		await opened.sessionContext.ready;
		return true;
	})()`, withKernel, name))
	l.await("the notebook", fmt.Sprintf(`%s?.context?.path === %q`, panel, name))
}

// bringForward shows a notebook that is open.
func (l *lab) bringForward(name string) {
	l.t.Helper()
	eval[bool](l, fmt.Sprintf(`jupyterapp.commands.execute("docmanager:open", {path: %q}).then(() => true)`, name))
	l.await("the notebook", fmt.Sprintf(`%s?.context?.path === %q`, panel, name))
}

// write sets a cell's code.
func (l *lab) write(cell int, code string) {
	l.t.Helper()
	eval[bool](l, fmt.Sprintf(`%s.model.cells.get(%d).sharedModel.setSource(%q), true`, panel, cell, code))
}

// start runs a cell, counted from 0, without waiting for it.
func (l *lab) start(cell int) {
	l.t.Helper()
	eval[bool](l, fmt.Sprintf(`%s.content.activeCellIndex = %d;
		window.began = performance.now();
		window.running = jupyterapp.commands.execute("notebook:run-cell").then(ok => ({ok, ms: performance.now() - began}));
		true`, panel, cell))
}

// runAll starts every cell, without waiting for any.
func (l *lab) runAll() {
	l.t.Helper()
	eval[bool](l, `jupyterapp.commands.execute("notebook:run-all-cells"), true`)
}

// awaitIdle waits until no cell runs or waits.
func (l *lab) awaitIdle() {
	l.t.Helper()
	l.await("an idle notebook", fmt.Sprintf(`%s.sessionContext.session.kernel.status === "idle" && [...%[1]s.model.cells].every(cell => cell.executionState !== "running")`, panel))
}

// finish waits for the cell that was started last.
func (l *lab) finish() (ok bool, took time.Duration) {
	l.t.Helper()
	end := eval[struct {
		OK bool    `json:"ok"`
		MS float64 `json:"ms"`
	}](l, `running`)
	return end.OK, milliseconds(end.MS)
}

func milliseconds(ms float64) time.Duration { return time.Duration(ms * float64(time.Millisecond)) }

// run runs a cell that must succeed.
func (l *lab) run(cell int) time.Duration {
	l.t.Helper()
	l.start(cell)
	ok, took := l.finish()
	if !ok {
		l.t.Fatalf("cell %d failed:\n%s", cell, l.awaitText(outputOf(cell), `(?s).+`)[0])
	}
	return took
}

// click presses the mouse on an element, so far along it from the left.
func (l *lab) click(selector string, along float64) {
	l.t.Helper()
	l.await(selector, element(selector))
	point := eval[[]float64](l, fmt.Sprintf(`(target => {
		target.scrollIntoViewIfNeeded();
		const box = target.getBoundingClientRect();
		return [box.left + %g * box.width, box.top + box.height / 2];
	})(%s)`, along, element(selector)))
	l.do(chromedp.MouseClickXY(point[0], point[1]))
}

func (l *lab) keys(keys string, held ...chromedp.Modifier) {
	l.t.Helper()
	l.do(chromedp.KeyEvent(keys, chromedp.KeyModifiers(held...)))
}

func (l *lab) tabTo(selector string) {
	l.t.Helper()
	const mostStops = 100
	for range mostStops {
		if eval[bool](l, fmt.Sprintf(`document.activeElement.matches(%q)`, selector)) {
			return
		}
		l.keys(kb.Tab)
	}
	l.t.Fatalf("Tab does not reach %s", selector)
}

func (l *lab) screenshot(name string) {
	l.t.Helper()
	if *shots == "" {
		return
	}
	png, err := chromedp.Run(l.tab, chromedp.CaptureScreenshot())
	check(l.t, err)
	write(l.t, filepath.Join(*shots, name+".png"), png)
}
