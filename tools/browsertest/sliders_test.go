package browsertest

import (
	"fmt"
	"os/exec"
	"strings"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

const fromDefault = "cfg := scriptmodel.Default()"

func moveSliders(l *lab) {
	l.explore("sliders.ipynb", exploreCell)
	first := l.picture(current)
	l.slide("event-types", "8")
	l.awaitFit("EventTypes 8")
	l.awaitReading("event-types", "8")
	second := l.picture(current)
	if second == first || l.picture(pinned) != first {
		l.t.Error("the first script should be the pinned one, and no longer the current one")
	}
	l.awaitText(current+".scriptmodel-score", `: -?\d\.\d+$`)
	l.awaitText(".scriptmodel-comparison", `by [-+]\d\.\d+, and chance explains up to 0\.\d+`)
	l.awaitText(".scriptmodel-moved", `^[1-9]\d* of \d+ steps moved`)
	eval[bool](l, element(cellAt(1))+".scrollIntoView(), true")
	l.screenshot("sliders")
	l.click(".scriptmodel-moved summary", 0.1)
	l.await("the steps that moved", element(".scriptmodel-moved td")+"?.checkVisibility()")
	l.screenshot("sliders-moved")

	l.press("pin")
	l.awaitText(pinned+status, "^The same settings")
	l.click(model("thesis"), 0.5)
	l.awaitText(current+changes, "^thesis model$")
	if l.picture(pinned) != second {
		l.t.Error("the pinned script is not the one that was pinned")
	}
	l.slide("beta-plus", "100") // only the thesis's model has it
	l.awaitText(current+changes, "^thesis model, BetaPlus 100$")
	l.press("finish")
	l.awaitSuccess()
	l.awaitCode("cfg := scriptmodel.Thesis()", "cfg.BetaPlus = 100")
	l.screenshot("sliders-finished")
}

// tuneAndPin leaves 8 event types pinned, and seed 2 set as well.
func (l *lab) tuneAndPin() {
	l.slide("event-types", "8")
	l.press("pin")
	l.slide("seed", "2")
	l.awaitFit("Seed 2")
}

// goOnAsTuned wants the panel as tuneAndPin left it, and alive.
func (l *lab) goOnAsTuned() {
	l.awaitFit("Seed 2")
	l.awaitReading("event-types", "8")
	l.awaitReading("seed", "2")
	l.awaitText(pinned+changes, "^Seed 1$")
	l.slide("seed", "3")
	l.awaitFit("Seed 3")
	l.press("finish")
	l.awaitCode(fromDefault, "cfg.EventTypes = 8", "cfg.Seed = 3")
}

// The notebook is never saved, so the reloaded page starts without the panel.
func reloadWhileExploring(l *lab) {
	l.open("reload.ipynb", notebookOf(l.t, setUpCell,
		"%%\nnb.Show(fmt.Sprint(\"Chose seed \", nb.Explore(datasets.Coffee, scriptmodel.Default()).Seed))", laterCell, ""), true)
	l.write(3, laterCell+" // not saved")
	l.runAll()
	l.tuneAndPin()
	l.awaitText(outputOf(2), "waits for the open panel")
	l.reload()
	l.awaitFit("Seed 2")
	l.awaitText(outputOf(3), "reloaded while this cell waited")
	l.reload()
	l.goOnAsTuned()
	l.awaitText(outputOf(1), "Chose seed 3")
	l.awaitText(outputOf(2), laterOutput)
}

// Each of these takes a panel off the page. The kernel must be free again.
func removeThePanel(l *lab) {
	l.explore("remove.ipynb", exploreCell, laterCell)
	l.tuneAndPin()
	l.keys(kb.Enter, chromedp.ModifierShift) // on the slider
	l.awaitText(notice, "goes on from the last run's settings")
	l.awaitFit("Seed 2")

	eval[bool](l, panel+".dispose(), true") // closing the notebook is no removal
	l.bringForward("remove.ipynb")
	l.awaitFit("Seed 2")
	l.press("reset")
	l.awaitFit("EventTypes auto")
	l.awaitText(pinned+changes, "^EventTypes 8$")

	l.command("notebook:clear-all-cell-outputs")
	l.awaitText(outputOf(1), "The panel or its page was closed")

	// The first of these two panels is never shown.
	l.start(1)
	l.start(1)
	l.awaitFit("EventTypes auto")
	l.command("notebook:delete-cell")
	l.awaitIdle()
	l.run(1)
}

// Nothing can put the panel back here. The cell must free the kernel, and go on from the same place when it is run again.
func reloadAPlainLab(l *lab) {
	l.explore("plain.ipynb", exploreCell)
	if eval[bool](l, `"scriptmodelRestoresPanels" in document.body.dataset`) {
		l.t.Fatal("the extension is on")
	}
	l.tuneAndPin()
	l.reload()
	l.start(1)
	l.awaitText(notice, "goes on from the last run's settings")
	l.start(1)
	l.awaitText(notice, "goes on from the last run's settings")
	l.goOnAsTuned()
	l.awaitSuccess()
}

func exploreInTwoNotebooks(l *lab) {
	l.explore("first.ipynb", exploreCell)
	l.tuneAndPin()
	l.explore("second.ipynb", exploreCell)
	l.slide("event-types", "6")
	l.awaitFit("EventTypes 6")
	l.bringForward("first.ipynb")
	l.goOnAsTuned()
	l.bringForward("second.ipynb")
	l.slide("event-types", "4")
	l.awaitFit("EventTypes 4")
}

func useTheKeyboardAlone(l *lab) {
	l.explore("keyboard.ipynb", exploreCell, "")
	keys, tabTo := func(keys string) { l.keys(keys) }, l.tabTo
	eval[bool](l, element(cellAt(1))+".focus(), true")

	tabTo(model("default"))
	keys(kb.ArrowRight)
	l.awaitText(current+changes, "^thesis model$")
	keys(kb.ArrowLeft)
	l.awaitFit("")
	tabTo(control("no-gmm"))
	keys(" ")
	l.awaitFit("NoGMM true")
	tabTo(button("pin"))
	keys(kb.Enter)
	l.awaitFit("")
	tabTo(control("event-types"))
	keys(kb.ArrowRight + kb.ArrowUp + kb.ArrowUp + kb.ArrowDown + kb.Enter) // Enter must not press Pin
	l.awaitFit("EventTypes 6")
	l.awaitText(`[role="status"].scriptmodel-announcement`, `events after`)

	if unnamed := eval[[]string](l, `[...`+element(".scriptmodel-controls")+`.elements].filter(c => !(c.labels[0] ?? c).textContent.trim()).map(c => c.outerHTML)`); len(unnamed) > 0 {
		l.t.Errorf("a screen reader has no name for %q", unnamed)
	}
	l.keys(kb.Tab, chromedp.ModifierShift)
	keys(" ")
	l.awaitSuccess()
	l.awaitCode(fromDefault, "cfg.EventTypes = 6", "cfg.NoGMM = true")
	l.await("the focus on the cell", "document.activeElement === "+element(cellAt(1)))
}

func pasteTheSettings(l *lab) {
	const showFit = `nb.Show(fmt.Sprintf("Fit %x.", sha256.Sum256(fmt.Append(nil, cfg, nb.Fit(datasets.Coffee, cfg).Assignments().Records()))))`
	l.explore("paste.ipynb", `%%
start := scriptmodel.Default()
start.Gamma, start.Nu0, start.Seed = 1.0/3, 2.00000001, 1<<63+1
cfg := nb.Explore(datasets.Coffee, start)
`+showFit, "", "%%\n"+showFit)
	l.slide("gamma", "1")
	l.slide("event-types", "10")
	l.awaitFit("EventTypes 10, Gamma 1")
	l.slide("gamma", "0.3333333333333333")
	l.awaitFit("EventTypes 10")
	l.press("finish")
	l.awaitSuccess()
	l.write(2, l.awaitCode(fromDefault, "cfg.EventTypes = 10", "cfg.Nu0 = 2.00000001", "cfg.Gamma = 0.3333333333333333", "cfg.Seed = 9223372036854775809"))
	l.run(2)
	l.run(3)
	l.awaitText(outputOf(3), `(?s)from the store.*`+l.awaitText(outputOf(1), `Fit \w+\.`)[0])
}

func actInHaste(l *lab) {
	l.explore("haste.ipynb", exploreCell, "")
	l.slide("event-types", "8")
	// All in one turn of the page, so that no answer comes between two clicks.
	eval[bool](l, fmt.Sprintf(`(order => {
		for (let i = 0; i < 7; i++) order.click();
		%s.click(); order.click(); order.click(); %s.click();
		return true;
	})(%s)`, element(model("thesis")), element(model("default")), element(control("no-gmm"))))
	l.awaitFit("EventTypes 8, NoGMM true")
	l.awaitReading("event-types", "8")

	eval[int](l, panel+".content.activeCellIndex = 1")
	l.command("notebook:move-cell-down")
	l.await("the moved panel", element(outputOf(2)+" scriptmodel-panel"))
	l.awaitFit("EventTypes 8, NoGMM true")
	l.awaitReading("event-types", "8")
	l.await("order unticked", element(control("no-gmm"))+".checked === false")
	l.click(control("no-gmm"), 0.5)
	l.awaitFit("EventTypes 8")

	l.slide("iterations", "20000")
	l.slide("event-types", "60")
	l.press("finish")
	l.awaitCode(fromDefault, "cfg.EventTypes = 60", "cfg.Iterations = 20000")
	l.awaitText(current, `^Current: EventTypes 60, Iterations 20000\n(Stopped early: \d+ events at sweep \d+ of 20000|\d+ events after 20000 sweeps)`)
	l.awaitReading("event-types", "60")
	l.run(1)
}

func restartWhileExploring(l *lab) {
	l.explore("restart.ipynb", "%%\nnb.Show(fmt.Sprint(\"Process \", os.Getpid()))\nnb.Explore(datasets.Coffee, scriptmodel.Default())")
	process := l.awaitText(outputOf(1), `Process (\d+)`)[1]
	alive := func() bool {
		state, _ := exec.Command("ps", "-o", "stat=", "-p", process).Output() // ps fails if there is none
		return len(state) > 0 && !strings.Contains(string(state), "Z")
	}
	if !alive() {
		l.t.Fatalf("ps does not see the cell's process %s", process)
	}
	l.tuneAndPin()
	eval[bool](l, panel+`.sessionContext.restartKernel().then(() => true)`)
	l.until("the end of the cell's process", func() bool { return !alive() })
	l.await("word that the cell is gone", element(code)+" || "+element(notice)+`?.textContent.includes("it again")`)

	l.run(0)
	l.start(1)
	l.goOnAsTuned()
}
