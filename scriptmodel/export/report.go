package export

import (
	"crypto/sha256"
	_ "embed" // for the page, its style sheet and its script
	"encoding/base64"
	"html/template"
	"io"
	"slices"
	"strconv"

	"github.com/go-gota/gota/dataframe"
	"golang.org/x/sync/errgroup"
	"gonum.org/v1/plot/vg"

	"github.com/scriptmodel/toolkit/internal/disk"
	"github.com/scriptmodel/toolkit/internal/note"
	"github.com/scriptmodel/toolkit/internal/table"
	"github.com/scriptmodel/toolkit/scriptmodel"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/script"
	"github.com/scriptmodel/toolkit/scriptmodel/plots"
)

// Report writes one page to explore or to send to a colleague: the script's
// graph, each event's steps, every write-up with its events, the participants,
// diagnostics and settings. It loads nothing, and only its search needs JavaScript.
//
// It holds the steps' full text. It holds no write-up's id, no path and, but for
// groups' totals, none of the input's other columns; write-ups are numbered in the corpus's order.
func Report(r *scriptmodel.Result, path string) error {
	return disk.Stream(path, func(w io.Writer) error { return writeReport(w, r) })
}

var (
	//go:embed report.html.tmpl
	reportTemplate string
	//go:embed report.css
	reportStyle string
	//go:embed report.js
	reportScript string
)

// A report is all that the page is filled from, so it must hold no id or path.
type report struct {
	summary
	Title, Verdict string
	Notes          []string
	WriteUps       []writeUpPage
	Routes         []route
	Edits          []scriptmodel.Edit
	Compared       *groupTotals
	Style          template.CSS
	// Script is the only one that the page's policy lets run, by its ScriptHash.
	Script     template.JS
	ScriptHash string
	// Figures and tables are escaped by the packages that make them.
	Graph, NarrowGraph, Precedence, Cast, Trace, Diagnostics, Metrics template.HTML
}

// phoneWidth gives type of about 12 pixels once the page has stretched it across a phone.
const phoneWidth vg.Length = 218

func writeReport(w io.Writer, r *scriptmodel.Result) error {
	s, hash := script.Of(r), sha256.Sum256([]byte(reportScript))
	page := report{
		Title: title(s.Text.Corpus), Verdict: note.Public(r.Verdict()), Style: template.CSS(reportStyle),
		Script: template.JS(reportScript), ScriptHash: base64.StdEncoding.EncodeToString(hash[:]),
	}
	for _, n := range r.Notes() {
		if public := note.Public(n); !slices.Contains(page.Notes, public) {
			page.Notes = append(page.Notes, public)
		}
	}
	page.Edits = r.Edits()
	var group errgroup.Group
	group.Go(func() error { return page.drawGraphs(r) })
	group.Go(func() error { return draw(&page.Trace, plots.Trace(r)) })
	group.Go(func() error { return draw(&page.Precedence, plots.Precedence(r)) })
	group.Go(func() error { return draw(&page.Cast, plots.Cast(r)) })
	group.Go(func() error { return page.compareGroups(r) })
	page.summary, page.WriteUps, page.Routes = summarize(r), writeUpPages(s), commonRoutes(s)
	page.Diagnostics, page.Metrics = tableIfAny(r.Diagnostics()), tableIfAny(r.Metrics())
	if err := group.Wait(); err != nil {
		return err
	}

	// Parsed here and not at start-up, which every notebook cell would pay for.
	layout, err := template.New("report").Funcs(template.FuncMap{
		"fold": fold, "marks": marks, "percent": table.Percent, "counted": note.Count, "duration": duration, "settings": scriptmodel.Settings,
		"label":    func(event int) string { return script.EventLabel(event, s.Name(event)) },
		"mainCast": func(event int) []script.Part { return s.Events[event-1].MainCast() },
	}).Parse(reportTemplate)
	if err != nil {
		return err
	}
	return layout.Execute(w, page)
}

// drawGraphs draws the script for a desk and for a phone, with links to the events' steps.
func (page *report) drawGraphs(r *scriptmodel.Result) error {
	graph := plots.Script(r)
	graph.Link = func(event int) string { return "#event-" + strconv.Itoa(event) }
	if err := draw(&page.Graph, graph); err != nil {
		return err
	}
	graph.Width = phoneWidth
	return draw(&page.NarrowGraph, graph)
}

func tableIfAny(df dataframe.DataFrame) template.HTML {
	if df.Nrow() == 0 {
		return ""
	}
	return template.HTML(table.HTML(df))
}

func draw(into *template.HTML, figure *plots.Figure) error {
	svg, err := figure.SVG()
	*into = template.HTML(svg)
	return err
}

// Tiers lists the events of the graph and then, if there are any, the rare ones.
func (page report) Tiers() [][]event {
	var tiers [][]event
	for _, rare := range []bool{false, true} {
		if tier := slices.DeleteFunc(slices.Clone(page.Events), func(e event) bool { return e.Rare != rare }); len(tier) > 0 {
			tiers = append(tiers, tier)
		}
	}
	return tiers
}

// Timed reports whether any arrow has a wait.
func (page report) Timed() bool {
	return slices.ContainsFunc(page.Arrows, func(a arrow) bool { return a.Wait != nil })
}

// Leaving lists the arrows from an event, the commonest first.
func (page report) Leaving(event int) []arrow {
	arrows := slices.DeleteFunc(slices.Clone(page.Arrows), func(a arrow) bool { return a.From != event })
	slices.SortStableFunc(arrows, func(a, b arrow) int { return b.ESDs - a.ESDs })
	return arrows
}

// duration rounds seconds to the largest unit of which there are two.
func duration(seconds float64) string {
	unit, length := "second", 1.0
	for _, larger := range []struct {
		name    string
		seconds float64
	}{{"minute", 60}, {"hour", 60 * 60}, {"day", 24 * 60 * 60}} {
		if seconds >= 2*larger.seconds {
			unit, length = larger.name, larger.seconds
		}
	}
	return note.Count(int(seconds/length+0.5), unit)
}
