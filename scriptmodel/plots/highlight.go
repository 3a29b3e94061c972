package plots

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"unicode"

	"gonum.org/v1/plot/vg"

	"github.com/scriptmodel/toolkit/scriptmodel"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/fitting"
)

// maxHighlighted is the number of participant types that get a colour.
const maxHighlighted = 8

// A stepID names a step across tables and results.
type stepID struct {
	esd      string
	position int
}

// A highlighter colours the words that stand for the commonest participant types.
type highlighter struct {
	// names holds the name of the type of each hue.
	names    []string
	mentions map[stepID][]mention
}

type mention struct {
	head string
	hue  int
}

func newHighlighter(r *scriptmodel.Result, esds []writeUp) highlighter {
	s, uses := fitting.ScriptOf(r), map[int][]stepID{}
	heads := map[int][]string{}
	for at := range s.Text.All() {
		if !slices.ContainsFunc(esds, func(esd writeUp) bool { return esd.ID == at.ID }) {
			continue
		}
		for m, p := range s.Mentioned[at.Index] {
			uses[p], heads[p] = append(uses[p], stepID{at.ID, at.Position}), append(heads[p], s.Text.Steps[at.Index].Mentions[m].Head)
		}
	}
	types := slices.SortedFunc(maps.Keys(uses), func(a, b int) int { return cmp.Or(len(uses[b])-len(uses[a]), a-b) })

	h := highlighter{mentions: map[stepID][]mention{}}
	for hue, p := range types[:min(len(types), maxHighlighted)] {
		h.names = append(h.names, distinctNouns(heads[p]))
		for i, step := range uses[p] {
			h.mentions[step] = append(h.mentions[step], mention{heads[p][i], hue})
		}
	}
	return h
}

// mark draws behind the participants in a line of a step that starts at x.
func (h highlighter) mark(f *Figure, p *pen, x, y vg.Length, step stepID, line string) {
	end := 0
	for _, word := range strings.FieldsFunc(line, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }) {
		start := end + strings.Index(line[end:], word)
		end = start + len(word)
		if i := slices.IndexFunc(h.mentions[step], func(m mention) bool { return isFormOf(word, m.head) }); i >= 0 {
			highlight(f, p, h.mentions[step][i].hue, x+smallText.width(line[:start])-1, y, smallText.width(word)+2)
		}
	}
}

// isFormOf reports whether a word is a noun's lemma or its plural by the usual
// rules. The tables do not say which word of a step a head is.
func isFormOf(word, lemma string) bool {
	stem := func(ending string) string { return strings.TrimSuffix(lemma, ending) }
	return slices.Contains([]string{lemma, lemma + "s", lemma + "es", stem("y") + "ies", stem("f") + "ves", stem("fe") + "ves"}, strings.ToLower(word))
}

// highlight varies its underline too, since pale colours are hard to tell apart.
func highlight(f *Figure, p *pen, hue int, x, y, width vg.Length) {
	tint := 0.25
	if hue == blackHue {
		tint = 0.13
	}
	p.fill(f.shade(hue, tint), p.box(x, y-5.5, width, 11))
	underline := solid(f.shade(hue, 1), 1.3)
	underline.Dashes = [][]vg.Length{nil, {3.5, 1.5}, {1.2, 1.2}}[hue%3]
	p.stroke(underline, p.polyline(x, y+5.2, x+width, y+5.2))
}

func (h highlighter) explain(f *Figure) {
	for hue, name := range h.names {
		f.explain(name, func(p *pen) { highlight(f, p, hue, 0, 0, sampleWidth) })
	}
}
