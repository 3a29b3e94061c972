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
		part{"second notebook", exploreInTwoNotebooks},
		part{"keyboard", useTheKeyboardAlone},
		part{"paste", pasteTheSettings},
		part{"haste", actInHaste},
		part{"restart", restartWhileExploring},
		part{"everyday cells", runEverydayCells},
		part{"interrupt", interruptAFit},
		part{"untrusted", openStoredNotebooks},
	)
}

func TestUnderABaseURLWithoutTheExtension(t *testing.T) {
	startLab(t, hub).runParts(t, part{"sliders and reload", reloadAPlainLab})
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
