package browsertest

import (
	"fmt"
	"strconv"
	"testing"
)

const (
	exploreCell = "%%\nnb.Explore(datasets.Coffee, scriptmodel.Default())"

	current       = ".scriptmodel-current "
	pinned        = ".scriptmodel-pinned "
	script        = ".scriptmodel-script"
	status        = ".scriptmodel-status"
	changes       = ".scriptmodel-changes"
	eventTypes    = `.scriptmodel-controls input[name="event-types"]`
	finishButton  = `.scriptmodel-controls button[value="finish"]`
	completedText = `^(\d+) events after \d+ sweeps$`
)

func TestInJupyterLab(t *testing.T) {
	l := startLab(t)
	for _, part := range []struct {
		name string
		test func(*lab)
	}{{"sliders", moveSliders}, {"interrupt", interruptAFit}, {"untrusted", openStoredNotebooks}} {
		t.Run(part.name, func(t *testing.T) { part.test(&lab{t: t, tab: l.tab, root: l.root}) })
	}
}

func moveSliders(l *lab) {
	l.open("sliders.ipynb", notebookOf(l.t, setUpCell, exploreCell), true)
	l.run(0)
	l.start(1)
	picture := func(side string) string {
		l.await("a drawn script", element(side+script)+"?.naturalWidth")
		return eval[string](l, element(side+script)+".src")
	}
	before := l.awaitText(current+status, completedText)[1]
	firstPicture := picture(current)

	l.click(eventTypes, 0.3)
	types := l.awaitText(current+changes, `^event-types (\d+)$`)[1]
	l.awaitText(eventTypes+" + b", "^"+types+"$")
	if after := l.awaitText(current+status, completedText)[1]; after == before || picture(current) == firstPicture {
		l.t.Errorf("with %s event types the script has %s events, and it had %s", types, after, before)
	}
	if picture(pinned) != firstPicture {
		l.t.Error("the pinned script is not the first one")
	}
	eval[bool](l, element(cellAt(1))+".scrollIntoView(), true")
	l.screenshot("sliders")

	secondPicture := picture(current)
	l.click(`.scriptmodel-controls button[value="pin"]`, 0.5)
	l.awaitText(pinned+status, "^The same settings")
	l.click(`.scriptmodel-controls input[value="thesis"]`, 0.5)
	l.awaitText(current+changes, "^thesis model$")
	if picture(pinned) != secondPicture {
		l.t.Error("the pinned script is not the one that was pinned")
	}
	l.click(`.scriptmodel-controls input[name="beta-plus"]`, 0.99) // only the thesis's model has it
	l.awaitText(current+changes, "^thesis model, beta-plus 100$")

	l.click(finishButton, 0.5)
	if ok, _ := l.finish(); !ok {
		l.t.Error("the cell failed")
	}
	l.awaitText(outputOf(1), `cfg := scriptmodel\.Thesis\(\)\ncfg\.BetaPlus = 100\s*$`)
}

func interruptAFit(l *lab) {
	l.open("interrupt.ipynb", notebookOf(l.t, setUpCell,
		"%%\nnb.Fit(datasets.Shower, scriptmodel.Default().Until(10_000_000))",
		`%%
done := nb.Must(nb.Stored().Col("sweeps").Elem(0).Int())
nb.Show(plots.Trace(nb.Fit(datasets.Shower, scriptmodel.Default().Until(done+50))))`), true)
	l.run(0)
	l.start(1)
	seen := l.awaitText(outputOf(1), `([1-9]\d*) of 10000000 sweeps`)[1]
	l.click(`[data-command="notebook:interrupt-kernel"]`, 0.5)
	if ok, _ := l.finish(); ok {
		l.t.Error("the interrupted cell passed for a finished one")
	}
	kept := l.awaitText(outputOf(1), `Interrupted after (\d+) of 10000000 sweeps\. They are stored`)[1]
	if l.number(kept) < l.number(seen) {
		l.t.Errorf("%s sweeps were kept of the %s that were seen", kept, seen)
	}

	l.run(2)
	l.awaitText(outputOf(2), fmt.Sprintf(`: %d sweeps, going on from sweep %s\.`, l.number(kept)+50, kept))
	l.await("the trace", element(outputOf(2)+" img")+"?.naturalWidth")
}

func (l *lab) number(text string) int {
	n, err := strconv.Atoi(text)
	check(l.t, err)
	return n
}
