package export

import (
	"cmp"
	"fmt"
	"html/template"
	"slices"
	"strings"

	"github.com/scriptmodel/toolkit/internal/note"
	"github.com/scriptmodel/toolkit/internal/table"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/pile"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/script"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/text"
)

// An event shows its commonest wordings, and folds away the others.
const shownWordings = 6

// A wordingList is an event's wordings as the page shows them.
type wordingList struct {
	Shown, Folded template.HTML
	// More counts the folded wordings, and Omitted those that the page has no room for.
	More, Omitted int
}

// listWordings fills so many bytes with the commonest. Those that differ only in
// case, spacing or a final full stop count as one.
func (page *report) listWordings(all []wording, room int) wordingList {
	const leastItem = 24 // bytes
	read := all[:min(len(all), room/leastItem+1)]
	var merged []wording
	places := map[string]int{}
	for _, w := range read {
		if place, seen := places[text.Key(w.Text)]; seen {
			merged[place].Count += w.Count
			merged[place].confidence += w.confidence
		} else {
			places[text.Key(w.Text)], merged = len(merged), append(merged, w)
		}
	}
	slices.SortFunc(merged, commonestFirst)
	var items []string
	for _, w := range merged {
		item := "<bdi>" + template.HTMLEscapeString(clipped(w.Text, maxWording)) + "</bdi>"
		if _, listed := slices.BinarySearchFunc(page.WriteUps, w.esd+1, func(u writeUp, n int) int { return u.Number - n }); listed {
			item = fmt.Sprintf(`<a href="#write-up-%d">%s</a>`, w.esd+1, item)
		}
		if w.Count > 1 {
			item += fmt.Sprintf(" <small>×%d</small>", w.Count)
		}
		item = "<li>" + item + "</li>"
		if room -= len(item); room < 0 {
			break
		}
		items = append(items, item)
	}
	shown := min(len(items), shownWordings)
	return wordingList{
		Shown: template.HTML(strings.Join(items[:shown], "\n")), Folded: template.HTML(strings.Join(items[shown:], "\n")),
		More: len(items) - shown, Omitted: len(all) - len(read) + len(merged) - len(items),
	}
}

// A writeUp has a number in place of its id.
type writeUp struct {
	pile.Profile
	Number int
	HTML   template.HTML
}

// listWriteUps lists all that there is room for. Failing that, it takes turns
// between the oddest and three that are spread through the corpus.
func (page *report) listWriteUps(s *script.Script, profiles []pile.Profile) {
	n, esds := len(profiles), s.Text.Corpus.ESDs
	oddest := make([]int, n)
	for d := range oddest {
		oddest[d] = d
	}
	slices.SortFunc(oddest, func(a, b int) int { return cmp.Or(cmp.Compare(profiles[a].Typicality, profiles[b].Typicality), a-b) })
	events, confidence := s.Sequences(), make([][]float64, n)
	if s.Confidence != nil {
		confidence = text.ByESD(s.Text, s.Confidence)
	}
	const prime = 1_000_003 // a stride that soon reaches all parts of a corpus
	tried, room, misses := make([]bool, n), writeUpBytes, 0
	for i := 0; i < 4*n && len(page.WriteUps) < maxWriteUps && misses < maxMisses; i++ {
		d := int(int64(i) * prime % int64(n))
		if i%4 == 0 {
			d = oddest[i/4]
		}
		if tried[d] {
			continue
		}
		w := writeUp{Profile: profiles[d], Number: d + 1}
		if tried[d], w.HTML = true, page.markUp(s, w, esds[d].Steps, events[d], confidence[d]); len(w.HTML) > room {
			misses++
			continue
		}
		page.WriteUps, room = append(page.WriteUps, w), room-len(w.HTML)
	}
	slices.SortFunc(page.WriteUps, func(a, b writeUp) int { return a.Number - b.Number })
}

// maxMisses is how many write-ups may prove too long before the list counts as full.
const maxMisses = 10

// tints is the number of colours that report.css has for events.
const tints = 7

// markUp writes its own markup, because the template would take ten times as long.
func (page *report) markUp(s *script.Script, w writeUp, steps []corpus.Step, events []int, confidence []float64) template.HTML {
	var out strings.Builder
	escape := template.HTMLEscapeString
	fmt.Fprintf(&out, `<details class="write-up" data-number="%[1]d" data-typicality="%.3[2]f" data-steps="%[3]d" data-variant="%[4]d"><summary>%[1]d. <small>%[5]s · typicality %.2[2]f`,
		w.Number, w.Typicality, len(steps), w.Variant+1, note.Count(len(steps), "step"))
	if len(steps) > 0 {
		out.WriteString(" · <bdi>" + escape(oneLine(steps[0].Text)) + "</bdi>")
	}
	fmt.Fprintf(&out, `</small></summary><div id="write-up-%d">`, w.Number)
	if w.Odd != "" {
		out.WriteString(`<p class="facts" dir="auto">Unusual: ` + escape(w.Odd) + "</p>")
	}
	if slices.ContainsFunc(steps, func(step corpus.Step) bool { return step.Sentence > 0 }) {
		out.WriteString(`<p class="prose" dir="auto">`)
		for i, step := range steps {
			if e := events[i]; e == script.None {
				out.WriteString(escape(step.Text) + " ")
			} else {
				fmt.Fprintf(&out, `<mark class="t%d" title="%s"><a href="%s">%d</a>&nbsp;%s</mark> `, (e-1)%tints, escape(oneLine(s.Name(e))), page.anchors[e], e, escape(step.Text))
			}
		}
		out.WriteString("</p>")
	}
	out.WriteString("<ol>")
	for i, step := range steps {
		out.WriteString("\n<li><span>")
		if speaker := s.Text.ShownSpeaker(&step); speaker != "" {
			out.WriteString("<b>" + escape(oneLine(speaker)) + ":</b> ")
		}
		out.WriteString("<bdi>" + escape(step.Text) + "</bdi></span> " + string(page.links[events[i]]))
		if confidence != nil && events[i] != script.None {
			out.WriteString(" <small>" + table.Percent(confidence[i]) + "</small>")
		}
		out.WriteString("</li>")
	}
	out.WriteString("</ol></div></details>\n")
	return template.HTML(out.String())
}
