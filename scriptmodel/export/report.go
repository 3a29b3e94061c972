package export

import (
	"bytes"
	_ "embed" // for the page and its style sheet
	"html/template"

	"golang.org/x/sync/errgroup"

	"github.com/scriptmodel/toolkit/internal/htmltable"
	"github.com/scriptmodel/toolkit/internal/plural"
	"github.com/scriptmodel/toolkit/scriptmodel"
	"github.com/scriptmodel/toolkit/scriptmodel/plots"
)

// Report writes one page to send to a colleague: the script's graph, each
// event's steps, the participants, diagnostics, settings and the data's source.
// The page has no script and loads nothing.
func Report(r *scriptmodel.Result, path string) error { return save(r, path, renderReport) }

var (
	//go:embed report.html.tmpl
	reportTemplate string
	//go:embed report.css
	reportStyle string
)

// An event shows its commonest wordings, and folds away more of them, up to a limit.
const shownWordings, maxWordings = 6, 300

type report struct {
	summary
	Title, Verdict string
	Notes          []string
	Style          template.CSS
	// Figures and tables are escaped by the packages that make them.
	Script, Precedence, Cast, Trace, Diagnostics, Metrics template.HTML
}

// A wordingList is an event's wordings as the page shows them.
type wordingList struct {
	Shown, Folded []wording
	Omitted       int
}

func fold(all []wording) wordingList {
	shown, kept := min(len(all), shownWordings), min(len(all), maxWordings)
	return wordingList{all[:shown], all[shown:kept], len(all) - kept}
}

func renderReport(r *scriptmodel.Result) ([]byte, error) {
	page := report{Title: title(r.Corpus()), Verdict: r.Verdict(), Notes: r.Notes(), Style: template.CSS(reportStyle)}
	var group errgroup.Group
	draw := func(into *template.HTML, figure func(*scriptmodel.Result) *plots.Figure) {
		group.Go(func() error {
			svg, err := figure(r).SVG()
			*into = template.HTML(svg)
			return err
		})
	}
	draw(&page.Trace, plots.Trace)
	draw(&page.Script, plots.Script)
	draw(&page.Precedence, plots.Precedence)
	draw(&page.Cast, plots.Cast)
	page.summary = summarize(r)
	page.Diagnostics = template.HTML(htmltable.HTML(r.Diagnostics()))
	if metrics := r.Metrics(); metrics.Nrow() > 0 {
		page.Metrics = template.HTML(htmltable.HTML(metrics))
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}

	// Parsed here and not at start-up, which every notebook cell would pay for.
	layout, err := template.New("report").Funcs(template.FuncMap{
		"fold": fold, "marks": marks, "percent": percent, "counted": plural.Count, "mainCast": mainCast, "settings": scriptmodel.Settings,
	}).Parse(reportTemplate)
	if err != nil {
		return nil, err
	}
	var out bytes.Buffer
	err = layout.Execute(&out, page)
	return out.Bytes(), err
}

// mainCast leaves out the participants that under a tenth of the steps mention.
func mainCast(cast []part) []part {
	for i, p := range cast {
		if p.Share < 0.1 {
			return cast[:i]
		}
	}
	return cast
}
