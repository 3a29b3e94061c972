package browsertest

import (
	"fmt"
	"os/exec"
	"path/filepath"

	"github.com/chromedp/chromedp"
)

// followLinks goes from the index of many tasks to a report, and to a place in that.
func followLinks(l *lab) {
	const folder = "50% done #1"
	fit := exec.Command(filepath.Join(checkout, "bin/scriptmodel"), "fit", filepath.Join(checkout, "notebooks/data/breakfast.csv"),
		"--each", "--chains", "1", "--out", filepath.Join(l.root, folder))
	if out, err := fit.CombinedOutput(); err != nil {
		l.t.Fatalf("%v:\n%s", err, out)
	}
	frame := element("iframe")
	page := frame + "?.contentDocument"
	follow := func(selector string) {
		link := fmt.Sprintf("%s?.querySelector(%q)", page, selector)
		l.await("the link "+selector, link+" && "+page+`.readyState === "complete"`)
		point := eval[[]float64](l, fmt.Sprintf(`((outer, inner) => [outer.left + inner.left + inner.width / 2, outer.top + inner.top + inner.height / 2])(
			%s.getBoundingClientRect(), %s.getClientRects()[0])`, frame, link))
		l.do(chromedp.MouseClickXY(point[0], point[1]))
	}

	eval[bool](l, fmt.Sprintf(`jupyterapp.commands.execute("docmanager:open", {path: %q}).then(() => true)`, folder+"/index.html"))
	follow(`h2 a[href$="report.html"]`)
	l.await("a report", fmt.Sprintf(`/^%s\/.+\/report.html$/.test(%s.context?.path)`, folder, panel))
	follow(`nav a[href="#write-ups"]`)
	l.await("the report's write-ups", page+`?.querySelector(":target")?.id === "write-ups" && `+page+".defaultView.scrollY > 0")

	// "Open in New Browser Tab" goes to this address.
	address := eval[string](l, fmt.Sprintf(`jupyterapp.serviceManager.contents.getDownloadUrl(%q)`, folder+"/index.html"))
	tab, closeTab := chromedp.NewContext(l.tab)
	defer closeTab()
	other := &lab{t: l.t, tab: tab}
	other.do(chromedp.Navigate(address))
	eval[bool](other, `document.querySelector("h2 a").click(), true`)
	other.await("a report in a tab of its own", `document.querySelector("#write-ups")`)
}
