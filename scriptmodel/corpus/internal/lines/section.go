package lines

import (
	"slices"
	"strings"

	"github.com/scriptmodel/toolkit/scriptmodel/corpus/internal/grid"
)

// The usual headings of the steps, and of what else a bug report, a test case or a recipe has.
var (
	stepsHeading = grid.Pattern(`(?i)^(?:(?:the |test |repro |reproduction |detailed )?(?:steps|instructions|directions|method|procedure|preparation)|` +
		`(?:steps |how )?to repro(?:duce)?\b.*|repro(?:duction)?|STR|步骤|步驟|操作步骤|复现步骤|重现步骤|做法|手順|再現手順|作り方)$`)
	otherHeading = grid.Pattern(`(?i)^(?:(?:expected|actual|observed|current)(?: (?:results?|behaviou?r|outcome|output))?(?:\(s\))?|results?|` +
		`ingredients|equipment|materials|supplies|environment|(?:pre|post)-?conditions?|prerequisites|test data|summary|description|` +
		`notes?|tips?|warnings?|screenshots?|logs?|versions?|additional \w+|(?:what |things )?you(?:['’]ll| will)? need|tools|requirements|` +
		`what (?:happen|should|did|was expected).*|before you (?:begin|start)|next steps|workarounds?|goal|purpose|scope|[AE]R|` +
		`troubleshooting|references|see also|overview|introduction|background|conclusion|nutrition|材料|用料|预期结果|实际结果|期待結果|期待される結果)(?: #?\d+)?$`)
)

// label returns the words of a heading or before a colon, and the rest of the line.
// A line that is neither is returned whole, with sure unset.
func label(l Line) (name, rest string, sure bool) {
	const longest = 60
	name, rest, sure = strings.Cut(strings.Replace(l.Text, "：", ":", 1), ":")
	if l.marked && (!sure || l.count > 0 && rest != "") || len(name) > longest {
		return "", "", false
	}
	name = strings.Trim(name, "*_[]【】? ")
	return name, strings.TrimSpace(strings.TrimLeft(rest, "*_")), sure || l.heading || name != l.Text
}

// A sectionReader goes through a text's lines, and knows which section it is in.
type sectionReader struct {
	isSteps func(name string) bool
	// strict is set if only what stands under a heading of steps is read.
	strict bool
	// reading is set within the steps. depth is that of their heading, and item is
	// the last one with a marker.
	reading bool
	depth   uint8
	item    Line
	// aside is set in a section that the steps may go on after, as after a step's
	// expected result. inline is set if that had its text beside its label, and
	// headed if the label was a heading.
	aside, inline, headed bool
	// inParts is set once the steps had a heading of their own.
	inParts bool
}

// keepSteps leaves out the sections that hold no steps.
func (t *Text) keepSteps(all []Line, section string) []Line {
	if section == "none" {
		return all
	}
	all = t.stepsFromHeadings(all)
	r := sectionReader{isSteps: stepsHeading().MatchString}
	if section != "" {
		r.isSteps = func(name string) bool { return strings.EqualFold(name, strings.Trim(section, "#: ")) }
	}
	others, sure := 0, 0
	for _, l := range all {
		// A list may have a note, and a log an activity called "Summary".
		if name, _, isSure := label(l); (isSure || grid.Among(firstWord(name), "ingredients expected actual 材料")) && otherHeading().MatchString(name) {
			if sure++; l.heading || !grid.Among(strings.ToLower(name), "note notes tip tips warning") {
				others++
			}
		}
	}
	steps := slices.IndexFunc(all, func(l Line) bool {
		name, _, isSure := label(l)
		return (isSure || others > 0 || section != "") && r.isSteps(name)
	})
	r.strict = steps >= 0 && (others > 0 || section != "" || all[steps].depth > 0 || strings.Contains(strings.ToLower(all[steps].Text), "reproduce"))
	if !r.strict && sure == 0 {
		return all
	}
	if r.reading = !r.strict; r.strict {
		t.Section, _, _ = label(all[steps])
	}
	var kept []Line
	for i, l := range all {
		read := r.next(l, lineAt(all, i-1).blank())
		if kept = append(kept, read...); len(read) == 0 && !l.blank() {
			t.Outside = append(t.Outside, l.Number)
		}
	}
	return kept
}

// stepsFromHeadings makes a step of each heading such as "Step 2: Pour", and leaves out what
// explains it. After a bare "Step 2", the first paragraph is the step.
func (t *Text) stepsFromHeadings(all []Line) []Line {
	isStep := func(l Line) bool { return l.heading && firstWord(l.Text) == "step" && parseLine(l.Text, 0).count > 0 }
	if !slices.ContainsFunc(all, isStep) {
		return all
	}
	var kept []Line
	within, open := false, false
	for _, l := range all {
		switch last := len(kept) - 1; {
		case isStep(l):
			kept = append(kept, parseLine(l.Text, l.Number))
			within, open = true, kept[last+1].Text == ""
		case l.heading || !within:
			kept, within = append(kept, l), false
		case l.blank():
			open = open && kept[last].Text == ""
		case open:
			kept[last].Text = strings.TrimSpace(kept[last].Text + " " + l.Text)
		default:
			t.Outside = append(t.Outside, l.Number)
		}
	}
	return kept
}

// next returns the lines to keep for l: none outside the steps, and otherwise l, after a break if it starts a write-up.
func (r *sectionReader) next(l Line, afterBlank bool) []Line {
	name, rest, sure := label(l)
	switch {
	case l.blank() && (r.strict || r.aside):
		return nil
	case r.strict && r.isSteps(name):
		*r = sectionReader{isSteps: r.isSteps, strict: true, reading: true, depth: l.depth}
		// A heading without text parts two write-ups, and is not reported.
		first := parseLine(rest, l.Number)
		if first.marked {
			r.item = first
		}
		return slices.DeleteFunc([]Line{{heading: true, marked: true}, first}, Line.blank)
	case otherHeading().MatchString(name) && (sure || r.strict),
		r.strict && r.item.marked && !l.marked && !l.heading && l.indent == 0 && rest != "" && startsUpper(name): // "Browser: Firefox" below the list
		r.aside, r.inline, r.headed, r.reading = r.reading || r.aside, rest != "", l.heading, false
		return nil
	case l.heading && r.strict:
		// A heading below that of the steps starts a part of them.
		r.reading, r.aside = r.depth > 0 && l.depth > r.depth && (r.reading || r.aside), false
		r.inParts, r.item = r.reading, Line{}
		return nil
	case !r.aside, r.headed && !l.heading && !r.strict:
	case l.heading, !r.strict && afterBlank && !l.marked, r.inline && (l.marked || !r.item.marked),
		l.count > 0 && l.count == r.item.count+1 && (r.item.count > 0 || !r.strict):
		r.reading, r.aside = true, false
		if afterBlank && !r.strict {
			return slices.Insert(r.next(l, false), 0, Line{})
		}
	case l.count == 1 && afterBlank && !r.strict:
		r.reading, r.aside, r.item = true, false, Line{}
	case l.count == 1: // The section has a list of its own.
		r.aside = !r.strict
		r.item.count = -1
	}
	// Around a list, remarks are no steps: "Steps to reproduce the behavior:", "Thanks!"
	if !r.reading || r.strict && !l.marked && (strings.HasSuffix(l.Text, ":") || afterBlank && r.item.Text != "" && l.indent == 0) {
		return nil
	}
	if l.marked && (!r.item.marked || l.indent <= r.item.indent+1) {
		r.item = l
	}
	if r.inParts {
		l.count = 0 // Each part may number its steps from 1.
	}
	return []Line{l}
}
