package browsertest

import "strings"

func runEverydayCells(l *lab) {
	l.open("cells.ipynb", notebookOf(l.t, setUpCell,
		"!command -v scriptmodel",
		"%%\ncfg := scriptmodel.Default()\ncfg.EventTypes = 300\nnb.Fit(datasets.Coffee, cfg)",
		`%%
fit := nb.Fit(datasets.Coffee, scriptmodel.Default())
wide := plots.Timeline(fit)
wide.Width = 900 // points
nb.Show(wide, nb.Rows(fit.Events(), 8), fit.Metrics(), fit.Assignments())`), true)
	l.run(0)
	l.run(1)
	l.awaitText(outputOf(1), `/bin/scriptmodel\b`)

	l.start(2)
	if ok, _ := l.finish(); ok {
		l.t.Error("a cell with an error passed")
	}
	l.await("GoNB's own word of the failure", element(outputOf(2))+`.textContent.split("exit status").length > 2`)
	if shown := l.awaitText(outputOf(2), `(?s).+`)[0]; strings.Count(shown, "EventTypes") != 1 || strings.Contains(shown, "exit status") {
		l.t.Errorf("the error is shown as %q", shown)
	}

	l.run(3)
	l.awaitText(outputOf(3), `examples`)
	eval[bool](l, `jupyterapp.shell.expandLeft(), true`)
	defer eval[bool](l, `jupyterapp.shell.collapseLeft(), true`)
	l.await("the file browser", `document.querySelector(".jp-FileBrowser")?.offsetWidth`)
	l.await("a figure and tables that need no scrolling", `[...`+element(outputOf(3))+`.querySelectorAll(".jp-OutputArea-output")].every(o => o.scrollWidth <= o.clientWidth)`)
	l.screenshot("cells")
}
