// Package lines finds write-ups and their steps in plain text, be it a file or
// one cell of a table: lists with their bullets, numbers, headings and wrapped
// lines, sections, turns of talk, and paragraphs, which it leaves whole.
package lines

import (
	"slices"
	"strings"

	"github.com/scriptmodel/toolkit/scriptmodel/corpus/internal/grid"
)

// A WriteUp is a list of steps, or one line of running text.
type WriteUp struct {
	Steps []Line
	// Skipped is set for a cell that has other sections too.
	Skipped bool
}

// IsParagraph reports whether it is a single line without a bullet or number.
func (w WriteUp) IsParagraph() bool { return len(w.Steps) == 1 && !w.Steps[0].marked }

// A Text is what a file holds.
type Text struct {
	WriteUps []WriteUp
	// Headings are the numbers of the lines that were skipped as such, and Outside
	// those of the lines in sections other than the steps'.
	Headings, Outside []int
	// Section is the heading under which the steps were found, if any.
	Section string
}

// File reads a step a line, with blank lines or headings between write-ups.
// Numbering overrules the blank lines: a write-up starts at 1, and goes on while
// it counts. If alone is not set, the file may be one write-up among other files.
// The section is as for [Cell].
func File(text, section string, alone bool) (t Text) {
	all := singleSpaced(t.keepSteps(parse(text), section))
	// A video's transcript has the time on a line above each step.
	if isClock := func(l Line) bool { return len(l.Text) < 9 && clockLine().MatchString(l.Text) }; 3*grid.Count(all, isClock) >= len(all) {
		all = slices.DeleteFunc(all, isClock)
	}
	markNames(all)
	for _, l := range all {
		if l.heading && l.Text != "" {
			t.Headings = append(t.Headings, l.Number)
		}
	}
	blocks := split(all, isBreak)
	for _, block := range blocks {
		resolveMarkers(block)
	}
	oneRun := len(blocks) == 1 || grid.All(blocks, func(block []Line) bool { return len(block) == 1 })
	if alone && oneRun && t.addSequences(slices.Concat(blocks...)) {
		return t
	}
	unwrap(blocks)
	for _, block := range blocks {
		t.addBlock(block)
	}
	t.resolveSingleLines(alone)
	slices.Sort(t.Headings)
	return t
}

var clockLine = grid.Pattern(`^` + clockPattern + `$`)

// parse returns the lines, with one blank line for each run of them.
func parse(text string) []Line {
	all, number := make([]Line, 0, min(strings.Count(text, "\n"), len(text)/8)+1), 0
	for raw := range strings.Lines(text) {
		if number++; strings.HasPrefix(raw, "\f") { // A page break.
			all = append(all, Line{})
		}
		if l := parseLine(raw, number); !l.blank() || len(all) > 0 && !all[len(all)-1].blank() {
			all = append(all, l)
		}
	}
	return all
}

// addSequences reads a write-up a line, if most lines are such as "a > b > c" or "4 17 8".
func (t *Text) addSequences(block []Line) bool {
	if len(block) < 2 || !grid.Most(block, func(l Line) bool { return !l.marked && len(sequence(l.Text)) > 1 }) {
		return false
	}
	for _, l := range block {
		var w WriteUp
		for _, step := range sequence(l.Text) {
			w.Steps = append(w.Steps, Line{Text: strings.TrimSpace(step), Number: l.Number, marked: true})
		}
		t.WriteUps = append(t.WriteUps, w)
	}
	return true
}

// split returns the runs of lines between those that end one. They share all's memory.
func split(all []Line, ends func(Line) bool) [][]Line {
	var blocks [][]Line
	start := 0
	for i := range len(all) + 1 {
		if i == len(all) || ends(all[i]) {
			if i > start {
				blocks = append(blocks, all[start:i:i])
			}
			start = i + 1
		}
	}
	return blocks
}

func joined(block []Line, separator string) Line {
	if len(block) == 1 {
		return block[0]
	}
	texts := make([]string, len(block))
	for i, l := range block {
		texts[i] = l.Text
	}
	block[0].Text = strings.Join(texts, separator)
	return block[0]
}

// items joins a block's wrapped lines, and splits those that hold several items.
func items(block []Line) []Line {
	found := make([]Line, 0, len(block))
	for start, end := 0, 1; start < len(block); start, end = end, end+1 {
		for end < len(block) && continuesItem(block[start], block[end-1], block[end], lineAt(block, end+1)) {
			end++
		}
		item := joined(block[start:end], " ")
		if item.Text = strings.TrimSpace(item.Text); lineAt(block, end).count == 2 || end > start+1 {
			found = append(found, item)
		} else {
			found = append(found, splitInlineList(item)...)
		}
	}
	return found
}

func lineAt(block []Line, i int) Line {
	if i < 0 || i >= len(block) {
		return Line{}
	}
	return block[i]
}

// addBlock adds a block's write-ups: mostly one, or the rest of the last.
func (t *Text) addBlock(block []Line) {
	block = items(block)
	titled := len(block) > 1 && isTitle(block)
	starts := block[0].named || !t.continuesNumbering(block[0])
	if starts && !block[0].named && len(t.WriteUps) > 0 && block[0].marked && block[0].indent > 0 {
		first := t.WriteUps[len(t.WriteUps)-1].Steps[0]
		starts = !first.marked || block[0].indent <= first.indent+1 // Or else a list is nested in the last.
	}
	var top Line // The last numbered item that is not nested.
	for i, l := range block {
		below := lineAt(block, i+1)
		if i == 0 && titled || i > 0 && !l.marked && below.marked && (below.count == 1 && top.count > 1 || titled && (isName(l) || strings.HasSuffix(l.Text, ":"))) {
			t.Headings = append(t.Headings, l.Number)
			starts, top = !t.continuesNumbering(below), Line{}
			continue
		}
		if l.count > 0 && (top.count == 0 || l.indent <= top.indent+1) {
			starts, top = starts || l.count == 1 && top.count > 1, l
		}
		if starts {
			t.WriteUps, starts = append(t.WriteUps, WriteUp{Steps: block[i:i]}), false // It grows over lines that have been read.
		}
		last := &t.WriteUps[len(t.WriteUps)-1]
		last.Steps = append(last.Steps, l)
	}
}

// continuesNumbering reports whether a line has the next number of the last write-up.
func (t *Text) continuesNumbering(l Line) bool {
	if l.count < 2 || len(t.WriteUps) == 0 {
		return false
	}
	for _, step := range slices.Backward(t.WriteUps[len(t.WriteUps)-1].Steps) {
		if step.count > 0 && step.indent <= l.indent+1 {
			return l.count == step.count+1
		}
	}
	return false
}

// isTitle is true for "Ann:" above any lines, and for any unmarked line above a list.
func isTitle(block []Line) bool {
	first, rest := block[0], block[1:]
	return !first.marked && (strings.HasSuffix(first.Text, ":") || rest[0].count == 1 ||
		rest[0].marked && rest[0].count == 0 && len(rest) > 1 && grid.Most(rest, isMarked))
}

// resolveSingleLines deals with lines that stand alone: titles among lists, the
// steps of a double-spaced write-up, or the paragraphs of one story or of many.
func (t *Text) resolveSingleLines(alone bool) {
	isList := func(w WriteUp) bool { return len(w.Steps) > 1 }
	var all []Line
	if len(t.WriteUps) == 1 || !slices.ContainsFunc(t.WriteUps, isList) {
		for _, w := range t.WriteUps {
			all = append(all, w.Steps...)
		}
	}
	switch onlySingles := len(all) == len(t.WriteUps); {
	case len(t.WriteUps) == 0 || len(all) == 1:
	case alone && len(t.WriteUps) == 1 && grid.Most(all, isProse):
		t.WriteUps = make([]WriteUp, len(all))
		for i := range all {
			t.WriteUps[i].Steps = all[i : i+1]
		}
	case onlySingles && !alone && grid.Most(all, isProse):
		t.WriteUps = []WriteUp{{Steps: []Line{joined(all, "\n\n")}}}
	case onlySingles && !alone:
		t.WriteUps = []WriteUp{{Steps: all}}
	case !onlySingles && slices.ContainsFunc(t.WriteUps, func(w WriteUp) bool { return slices.ContainsFunc(w.Steps, isMarked) }):
		t.WriteUps = slices.DeleteFunc(t.WriteUps, func(w WriteUp) bool {
			title := w.IsParagraph() && !isProse(w.Steps[0])
			if title {
				t.Headings = append(t.Headings, w.Steps[0].Number)
			}
			return title
		})
	}
}
