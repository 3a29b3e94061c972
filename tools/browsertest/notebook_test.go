package browsertest

import (
	"fmt"
	"strconv"
	"testing"
)

func TestInTheLab(t *testing.T) {
	startLab(t, makeLab).runParts(t,
		part{"sliders", moveSliders},
		part{"reload", reloadWhileExploring},
		part{"removed panel", removeThePanel},
		part{"second notebook", exploreInTwoNotebooks},
		part{"keyboard", useTheKeyboardAlone},
		part{"paste", pasteTheSettings},
		part{"haste", actInHaste},
		part{"restart", restartWhileExploring},
		part{"everyday cells", runEverydayCells},
		part{"run all", stopRunAll},
		part{"study", restartInAStudy},
		part{"links", followLinks},
		part{"review by mouse", reviewByMouse},
		part{"review by keyboard", reviewByKeyboard},
		part{"untrusted", openStoredNotebooks},
	)
}

func TestUnderABaseURLWithoutTheExtension(t *testing.T) {
	startLab(t, hub).runParts(t, part{"sliders and reload", reloadAPlainLab})
}

// Run All stops at an error, and then at an interrupt, which keeps the fit's sweeps.
func stopRunAll(l *lab) {
	l.open("all.ipynb", notebookOf(l.t, setUpCell, "%%\nnb.Check(errors.New(\"no milk\"))",
		`%%
done := nb.Must(nb.Col(nb.Stored(), "sweeps").Elem(0).Int())
nb.Show(plots.Trace(nb.Fit(datasets.Shower, scriptmodel.Default().Until(done+50))))`), true)
	wantStop := func(cause string) {
		l.awaitText(outputOf(1), cause)
		if l.awaitIdle(); eval[bool](l, panel+".model.cells.get(2).executionCount !== null") {
			l.t.Errorf("after %q the next cell ran", cause)
		}
	}
	l.runAll()
	wantStop("no milk")

	l.write(1, "%%\nnb.Fit(datasets.Shower, scriptmodel.Default().Until(10_000_000))")
	l.runAll()
	seen := l.awaitText(outputOf(1), `([1-9]\d*) of 10000000 sweeps`)[1]
	l.click(`[data-command="notebook:interrupt-kernel"]`, 0.5)
	wantStop("Interrupted")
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
