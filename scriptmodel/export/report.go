package export

import (
	"cmp"
	"crypto/sha256"
	_ "embed" // for the page, its style sheet and its script
	"encoding/base64"
	"fmt"
	"html/template"
	"io"
	"slices"

	"github.com/go-gota/gota/dataframe"
	"golang.org/x/sync/errgroup"
	"gonum.org/v1/plot/vg"

	"github.com/scriptmodel/toolkit/internal/disk"
	"github.com/scriptmodel/toolkit/internal/note"
	"github.com/scriptmodel/toolkit/internal/table"
	"github.com/scriptmodel/toolkit/scriptmodel"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/fitting"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/pile"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/script"
	"github.com/scriptmodel/toolkit/scriptmodel/plots"
)

// Report writes one page to explore or to send to a colleague: the script's
// graph, each event's steps, the write-ups with their events, the participants,
// diagnostics and settings. It loads nothing, and needs JavaScript only to search and sort.
// It stays under 5 MB, and says what it has left out to do so.
//
// It holds the steps' full text. It holds no write-up's id, no path and, but for speakers
// and groups' totals, none of the input's other columns; write-ups are numbered in the corpus's order.
func Report(r *scriptmodel.Result, path string) error { return Options{}.report(r, path) }

// These limits keep the page under 5 MB, and its search quick.
const (
	writeUpBytes, wordingBytes = 2_000_000, 700_000
	maxWriteUps, maxCards      = 2000, 200
	// maxRows is for each table, maxPath counts events, and maxWording characters.
	maxRows, maxPaths, maxPath, maxWording = 200, 10, 40, 500
)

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
	Notes, LeftOut []string
	// Cards are the events that the page describes. Wordings, links and anchors are by event.
	Cards          []event
	Wordings       map[int]wordingList
	links          []template.HTML
	anchors        []string
	WriteUps       []writeUp
	Variants       []pile.Variant
	Paths, Endings []pile.Path
	Edits          []scriptmodel.Edit
	Compared       *groupTotals
	Style          template.CSS
	// Script is the only one that the page's policy lets run, by its ScriptHash.
	Script     template.JS
	ScriptHash string
	// Figures and tables are escaped by the packages that make them.
	Graphs                                                                    []graphLevel
	NarrowGraph, VariantFigure, Precedence, Cast, Trace, Diagnostics, Metrics template.HTML
}

// A graphLevel is the script's graph at one level of detail.
type graphLevel struct {
	Detail, Events int
	Chosen         bool
	SVG            template.HTML
}

// phoneWidth gives type of about 12 pixels once the page has stretched it across a phone.
const phoneWidth vg.Length = 218

func (o Options) report(r *scriptmodel.Result, path string) error {
	s, hash := fitting.ScriptOf(r), sha256.Sum256([]byte(reportScript))
	page := &report{
		summary: summarize(r), Title: title(s.Text.Corpus), Verdict: note.Public(r.Verdict()), Style: template.CSS(reportStyle),
		Script: template.JS(reportScript), ScriptHash: base64.StdEncoding.EncodeToString(hash[:]), Wordings: map[int]wordingList{},
	}
	for _, n := range r.Notes() {
		if public := note.Public(n); !slices.Contains(page.Notes, public) {
			page.Notes = append(page.Notes, public)
		}
	}
	page.chooseCards(s)
	var group errgroup.Group
	group.Go(func() error { return page.drawGraphs(r, o.Detail) })
	group.Go(func() error { return draw(&page.Trace, plots.Trace(r)) })
	group.Go(func() error { return draw(&page.Precedence, plots.Precedence(r)) })
	group.Go(func() error { return draw(&page.Cast, plots.Cast(r)) })
	group.Go(func() error { return page.compareGroups(r) })
	if page.listSteps(s); len(page.Variants) > 1 {
		group.Go(func() error { return draw(&page.VariantFigure, plots.Variants(r)) })
	}
	page.Diagnostics, page.Metrics = tableIfAny(r.Diagnostics()), tableIfAny(r.Metrics())
	// Parsed here and not at start-up, which every notebook cell would pay for.
	layout, err := template.New("report").Funcs(template.FuncMap{
		"marks": marks, "percent": table.Percent, "counted": note.Count, "duration": duration, "settings": scriptmodel.Settings,
		"link":  func(event int) template.HTML { return page.links[event] },
		"short": oneLine, "clipped": func(text string) string { return clipped(text, maxWording) },
		"mainCast": func(event int) []script.Part { return s.Events[event-1].MainCast() },
		"share":    func(esds int) string { return table.Percent(float64(esds) / float64(page.ESDs)) },
		"next":     func(i int) int { return i + 1 },
		"opening":  func(events []int) []int { return events[:min(len(events), maxPath)] },
	}).Parse(reportTemplate)
	if err := cmp.Or(group.Wait(), err); err != nil {
		return err
	}
	page.Edits = first(page, r.Edits(), "edit", "edits.csv")
	page.Arrows = first(page, page.Arrows, "arrow", "arrows.csv")
	page.Participants = first(page, page.Participants, "participant", "script.json")
	if page.Compared != nil {
		page.Compared.Differences = first(page, page.Compared.Differences, "difference", "groups.csv")
	}
	return disk.Stream(path, func(w io.Writer) error { return layout.Execute(w, page) })
}

// first cuts a table short, and says so.
func first[T any](page *report, rows []T, noun, file string) []T {
	page.leaveOut(len(rows)-maxRows, len(rows), noun, file)
	return rows[:min(len(rows), maxRows)]
}

func (page *report) leaveOut(omitted, all int, noun, file string) {
	if omitted > 0 {
		page.LeftOut = append(page.LeftOut, fmt.Sprintf("%d of the %s (see %s)", omitted, note.Count(all, noun), file))
	}
}

// chooseCards takes the commonest events. An event's link leads to its card or, if it has none, to the note that says so.
func (page *report) chooseCards(s *script.Script) {
	page.anchors = slices.Repeat([]string{"#left-out"}, len(s.Events)+1)
	for _, e := range s.Commonest(maxCards) {
		page.Cards, page.anchors[e] = append(page.Cards, page.Events[e-1]), fmt.Sprint("#event-", e)
	}
	page.leaveOut(len(page.Events)-len(page.Cards), len(page.Events), "event", "events.csv")
	page.links = []template.HTML{`<a href="#event-0">no event</a>`}
	for e := 1; e <= len(s.Events); e++ {
		label := template.HTMLEscapeString(clipped(script.EventLabel(e, s.Name(e)), maxLabel))
		page.links = append(page.links, template.HTML(fmt.Sprintf(`<a href="%s" class="t%d">%s</a>`, page.anchors[e], (e-1)%tints, label)))
	}
}

// listSteps fills in the write-ups, their variants and paths, and the events' wordings.
func (page *report) listSteps(s *script.Script) {
	variants, profiles := pile.VariantsOf(s), pile.Profiles(s)
	page.listWriteUps(s, profiles)
	page.leaveOut(page.ESDs-len(page.WriteUps), page.ESDs, "write-up", "write-ups.csv and assignments.csv")
	page.Variants, page.Paths, page.Endings = variants.All, variants.Paths(), variants.Endings()
	page.Paths, page.Endings = page.Paths[:min(len(page.Paths), maxPaths)], page.Endings[:min(len(page.Endings), maxPaths)]

	// Each list has an equal part of the room that those with fewer wordings have left.
	all, events := wordings(s), append([]int{script.None}, s.Commonest(maxCards)...)
	slices.SortStableFunc(events, func(a, b int) int { return len(all[a]) - len(all[b]) })
	room, omitted, total := wordingBytes, 0, 0
	for i, e := range events {
		list := page.listWordings(all[e], room/(len(events)-i))
		page.Wordings[e], room, omitted, total = list, room-len(list.Shown)-len(list.Folded), omitted+list.Omitted, total+len(all[e])
	}
	page.leaveOut(omitted, total, "wording", "assignments.csv")
}

// drawGraphs draws the script at each level of detail that adds anything, and for a
// phone at the chosen one. Its events lead to their cards.
func (page *report) drawGraphs(r *scriptmodel.Result, detail int) error {
	s := fitting.ScriptOf(r)
	chosen := s.Picture(detail)
	size := func(g script.Graph) [2]int { return [2]int{len(g.Drawn()), len(g.Arrows)} }
	sizes := map[[2]int]bool{size(chosen): true}
	for detail := 1; detail <= script.MostDetail; detail++ {
		g := s.Picture(detail)
		if sizes[size(g)] && detail != chosen.Detail {
			continue
		}
		sizes[size(g)] = true
		figure, level := plots.ScriptAt(r, detail), graphLevel{Detail: detail, Events: len(g.Drawn()), Chosen: detail == chosen.Detail}
		figure.Link = func(event int) string { return page.anchors[event] }
		err := draw(&level.SVG, figure)
		if page.Graphs = append(page.Graphs, level); err == nil && level.Chosen {
			figure.Width = phoneWidth
			err = draw(&page.NarrowGraph, figure)
		}
		if err != nil {
			return err
		}
	}
	return nil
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
func (page *report) Tiers() [][]event {
	var tiers [][]event
	for _, rare := range []bool{false, true} {
		if tier := slices.DeleteFunc(slices.Clone(page.Cards), func(e event) bool { return e.Rare != rare }); len(tier) > 0 {
			tiers = append(tiers, tier)
		}
	}
	return tiers
}

// Timed reports whether any arrow has a wait.
func (page *report) Timed() bool {
	return slices.ContainsFunc(page.Arrows, func(a arrow) bool { return a.Wait != nil })
}

// maxNext is as many ways on as a card has room for.
const maxNext = 5

// Leaving lists the arrows from an event, the commonest first.
func (page *report) Leaving(event int) []arrow {
	arrows := slices.DeleteFunc(slices.Clone(page.Arrows), func(a arrow) bool { return a.From != event })
	slices.SortStableFunc(arrows, func(a, b arrow) int { return b.ESDs - a.ESDs })
	return arrows[:min(len(arrows), maxNext)]
}

// duration rounds seconds to the largest unit of which there are two.
func duration(seconds float64) string {
	unit, length := "second", 1.0
	switch {
	case seconds >= 2*24*60*60:
		unit, length = "day", 24*60*60
	case seconds >= 2*60*60:
		unit, length = "hour", 60*60
	case seconds >= 2*60:
		unit, length = "minute", 60
	}
	return note.Count(int(seconds/length+0.5), unit)
}
