package browsertest

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

// openStoredNotebooks opens the lessons as a fresh clone has them, and looks for
// every stored picture and table on the page.
func openStoredNotebooks(l *lab) {
	paths, err := filepath.Glob(filepath.Join(checkout, "notebooks", "*.ipynb"))
	if err != nil || len(paths) == 0 {
		l.t.Fatalf("no notebooks (%v)", err)
	}
	for _, path := range paths {
		content, err := os.ReadFile(path)
		check(l.t, err)
		name := filepath.Base(path)
		l.open(name, content, false)
		if eval[bool](l, `[...`+panel+`.model.cells].some(cell => cell.outputs?.length && cell.trusted)`) {
			l.t.Fatalf("%s is trusted here, so it cannot stand for a fresh clone's", name)
		}
		pictures := bytes.Count(content, []byte(`"image/png": "`)) + bytes.Count(content, []byte("<img "))
		pictures -= bytes.Count(content, []byte(`<img class=\"scriptmodel-figure`)) // a wide figure is stored as both
		tables := bytes.Count(content, []byte("<table "))
		l.await(fmt.Sprintf("the %d pictures of %s", pictures, name),
			fmt.Sprintf(`[...document.querySelectorAll(".jp-OutputArea img")].filter(img => img.naturalWidth).length === %d`, pictures))
		l.await(fmt.Sprintf("the %d tables of %s", tables, name), fmt.Sprintf(`document.querySelectorAll(".jp-OutputArea table").length === %d`, tables))
		l.screenshotPages(strings.TrimSuffix(name, ".ipynb"))
		eval[bool](l, panel+`.dispose(), true`)
	}
}

func (l *lab) screenshotPages(name string) {
	const scroller = `document.querySelector(".jp-WindowedPanel-outer")`
	for page := 1; *shots != ""; page++ {
		l.screenshot(fmt.Sprintf("%s-%02d", name, page))
		if !eval[bool](l, `(s => { const top = s.scrollTop; s.scrollTop += s.clientHeight; return s.scrollTop - top > 100 })(`+scroller+`)`) {
			return
		}
	}
}
