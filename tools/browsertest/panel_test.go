package browsertest

import (
	"fmt"
	"regexp"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
)

const (
	exploreCell = "%%\nnb.Explore(datasets.Coffee, scriptmodel.Default())"
	laterCell   = "%%\nfmt.Println(\"The later cell ran.\")"
	laterOutput = `^The later cell ran\.\s*$`

	current    = ".scriptmodel-current "
	pinned     = ".scriptmodel-pinned "
	script     = ".scriptmodel-script"
	status     = ".scriptmodel-status"
	changes    = ".scriptmodel-changes"
	notice     = ".scriptmodel-notice"
	code       = ".scriptmodel-code"
	freshViews = `.scriptmodel-fits[aria-busy="false"] `
)

func control(name string) string { return fmt.Sprintf(`.scriptmodel-controls input[name=%q]`, name) }

func model(name string) string { return control("model") + fmt.Sprintf(`[value=%q]`, name) }

func button(action string) string {
	return fmt.Sprintf(`scriptmodel-panel button[value=%q]:enabled`, action)
}

// explore opens a notebook, and runs its second cell until the starting fit is complete.
func (l *lab) explore(name string, cells ...string) {
	l.t.Helper()
	l.open(name, notebookOf(l.t, append([]string{setUpCell}, cells...)...), true)
	l.run(0)
	l.start(1)
	l.awaitFit("")
}

// awaitFit waits for the complete fit of the settings that differ so from the pinned ones.
func (l *lab) awaitFit(differences string) {
	l.t.Helper()
	l.awaitText(freshViews+current, `^Current:? ?`+regexp.QuoteMeta(differences)+`\s*\n\d+ events after \d+ sweeps\n`)
}

func (l *lab) press(action string) {
	l.t.Helper()
	l.click(button(action), 0.5)
}

// slide drags a slider's thumb to the stop with this reading.
func (l *lab) slide(name, reading string) {
	l.t.Helper()
	l.await("the slider "+name, element(control(name)+":enabled")+"?.offsetWidth")
	at := eval[struct{ From, To, Y float64 }](l, fmt.Sprintf(`(slider => {
		slider.scrollIntoViewIfNeeded();
		const box = slider.getBoundingClientRect(), thumb = 16;
		const x = stop => box.left + thumb / 2 + (box.width - thumb) * stop / slider.max;
		return {From: x(slider.value), To: x(slider.dataset.readings.split(" ").indexOf(%q)), Y: box.top + box.height / 2};
	})(%s)`, reading, element(control(name))))
	l.do(chromedp.MouseEvent(input.DispatchMouseEventTypeMousePressed, at.From, at.Y, chromedp.ButtonLeft, chromedp.ClickCount(1)),
		chromedp.MouseEvent(input.DispatchMouseEventTypeMouseMoved, at.To, at.Y, chromedp.ButtonLeft),
		chromedp.MouseEvent(input.DispatchMouseEventTypeMouseReleased, at.To, at.Y, chromedp.ButtonLeft, chromedp.ClickCount(1)))
}

// awaitReading waits until a slider's number and its text for a screen reader are these.
func (l *lab) awaitReading(name, reading string) {
	l.t.Helper()
	l.await(name+" at "+reading, fmt.Sprintf(`%s?.ariaValueText === %q && %s.textContent === %[2]q`, element(control(name)), reading, element(control(name)+" + b")))
}

func (l *lab) picture(side string) string {
	l.t.Helper()
	l.await("a drawn script", element(side+script)+"?.naturalWidth")
	return eval[string](l, element(side+script)+".src")
}

// awaitCode waits for the printed settings, which must be exactly these statements, and returns the code.
func (l *lab) awaitCode(statements ...string) string {
	l.t.Helper()
	pattern := `(?s)^.*\{\s*`
	for _, statement := range statements {
		pattern += regexp.QuoteMeta(statement) + `\s+`
	}
	return l.awaitText(code, pattern+`return cfg.*`)[0]
}

func (l *lab) awaitSuccess() {
	l.t.Helper()
	if ok, _ := l.finish(); !ok {
		l.t.Errorf("the cell failed:\n%s", eval[string](l, panel+".node.innerText"))
	}
}
