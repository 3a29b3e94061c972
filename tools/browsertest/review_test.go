package browsertest

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/chromedp/chromedp/kb"
)

const (
	sheet    = `.scriptmodel-sheet[aria-busy="false"] `
	question = sheet + ".scriptmodel-write-up"
	editForm = sheet + `form[aria-label="Edit an event"] `
)

// review runs a notebook until its first question. Its last cell lists the saved edits and events.
func (l *lab) review(name string) {
	l.t.Helper()
	l.open(name+".ipynb", notebookOf(l.t, setUpCell,
		fmt.Sprintf("%%%%\nnb.Review(nb.Fit(datasets.Coffee, scriptmodel.Default()), %q)", name),
		fmt.Sprintf("%%%%\nfit := nb.Must(scriptmodel.Load(%q))\nnb.Show(fmt.Sprint(len(fit.Edits()), \" edits\"), fit.Events())", name)), true)
	l.run(0)
	l.start(1)
	l.awaitProgress(0, 0)
}

func (l *lab) awaitProgress(answers, edits int) {
	l.t.Helper()
	l.awaitText(sheet+".scriptmodel-progress", fmt.Sprintf(`^%d answers? and %d other edits? so far`, answers, edits))
}

// asked is the marked step with those around it.
func (l *lab) asked() string {
	l.t.Helper()
	l.await("a question", element(question+" mark"))
	return eval[string](l, element(question)+".innerHTML")
}

func (l *lab) events() int {
	return eval[int](l, element(editForm+"select")+".length")
}

func reviewByMouse(l *lab) {
	l.review("mouse")
	first := l.asked()
	l.screenshot("review")
	l.click(sheet+`[aria-keyshortcuts="1"]`, 0.5)
	l.awaitProgress(1, 0)
	second := l.asked()
	l.press("undo")
	l.awaitProgress(0, 0)
	if again := l.asked(); second == first || again != first {
		l.t.Errorf("the questions are %s, then %s, and after an undo %s", first, second, again)
	}
	l.click(sheet+`[data-name="none"]`, 0.5)
	l.awaitProgress(1, 0)

	events, graph := l.events(), l.picture(sheet)
	common := eval[string](l, element(sheet+`[aria-keyshortcuts="1"]`)+".dataset.name") // early questions are about large events
	eval[bool](l, fmt.Sprintf(`(menu => menu.selectedIndex = [...menu].findIndex(o => o.text.endsWith(". " + %q)))(%s) >= 0`, common, element(editForm+"select")))
	l.click(editForm+`[value="split"]`, 0.5)
	l.awaitProgress(1, 1)
	if l.events() != events+1 || l.picture(sheet) == graph {
		l.t.Errorf("a split of one of %d events leaves %d, or the same graph", events, l.events())
	}
	l.click(editForm+"input", 0.5)
	l.keys("<i>BEGIN")
	l.click(editForm+`[value="rename"]`, 0.5)
	l.awaitProgress(1, 2)

	before := l.asked()
	l.reload()
	if l.awaitProgress(1, 2); l.asked() != before {
		l.t.Error("a reload changed the question")
	}
	l.start(1) // the new run has only the file to go by
	l.awaitProgress(1, 2)
	l.press("finish")
	l.awaitSuccess()
	l.screenshot("review-finished")
	l.run(2)
	l.awaitText(outputOf(2), `(?s)^3 edits.*<i>BEGIN`)
}

func reviewByKeyboard(l *lab) {
	l.review("keyboard")
	l.await("the focus in the panel", `document.activeElement.matches("scriptmodel-review")`)
	name := eval[string](l, element(sheet+`[aria-keyshortcuts="1"]`)+".dataset.name")
	l.awaitText(`[role="status"].scriptmodel-announcement`, `^Which event is ".*"\? 1: `+regexp.QuoteMeta(name))
	l.keys("1")
	l.awaitProgress(1, 0)
	l.keys("s")
	l.awaitText(notice, "^Skipped")
	l.keys("0")
	l.awaitProgress(2, 0)
	l.keys("u")
	l.awaitProgress(1, 0)
	l.keys("n" + "use 1 spoon" + kb.Enter) // in a field, these are no shortcuts
	l.awaitProgress(2, 0)

	events := l.events()
	l.keys("e" + kb.ArrowDown + kb.Tab + "SECOND" + kb.Enter)
	l.awaitProgress(2, 1)
	l.keys("e" + kb.Escape + "e")
	l.tabTo(`select[name="other"]`)
	l.keys(kb.End + kb.Tab + kb.Enter)
	l.awaitProgress(2, 2)
	if l.events() != events-1 {
		l.t.Errorf("a merge of two of %d events leaves %d", events, l.events())
	}
	if unnamed := eval[[]string](l, `[...`+element("scriptmodel-panel fieldset")+`.elements].filter(c => !(c.ariaLabel ?? (c.labels[0] ?? c).textContent).trim()).map(c => c.outerHTML)`); len(unnamed) > 0 {
		l.t.Errorf("a screen reader has no name for %q", unnamed)
	}

	l.tabTo(`button[value="finish"]`)
	l.keys(kb.Enter)
	l.awaitSuccess()
	l.await("the focus on the cell", "document.activeElement === "+element(cellAt(1)))
	l.run(2)
	if shown := l.awaitText(outputOf(2), `(?s)^4 edits.*realization.*`)[0]; !strings.Contains(shown, "SECOND") || !strings.Contains(shown, "use 1 spoon") {
		l.t.Errorf("a later cell gets %s", shown)
	}
}
