package export

import (
	"fmt"
	"html/template"
	"math"
	"slices"
	"strings"

	"github.com/scriptmodel/toolkit/internal/table"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/script"
)

// An event shows its commonest wordings, and folds away the others.
const shownWordings = 6

// A wordingList is an event's wordings as the page shows them.
type wordingList struct{ Shown, Folded []wording }

// fold counts together the wordings that differ only in case, spacing or a
// final full stop, under the commonest of them.
func fold(all []wording) wordingList {
	var merged []wording
	places := map[string]int{}
	for _, w := range all {
		key := strings.TrimSuffix(strings.Join(strings.Fields(strings.ToLower(w.Text)), " "), ".")
		if place, seen := places[key]; seen {
			merged[place].Count += w.Count
			merged[place].confidence += w.confidence
		} else {
			places[key], merged = len(merged), append(merged, w)
		}
	}
	slices.SortStableFunc(merged, commonestFirst)
	shown := min(len(merged), shownWordings)
	return wordingList{merged[:shown], merged[shown:]}
}

// The report lists write-ups in pages of at least so many, and in about as many
// pages as each has write-ups. A browser lays out only the open ones, so a large log still scrolls.
const writeUpsOnAPage = 25

// A writeUpPage holds the write-ups with the numbers from First to Last.
type writeUpPage struct {
	First, Last int
	WriteUps    []writeUp
}

// A writeUp has a number in place of its id.
type writeUp struct {
	Number, Steps int
	Opening       string
	// List has an item for each step. Prose is the running text, if it came as that.
	List, Prose template.HTML
}

func writeUpPages(s *script.Script) []writeUpPage {
	var all []writeUp
	first := 0
	for d, esd := range s.Text.Corpus.ESDs {
		w := writeUp{Number: d + 1, Steps: len(esd.Steps), List: stepList(s, esd, first)}
		if len(esd.Steps) > 0 {
			w.Opening = oneLine(esd.Steps[0].Text)
		}
		if slices.ContainsFunc(esd.Steps, func(step corpus.Step) bool { return step.Sentence > 0 }) {
			w.Prose = markedProse(s, esd, first)
		}
		all, first = append(all, w), first+len(esd.Steps)
	}
	var pages []writeUpPage
	for page := range slices.Chunk(all, writeUpsOnAPage*(1+int(math.Sqrt(float64(len(all))))/writeUpsOnAPage)) {
		pages = append(pages, writeUpPage{page[0].Number, page[len(page)-1].Number, page})
	}
	return pages
}

// tints is the number of colours that report.css has for events.
const tints = 7

// stepList and markedProse write their own markup, because the template would
// take seconds over the steps of a large log. First is the index of the ESD's first step.
func stepList(s *script.Script, esd corpus.ESD, first int) template.HTML {
	var out strings.Builder
	for i, step := range esd.Steps {
		fmt.Fprintf(&out, "\n<li><bdi>%s</bdi> ", template.HTMLEscapeString(step.Text))
		e := s.Assigned[first+i]
		if e == script.None {
			out.WriteString(`<a href="#event-0">no event</a></li>`)
			continue
		}
		fmt.Fprintf(&out, `<a href="#event-%d" class="t%d">%s</a>`, e, (e-1)%tints, template.HTMLEscapeString(script.EventLabel(e, s.Name(e))))
		if s.Confidence != nil {
			fmt.Fprintf(&out, " <small>%s</small>", table.Percent(s.Confidence[first+i]))
		}
		out.WriteString("</li>")
	}
	return template.HTML(out.String())
}

func markedProse(s *script.Script, esd corpus.ESD, first int) template.HTML {
	var out strings.Builder
	for i, step := range esd.Steps {
		text := template.HTMLEscapeString(step.Text)
		if e := s.Assigned[first+i]; e != script.None {
			text = fmt.Sprintf(`<mark class="t%d" title="%s"><a href="#event-%d">%[3]d</a>&nbsp;%s</mark>`, (e-1)%tints, template.HTMLEscapeString(s.Name(e)), e, text)
		}
		out.WriteString(text + " ")
	}
	return template.HTML(out.String())
}

// A route is a sequence of events that several write-ups have.
type route struct {
	Events []int
	// Count write-ups take it, of which First is the number of the first.
	Count, First int
}

// maxRoutes is as many as process-mining tools show at first.
const maxRoutes = 10

// commonRoutes lists the commonest, without steps of no event and with a run of one event as one.
func commonRoutes(s *script.Script) []route {
	var routes []route
	places := map[string]int{}
	for d, sequence := range s.Sequences() {
		events := slices.Compact(slices.DeleteFunc(slices.Clone(sequence), func(e int) bool { return e == script.None }))
		key := fmt.Sprint(events)
		if _, seen := places[key]; !seen {
			places[key], routes = len(routes), append(routes, route{Events: events, First: d + 1})
		}
		routes[places[key]].Count++
	}
	routes = slices.DeleteFunc(routes, func(r route) bool { return r.Count < 2 || len(r.Events) == 0 })
	slices.SortStableFunc(routes, func(a, b route) int { return b.Count - a.Count })
	return routes[:min(len(routes), maxRoutes)]
}
